//! A page of like rows. In a low window they stand two abreast, and those that do not fit at a
//! thumb's size go on further pages.

use egui::{Align, Rect};
use orbstorm_shell::ui::layout::{
    BackButton, GAP, HEADING, Layout, columns, height_of, most_rows, rows,
};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::widgets::Icon;

pub struct List<'a> {
    pub heading: &'a str,
    pub count: usize,
    pub row_height: f32,
    /// Whether each page has a line over its rows, and one more row at its end.
    pub has_head: bool,
    pub has_foot: bool,
}

/// The boxes of one page.
pub struct Places {
    pub body: Rect,
    pub head: Rect,
    /// Each with its index in the list.
    pub rows: Vec<(usize, Rect)>,
    pub foot: Rect,
    pub bar: Bar,
}

/// The buttons beside the heading.
pub struct Bar {
    back: BackButton,
    more: Option<Rect>,
    pages: usize,
}

impl List<'_> {
    /// Draws its heading.
    pub fn lay_out(&self, menu: &Menu, layout: &Layout, page: usize) -> Places {
        let across = if layout.is_low { 2 } else { 1 };
        let [head, foot] = [self.has_head, self.has_foot].map(usize::from);
        let most = (most_rows(layout.body_height()).saturating_sub(head) * across).max(2) - foot;
        let pages = self.count.div_ceil(most).max(1);
        let (page, on_a_page) = (page % pages, self.count.div_ceil(pages));
        let heights = vec![self.row_height; head + (on_a_page + foot).div_ceil(across)];
        let heading = match pages {
            1 => self.heading.into(),
            _ => format!("{} {}/{pages}", self.heading, page + 1),
        };
        let (body, back) = layout.page(menu.ui, &heading, across as f32, height_of(&heights));
        let lines = rows(body, Align::Min, &heights);
        let down = lines.len() - head;
        let cell = |place: usize| match lines[head + place % down] {
            line if layout.is_low => columns::<2>(line, GAP)[place / down],
            line => line,
        };
        let shown = (0..self.count).skip(page * on_a_page).take(on_a_page);
        let more = back.rect().translate(egui::vec2(body.width() - HEADING, 0.0));
        Places {
            body,
            head: lines[0],
            rows: shown.zip((0..on_a_page).map(cell)).collect(),
            foot: cell(down * across - 1),
            bar: Bar { back, more: (pages > 1).then_some(more), pages },
        }
    }
}

impl Bar {
    /// Call it last. Returns whether the player has asked to go back.
    pub fn show(self, menu: &mut Menu, page: &mut usize) -> bool {
        if self.more.is_some_and(|rect| menu.icon_button(rect, "Next page", Icon::Faster)) {
            *page = (*page + 1) % self.pages;
        }
        self.back.show(menu)
    }
}

//! Where things go. Nothing scrolls: what is too tall for the window is squeezed into it, though no
//! control goes under a thumb's size, and long lists have pages.

use egui::{Align, Rect, Ui, Vec2, vec2};

use super::menu::Menu;
use super::widgets::Icon;
use super::{lettering, theme};

/// All in points. Round the window's edge.
const MARGIN: f32 = 16.0;
/// Between controls, and the least that this is squeezed to.
pub const GAP: f32 = 8.0;
pub const LEAST_GAP: f32 = 4.0;
/// The side of the smallest control that a thumb can be sure of.
pub const THUMB: f32 = 44.0;
/// The shorter and the longer side of the smallest screen, and of the smallest that has room to spare.
const SMALLEST: Vec2 = vec2(320.0, 568.0);
const ROOMY: Vec2 = vec2(360.0, 640.0);
/// Of a column of controls, at the usual text size.
const COLUMN_WIDTH: f32 = 380.0;
/// Of a control with one line, and of one with two, at the usual text size.
const ROW: f32 = 50.0;
const TALL_ROW: f32 = 66.0;
/// Of a page's heading, and so of its Back button.
pub const HEADING: f32 = THUMB;
/// A window that is wider than high, and lower than this, has its pages in two columns.
const LOW_WINDOW: f32 = 640.0;

/// The zoom at which a window of this many logical pixels is at least 320 × 568 points, either way
/// up, and at most 800 points high. On no phone is a point less than a pixel.
pub fn zoom(window: Vec2) -> f32 {
    let fit = |size: Vec2| (vec2(window.min_elem(), window.max_elem()) / size).min_elem();
    let most = fit(ROOMY).max(fit(SMALLEST).min(1.0));
    most.min((window.y / 800.0).max(1.0))
}

/// The window's room, and the sizes that follow the text's.
#[derive(Clone, Copy)]
pub struct Layout {
    pub room: Rect,
    pub text: f32,
    pub row: f32,
    pub tall_row: f32,
    pub column_width: f32,
    /// Whether it is a phone on its side, or shaped like one.
    pub is_low: bool,
}

impl Layout {
    /// `slide` moves it all down, as a screen arrives.
    pub fn of(ui: &Ui, slide: f32) -> Self {
        let (window, text) = (ui.ctx().content_rect(), theme::text_size(ui));
        let is_low = window.width() > window.height() && window.height() < LOW_WINDOW;
        let margin = if window.size().min_elem() < ROOMY.x { MARGIN / 2.0 } else { MARGIN };
        Self::new(window.shrink(margin).translate(vec2(0.0, slide)), text, is_low)
    }

    /// The same room, laid out as for text of the usual size.
    pub fn at_usual_size(&self) -> Self {
        Self::new(self.room, 1.0, self.is_low)
    }

    pub fn new(room: Rect, text: f32, is_low: bool) -> Self {
        let swell = text.max(1.0);
        Self {
            room,
            text,
            row: ROW * swell.sqrt(),
            tall_row: TALL_ROW * swell.sqrt(),
            column_width: COLUMN_WIDTH * swell,
            is_low,
        }
    }

    /// A box in the middle of the room, for `columns` of controls, at most `height` high.
    pub fn sheet(&self, columns: f32, height: f32) -> Rect {
        let size = vec2(columns * self.column_width, height).min(self.room.size());
        Rect::from_center_size(self.room.center(), size)
    }

    /// The most that a [page](Self::page)'s body may be high.
    pub fn body_height(&self) -> f32 {
        self.room.height() - HEADING - if self.is_low { GAP } else { 2.0 * GAP }
    }

    /// Draws a heading over a sheet for a body `height` high. Returns the boxes of the body and of
    /// the Back button, which is shown last so that it does not start with the focus.
    pub fn page(&self, ui: &Ui, heading: &str, columns: f32, height: f32) -> (Rect, BackButton) {
        let above = self.room.height() - self.body_height();
        let sheet = self.sheet(columns, above + height);
        let bar = sheet.with_max_y(sheet.top() + HEADING);
        let (words, height) = (bar.shrink2(vec2(HEADING + GAP, 4.0)), 20.0 * self.text);
        lettering::centred(ui.painter(), words, heading, height, theme::TEXT);
        (sheet.with_min_y(sheet.top() + above), BackButton(bar.with_max_x(bar.left() + HEADING)))
    }
}

pub struct BackButton(Rect);

impl BackButton {
    pub fn rect(&self) -> Rect {
        self.0
    }

    pub fn show(self, menu: &mut Menu) -> bool {
        menu.icon_button(self.0, "Back", Icon::Back) | menu.back()
    }
}

/// What [`rows`] of these heights take, unsqueezed.
pub fn height_of(heights: &[f32]) -> f32 {
    heights.iter().map(|height| height + GAP).sum::<f32>() - GAP
}

/// Boxes of these heights, one under another. The tallest are squeezed first, down to a thumb's size.
pub fn rows(room: Rect, align: Align, heights: &[f32]) -> Vec<Rect> {
    let squeezed = |height: f32, by: f32| (by * height).max(height.min(THUMB));
    let gap = |by: f32| (by * GAP).max(LEAST_GAP);
    let total = |by| heights.iter().map(|&it| squeezed(it, by) + gap(by)).sum::<f32>() - gap(by);
    // By bisection, since the total has a bend for each row.
    let halve = |by: f32, bit: i32| {
        Some(by + 0.5_f32.powi(bit)).filter(|&it| total(it) <= room.height()).unwrap_or(by)
    };
    let by = if total(1.0) <= room.height() { 1.0 } else { (1..=14).fold(0.0, halve) };
    let scale = (room.height() / total(by)).min(1.0);
    let mut top = align.align_size_within_range(scale * total(by), room.y_range()).min;
    let row = |&height: &f32| {
        let row = Rect::from_x_y_ranges(room.x_range(), top..=top + scale * squeezed(height, by));
        top = row.bottom() + scale * gap(by);
        row
    };
    heights.iter().map(row).collect()
}

/// How many controls can stand one under another in this height.
pub fn most_rows(height: f32) -> usize {
    ((height + LEAST_GAP) / (THUMB + LEAST_GAP)) as usize
}

/// Equal boxes, side by side.
pub fn columns<const COUNT: usize>(room: Rect, gap: f32) -> [Rect; COUNT] {
    let pitch = (room.width() + gap) / COUNT as f32;
    let first = room.with_max_x(room.left() + pitch - gap);
    std::array::from_fn(|place| first.translate(vec2(place as f32 * pitch, 0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_window_has_room_for_a_phones_screen_and_a_large_one_is_800_points_high() {
        let points = |x: f32, y: f32| (vec2(x, y) / zoom(vec2(x, y))).round();
        assert_eq!(points(360.0, 640.0), vec2(360.0, 640.0));
        assert_eq!(points(320.0, 568.0), vec2(320.0, 568.0));
        assert_eq!(points(320.0, 180.0), vec2(569.0, 320.0));
        assert_eq!(points(500.0, 500.0), vec2(568.0, 568.0));
        assert_eq!(points(300.0, 2000.0), vec2(320.0, 2133.0));
        assert_eq!(points(1280.0, 720.0), vec2(1280.0, 720.0));
        assert_eq!(points(3840.0, 2160.0), vec2(1422.0, 800.0));
    }

    #[test]
    fn rows_give_up_all_else_before_a_thumbs_size() {
        let heights = |room: f32| {
            let room = Rect::from_min_size(egui::Pos2::ZERO, vec2(100.0, room));
            let rows = rows(room, Align::Min, &[200.0, 20.0, 60.0]);
            assert!(rows[2].bottom() <= room.bottom() + 0.01, "{rows:?}");
            rows.iter().map(|row| row.height().round()).collect::<Vec<_>>()
        };
        assert_eq!(heights(400.0), [200.0, 20.0, 60.0]);
        assert_eq!(heights(172.0), [100.0, 20.0, 44.0]);
        assert_eq!(heights(58.0), [22.0, 10.0, 22.0]);
    }
}

//! The list of all the runs that can be continued.

use egui::{Align, Color32, Rect};
use orbstorm_modes::MODES;
use orbstorm_modes::kit::listing::variant_of;
use orbstorm_runs::rules::{clock, grouped};
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, rows};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::widgets::button;

use super::{Action, Facts};

/// There are more runs than modes only if two copies or releases have saved in one mode.
const MOST_ON_A_PAGE: usize = 8;
/// With a row to turn the page by.
const PAGE: usize = 6;

pub fn show(menu: &mut Menu, layout: &Layout, facts: &Facts, page: &mut usize) -> Option<Action> {
    let count = facts.saved.len();
    if count == 0 {
        return Some(Action::Back);
    }
    let on_a_page = if count <= MOST_ON_A_PAGE { count } else { PAGE };
    let pages = count.div_ceil(on_a_page);
    let abreast = if layout.is_low && count > 3 { 2 } else { 1 };
    let lines = on_a_page.div_ceil(abreast);
    let mut heights = vec![layout.tall_row; lines];
    heights.extend((pages > 1).then_some(layout.row));
    let (body, back) = layout.page(menu.ui, "Saved runs", abreast as f32, height_of(&heights));
    let lines_and_foot = rows(body, Align::Min, &heights);
    let split =
        |&line: &Rect| if abreast == 2 { columns::<2>(line, GAP).into() } else { vec![line] };
    let places = lines_and_foot[..lines].iter().flat_map(split);

    *page = (*page).min(pages - 1);
    let mut action = None;
    let shown = facts.saved.iter().enumerate().skip(*page * on_a_page).take(on_a_page);
    for ((index, &(id, run)), rect) in shown.zip(places) {
        let mode = run.setup.family();
        let label =
            match facts.saved[..index].iter().filter(|it| it.1.setup.family() == mode).count() {
                0 => mode.into(),
                before => format!("{mode} {}", before + 1),
            };
        let color = MODES.iter().find(|it| it.name == mode).map_or(Color32::WHITE, |it| it.color);
        let played = format!("{} played", clock(run.ticks));
        let note = match variant_of(&run.setup) {
            variant if variant.is_empty() => played,
            variant => format!("{variant} · {played}"),
        };
        let points = grouped(run.tally.points);
        let row = button(&label).orb(color).note(&note).value(&points);
        action = menu.button(rect, row).then_some(Action::Continue(id)).or(action);
    }
    if let Some(&foot) = lines_and_foot.get(lines) {
        menu.choice(foot, "Page", &format!("{} of {pages}", *page + 1), page, pages);
    }
    back.show(menu).then_some(Action::Back).or(action)
}

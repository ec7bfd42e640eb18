//! The list of all the runs that can be continued.

use egui::Color32;
use orbstorm_modes::MODES;
use orbstorm_modes::kit::listing::variant_of;
use orbstorm_runs::rules::{clock, grouped};
use orbstorm_shell::ui::layout::Layout;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::widgets::button;

use super::list::List;
use super::{Action, Facts};

pub fn show(menu: &mut Menu, layout: &Layout, facts: &Facts, page: &mut usize) -> Option<Action> {
    let count = facts.saved.len();
    if count == 0 {
        return Some(Action::Back);
    }
    let row_height = layout.tall_row;
    let list = List { heading: "Saved runs", count, row_height, has_head: false, has_foot: false };
    let (places, mut action) = (list.lay_out(menu, layout, *page), None);
    for (index, rect) in places.rows {
        let (id, run) = facts.saved[index];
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
    places.bar.show(menu, page).then_some(Action::Back).or(action)
}

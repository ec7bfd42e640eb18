//! The way to the device test, the lab and the profiler.

use egui::Align;
use orbstorm_shell::ui::layout::{Layout, height_of, rows};
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::widgets::button;

use super::{Action, Paused};

pub fn show(menu: &mut Menu, layout: &Layout, run: Option<Paused>) -> Option<Action> {
    let mut tools = vec![
        ("Test this device", "Its GPU's name and speed, in a minute", Action::TestDevice),
        ("Open the lab", "Any scene, with the engine's tools", Action::OpenLab),
    ];
    tools.extend(run.map(|run| {
        let label = if run.shows_profiler { "Hide the profiler" } else { "Show the profiler" };
        (label, "Where this run's time goes", Action::ToggleProfiler)
    }));
    let heights = vec![layout.tall_row; tools.len()];
    let (body, back) = layout.page(menu.ui, "Tools", 1.0, height_of(&heights));
    let mut chosen = None;
    for ((label, note, action), rect) in tools.into_iter().zip(rows(body, Align::Min, &heights)) {
        chosen = menu.button(rect, button(label).note(note)).then_some(action).or(chosen);
    }
    back.show(menu).then_some(Action::Back).or(chosen)
}

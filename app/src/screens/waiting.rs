//! What is on screen while the player waits: for a measurement, or for a large world.

use egui::{Align, Align2, Painter, Rect, vec2};
use orbstorm_modes::kit::listing::Start;
use orbstorm_modes::storm::Design;
use orbstorm_runs::rules::{Mode, Size, grouped};
use orbstorm_runs::run::Replay;
use orbstorm_runs::storage::RunId;
use orbstorm_shell::ui::layout::{Layout, height_of, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::theme::{ACCENT, DIM, TEXT};
use orbstorm_shell::ui::widgets::{self, button};

use super::cards::INSET;
use super::{Action, Facts};

/// A progress bar's height, in points.
const BAR: f32 = 6.0;

/// What makes a world, which holds up the frame that it is done in.
#[derive(Clone)]
pub enum Load {
    Start(Start),
    Resume(RunId),
    Replay(Box<Replay>),
}

/// It is drawn once, and stays on screen while the world is made.
pub fn loading(menu: &Menu, layout: &Layout, mode: Mode) {
    let Mode::Storm { level, size } = mode else { return };
    let (painter, text, design) = (menu.ui.painter(), layout.text, Design::of(level));
    let heights = [30.0 * text, 40.0 * text * text.max(1.0), 22.0 * text];
    let sheet = layout.sheet(0.92, height_of(&heights) + 2.0 * INSET);
    let rects = rows(sheet.shrink(INSET), Align::Center, &heights);
    let (centre, idea) = (Align2::CENTER_CENTER, format!("{}.", design.idea));
    widgets::card(painter, sheet);
    lettering::centred(painter, rects[0], level.name(), 22.0 * text, TEXT);
    widgets::sentence(painter, rects[1], centre, &idea, 14.0 * text, DIM.lerp_to_gamma(TEXT, 0.4));
    let words = format!("Loading {} bodies…", grouped(size.bodies().into()));
    widgets::sentence(painter, rects[2], centre, &words, 15.0 * text, ACCENT);
}

/// Low in the window, so that the heap on trial shows.
pub fn measuring(menu: &mut Menu, layout: &Layout, facts: &Facts) -> Option<Action> {
    let (size, share): (Size, f32) = facts.size_search?;
    let (painter, text) = (menu.ui.painter(), layout.text);
    let heights = [22.0 * text, 20.0 * text, 2.0 * BAR, layout.row];
    let sheet = layout.sheet(0.92, height_of(&heights) + 2.0 * INSET);
    let sheet = sheet.translate(vec2(0.0, layout.room.bottom() - sheet.bottom()));
    let rects = rows(sheet.shrink(INSET), Align::Center, &heights);
    let words = format!("Trying this device with {} bodies", grouped(size.bodies().into()));
    let centre = Align2::CENTER_CENTER;
    widgets::card(painter, sheet);
    lettering::centred(painter, rects[0], "Finding your size", 16.0 * text, TEXT);
    widgets::sentence(painter, rects[1], centre, &words, 14.0 * text, DIM.lerp_to_gamma(TEXT, 0.4));
    bar(painter, rects[2], share);
    (menu.button(rects[3], button("Cancel").small()) | menu.back()).then_some(Action::Back)
}

/// Along the top of `room`.
pub fn bar(painter: &Painter, room: Rect, share: f32) {
    let track = room.with_max_y(room.top() + BAR);
    painter.rect_filled(track, BAR / 2.0, DIM.gamma_multiply(0.25));
    let done = track.with_max_x(egui::lerp(track.left() + BAR..=track.right(), share));
    painter.rect_filled(done, BAR / 2.0, ACCENT);
}

//! How each mode is played, on each device. `docs/controls.md` has the rest.

use egui::{Align, Align2};
use orbstorm_modes::kit::listing::ControlsPage;
use orbstorm_modes::{MODES, listing};
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::theme::{ACCENT, TEXT};
use orbstorm_shell::ui::widgets::{self, PADDING};

use super::{Action, Paused};

/// In the order of a line's columns.
const DEVICES: [&str; 4] = ["Mouse", "Touch", "Keyboard", "Gamepad"];

#[rustfmt::skip]
const OUTSIDE_PLAY: [ControlsPage; 2] = [
    ("Replays", &[
        ("Stop or go on", ["Click the field", "Tap the field", "Space or Enter", "Bottom button"]),
        ("Change speed", ["The two arrow buttons", "The two arrow buttons", "Left and right arrows", "The shoulders"]),
        ("Open the menu", ["The home button", "The home button", "Esc or P", "Start"]),
    ]),
    ("Menus", &[
        ("Choose", ["Click", "Tap", "Arrows, then Enter or Space", "D-pad, then the bottom button"]),
        ("Go back", ["The back button", "The back button", "Esc", "Right button"]),
        ("Fullscreen", ["In the settings", "In the settings", "F11", "In the settings"]),
    ]),
];

pub struct Controls {
    topics: Vec<ControlsPage>,
    /// Places in those and in [`DEVICES`].
    topic: usize,
    device: usize,
}

impl Controls {
    /// It opens on the run that is on show, and on the device in use.
    pub fn new(menu: &Menu, run: Option<Paused>) -> Self {
        let mut topics = Vec::new();
        for page in MODES.iter().map(|listing| listing.controls).chain(OUTSIDE_PLAY) {
            topics.extend((!topics.contains(&page)).then_some(page));
        }
        let own = |run: Paused| match run.is_replay {
            true => OUTSIDE_PLAY[0],
            false => listing(run.setup.mode).controls,
        };
        let topic = topics.iter().position(|&it| Some(it) == run.map(own)).unwrap_or(0);
        let is_touched = menu.ui.input(|input| input.has_touch_screen());
        let device = if menu.shows_focus() { 2 } else { is_touched.into() };
        Self { topics, topic, device }
    }

    pub fn show(&mut self, menu: &mut Menu, layout: &Layout) -> Option<Action> {
        let (across, text) = (if layout.is_low { 2 } else { 1 }, layout.text);
        let most = self.topics.iter().map(|(_, lines)| lines.len()).max()?;
        let mut heights = vec![layout.row; 2 / across];
        heights.extend(vec![layout.tall_row - GAP; most.div_ceil(across)]);
        let (body, back) = layout.page(menu.ui, "Controls", across as f32, height_of(&heights));
        let split = |line| if layout.is_low { columns::<2>(line, GAP).into() } else { vec![line] };
        let mut cells = rows(body, Align::Min, &heights).into_iter().flat_map(split);

        let ((topic, lines), device) = (self.topics[self.topic], self.device);
        menu.choice(cells.next()?, "Mode", topic, &mut self.topic, self.topics.len());
        menu.choice(cells.next()?, "Device", DEVICES[device], &mut self.device, DEVICES.len());
        let painter = menu.ui.painter();
        for ((what, how), cell) in lines.iter().zip(cells) {
            widgets::card(painter, cell);
            let room = cell.shrink2(egui::vec2(PADDING, 5.0));
            let (top, bottom) = room.split_top_bottom_at_fraction(0.44);
            lettering::paint_within(painter, top, Align2::LEFT_CENTER, what, 10.0 * text, ACCENT);
            widgets::sentence(painter, bottom, Align2::LEFT_CENTER, how[device], 15.0 * text, TEXT);
        }
        back.show(menu).then_some(Action::Back)
    }
}

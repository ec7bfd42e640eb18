//! How each mode is played, on each device. `docs/controls.md` has the rest.

use egui::{Align, Align2};
use orbstorm_shell::ui::layout::{GAP, Layout, columns, height_of, rows};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::menu::Menu;
use orbstorm_shell::ui::theme::{ACCENT, TEXT};
use orbstorm_shell::ui::widgets::{self, PADDING};

use super::{Action, Paused};

const DEVICES: [&str; 4] = ["Mouse", "Touch", "Keyboard", "Gamepad"];

/// Something to do, and how on each of the [`DEVICES`].
type Line = (&'static str, [&'static str; 4]);

const PAUSE: Line = ("Pause", ["The pause button", "The pause button", "Esc or P", "Start"]);
/// The most lines that a topic has.
const LINES: usize = 6;

#[rustfmt::skip]
const TOPICS: [(&str, &[Line]); 6] = [
    ("Storm", &[
        ("Light a star", ["Click a colour", "Touch a colour", "Arrows, then Space", "Left stick, then the bottom button"]),
        ("Steer", ["Click or drag", "Tap or slide", "Arrows or WASD", "Left stick"]),
        ("Set it off", ["Its button, or a right click", "Its button, or a double tap on the star", "Space or Enter", "Bottom button"]),
        ("Zoom and pan", ["The wheel, and a drag with the right button", "Two fingers", "Z and X, and Shift with the arrows", "Left button, and the right stick"]),
        ("Use a move", ["Its button", "Its button", "G H J K L", "Top button, a shoulder, the bottom button"]),
        PAUSE,
    ]),
    ("Classic, Endless, Odyssey", &[
        ("Aim", ["Move over the tank", "Hold and slide", "Left and right arrows, or A and D", "Left stick or d-pad"]),
        ("Drop", ["Click", "Lift the finger", "Space, Enter or the down arrow", "Bottom button"]),
        ("Use a move", ["Its button, then the tank", "Its button, then the tank", "G H J K L, then arrows and Space", "Top button, a shoulder, the bottom button"]),
        ("Save a picture", ["The camera button", "The camera button", "C", "Left button"]),
        PAUSE,
    ]),
    ("Rings", &[
        ("Drop", ["Click a sector", "Tap a sector", "Left and right arrows, then Space", "Left and right, then the bottom button"]),
        ("Turn a ring", ["Drag it round", "Drag it round", "Up and down arrows, then Q or E", "Up and down, then a shoulder"]),
        PAUSE,
    ]),
    ("Drift", &[
        ("Aim", ["Drag from the probe", "Drag from the probe", "Arrows or WASD", "Left stick or d-pad"]),
        ("Push", ["Let go", "Lift the finger", "Space or Enter", "Bottom button"]),
        ("Cancel", ["Drag back, or a right click", "Drag back to the probe", "F", "Left button"]),
        PAUSE,
    ]),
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

/// Places in [`TOPICS`] and [`DEVICES`].
pub struct Controls {
    topic: usize,
    device: usize,
}

impl Controls {
    /// It opens on the run that is on show, and on the device in use.
    pub fn new(menu: &Menu, run: Option<Paused>) -> Self {
        let name = match run {
            Some(run) if run.is_replay => "Replays",
            Some(run) => run.setup.mode.name(),
            None => "Storm",
        };
        let topic = TOPICS.iter().position(|it| it.0.contains(name)).unwrap_or(0);
        let is_touched = menu.ui.input(|input| input.has_touch_screen());
        let device = if menu.shows_focus() { 2 } else { is_touched.into() };
        Self { topic, device }
    }

    pub fn show(&mut self, menu: &mut Menu, layout: &Layout) -> Option<Action> {
        let (across, text) = (if layout.is_low { 2 } else { 1 }, layout.text);
        let mut heights = vec![layout.row; 2 / across];
        heights.extend(vec![layout.tall_row - GAP; LINES / across]);
        let (body, back) = layout.page(menu.ui, "Controls", across as f32, height_of(&heights));
        let split = |line| if layout.is_low { columns::<2>(line, GAP).into() } else { vec![line] };
        let mut cells = rows(body, Align::Min, &heights).into_iter().flat_map(split);

        let ((topic, lines), device) = (TOPICS[self.topic], self.device);
        menu.choice(cells.next()?, "Mode", topic, &mut self.topic, TOPICS.len());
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

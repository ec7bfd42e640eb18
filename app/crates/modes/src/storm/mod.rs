//! Storm: a tank of thousands of bodies, ploughed by a star. `docs/levels.md` has its rules.

mod bot;
pub mod clip;
mod emblem;
mod feedback;
pub mod menu;
mod rules;
mod scenery;
pub mod sizing;
#[cfg(test)]
pub(crate) mod tests;
mod view;

use anyhow::Error;
use egui::Color32;
use orbstorm_runs::rules::{Mode, Size, StormLevel};
use orbstorm_runs::run::Run;

use crate::kit::factory;
use crate::kit::listing::{ControlsPage, Destination, Listing, PAUSE, Subcommand};

pub use menu::StormMenu;
pub use rules::{Design, Outbox, Report, StormGame};
pub use view::{StormView, level_result};

pub type StormRun = Run<StormGame>;

#[rustfmt::skip]
const CONTROLS: ControlsPage = ("Storm", &[
    ("Light a star", ["Click a colour", "Touch a colour", "Arrows, then Space", "Left stick, then the bottom button"]),
    ("Steer", ["Click or drag", "Tap or slide", "Arrows or WASD", "Left stick"]),
    ("Set it off", ["Its button, or a right click", "Its button, or a double tap on the star", "Space or Enter", "Bottom button"]),
    ("Zoom and pan", ["The wheel, and a drag with the right button", "Two fingers", "Z and X, and Shift with the arrows", "Left button, and the right stick"]),
    ("Use a move", ["Its button", "Its button", "G H J K L", "Top button, a shoulder, the bottom button"]),
    ("Save a picture", ["The camera button", "The camera button", "C", "A shoulder"]),
    PAUSE,
]);

pub const STORM: Listing = Listing {
    name: "Storm",
    color: Color32::from_rgb(255, 120, 96),
    emblem: emblem::draw,
    pitch: "Up to a million bodies at once",
    about: "",
    destination: Destination::Levels,
    controls: CONTROLS,
    command: Some(Subcommand {
        options: &["level", "bodies"],
        mode: |it| {
            let level = StormLevel::try_from(it.level.unwrap_or(1)).map_err(Error::msg)?;
            let size = it.bodies.map_or(Ok(Size::ALL[0]), Size::try_from).map_err(Error::msg)?;
            Ok(Mode::Storm { level, size })
        },
    }),
    factory: factory::<StormView>(),
};

//! Storm: a tank of thousands of bodies, ploughed by a star. `docs/levels.md` has its rules.

mod bot;
pub mod clip;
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
use crate::kit::listing::{Destination, Listing, Subcommand};

pub use menu::StormMenu;
pub use rules::{Design, Outbox, Report, StormGame};
pub use view::{StormView, level_result};

pub type StormRun = Run<StormGame>;

pub const STORM: Listing = Listing {
    name: "Storm",
    color: Color32::from_rgb(255, 120, 96),
    pitch: "Up to a million bodies at once",
    about: "",
    destination: Destination::Levels,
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

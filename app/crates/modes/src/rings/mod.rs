//! Rings, the radial puzzle. `docs/rings.md` has its rules.

mod board;
mod bot;
mod disc;
mod feedback;
mod hand;
mod hud;
mod lesson;
mod levels;
mod motion;
mod picture;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use egui::Color32;
use orbstorm_runs::rules::Mode;

use crate::kit::factory;
use crate::kit::listing::{Destination, Listing, Subcommand, Variant};

pub use view::RingsView;

pub const RINGS: Listing = Listing {
    name: "Rings",
    color: Color32::from_rgb(255, 120, 200),
    pitch: "Match three, and turn the rings",
    about: "",
    destination: Destination::Variants(|_| vec![Variant::only(Mode::Rings)]),
    command: Some(Subcommand { options: &[], mode: |_| Ok(Mode::Rings) }),
    factory: factory::<RingsView>(),
};

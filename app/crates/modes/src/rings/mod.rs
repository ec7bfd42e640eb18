//! Rings, the radial puzzle. `docs/rings.md` has its rules.

mod board;
mod bot;
mod disc;
mod emblem;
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
use crate::kit::listing::{ControlsPage, Destination, Listing, PAUSE, Subcommand, Variant};

pub use view::RingsView;

#[rustfmt::skip]
const CONTROLS: ControlsPage = ("Rings", &[
    ("Drop", ["Click a sector", "Tap a sector", "Left and right arrows, then Space", "Left and right, then the bottom button"]),
    ("Turn a ring", ["Drag it round", "Drag it round", "Up and down arrows, then Q or E", "Up and down, then a shoulder"]),
    PAUSE,
]);

pub const RINGS: Listing = Listing {
    name: "Rings",
    color: Color32::from_rgb(255, 120, 200),
    emblem: emblem::draw,
    pitch: "Match three, and turn the rings",
    about: "",
    destination: Destination::Variants(|_| vec![Variant::only(Mode::Rings)]),
    controls: CONTROLS,
    command: Some(Subcommand { options: &[], mode: |_| Ok(Mode::Rings) }),
    factory: factory::<RingsView>(),
};

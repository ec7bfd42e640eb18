//! Drift: steer one probe through rings, among wells that cannot be seen. `docs/drift.md` has the
//! rules.

mod bot;
mod emblem;
mod flight;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use anyhow::anyhow;
use egui::Color32;
use orbstorm_runs::rules::Mode;

use crate::kit::factory;
use crate::kit::listing::{ControlsPage, Destination, Listing, PAUSE, Subcommand, Variant};

pub use rules::{Phase, Voyage};
pub use view::DriftView;

#[rustfmt::skip]
const CONTROLS: ControlsPage = ("Drift", &[
    ("Aim", ["Drag from the probe", "Drag from the probe", "Arrows or WASD", "Left stick or d-pad"]),
    ("Push", ["Let go", "Lift the finger", "Space or Enter", "Bottom button"]),
    ("Cancel", ["Drag back, or a right click", "Drag back to the probe", "F", "Left button"]),
    PAUSE,
]);

pub const DRIFT: Listing = Listing {
    name: "Drift",
    color: Color32::from_rgb(110, 225, 235),
    emblem: emblem::draw,
    pitch: "Steer among hidden wells",
    about: "",
    destination: Destination::Variants(|_| vec![Variant::only(Mode::Drift { level: 1 })]),
    controls: CONTROLS,
    command: Some(Subcommand {
        options: &["level"],
        mode: |it| {
            let level = it.level.unwrap_or(1).try_into();
            Ok(Mode::Drift {
                level: level.map_err(|_| anyhow!("Drift's last level is {}", u32::MAX))?,
            })
        },
    }),
    factory: factory::<DriftView>(),
};

//! Drift: steer one probe through rings, among wells that cannot be seen. `docs/drift.md` has the
//! rules.

mod bot;
mod flight;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use anyhow::anyhow;
use egui::Color32;
use orbstorm_runs::rules::Mode;

use crate::kit::factory;
use crate::kit::listing::{Destination, Listing, Subcommand, Variant};

pub use rules::{Phase, Voyage};
pub use view::DriftView;

pub const DRIFT: Listing = Listing {
    name: "Drift",
    color: Color32::from_rgb(110, 225, 235),
    pitch: "Steer among hidden wells",
    about: "",
    destination: Destination::Variants(|_| vec![Variant::only(Mode::Drift { level: 1 })]),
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

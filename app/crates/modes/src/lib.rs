//! The games. Each is one folder, with its rules, view, feedback, bot, menus and tests, and imports
//! no other. What they share is in [`kit`]. `docs/modes.md` says what a mode is made of.

#![allow(missing_docs, reason = "only the game uses this crate, so a name may speak for itself")]

pub mod drift;
pub mod drop;
pub mod kit;
pub mod rings;
pub mod storm;
#[cfg(test)]
mod tests;

use orbstorm_engine::{Error, Gpu};
use orbstorm_runs::rules::{Mode, Setup};
use orbstorm_runs::run::{AnyRun, Origin};

use kit::listing::Listing;
use kit::{BotRun, OnScreen, Options, Policy};

/// In the order of the title's rows. As a constant, each crate that used it would compile every mode again.
pub static MODES: &[Listing] = &[
    storm::STORM,
    drop::ODYSSEY,
    drop::CLASSIC,
    drop::ENDLESS,
    rings::RINGS,
    drift::DRIFT,
    drop::DAILY,
];

pub fn listing(mode: Mode) -> &'static Listing {
    MODES.iter().find(|it| it.name == mode.name()).expect("each mode has a row in `MODES`")
}

pub fn off_screen(gpu: &Gpu, origin: Origin) -> Result<Box<dyn AnyRun>, Error> {
    listing(origin.setup().mode).factory.off_screen(gpu, origin)
}

pub fn on_screen(gpu: &Gpu, origin: Origin, options: Options) -> Result<Box<dyn OnScreen>, Error> {
    listing(origin.setup().mode).factory.on_screen(gpu, origin, options)
}

pub fn with_bot(gpu: &Gpu, setup: Setup, policy: Policy) -> Result<Box<dyn BotRun>, Error> {
    listing(setup.mode).factory.with_bot(gpu, setup, policy)
}

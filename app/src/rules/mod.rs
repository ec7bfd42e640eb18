//! The rules of the game: plain state machines with no clock, GPU or I/O. Their timers count ticks.
//!
//! They use only arithmetic that every platform rounds alike, so they too give the same bits
//! everywhere.

pub mod as_text;
mod chain;
mod danger;
mod dice;
mod director;
mod dropper;
mod game;
mod hazard;
mod ladder;
mod messages;
mod plan;
mod score;
mod setup;
mod status;
mod storm;
#[cfg(test)]
mod tests;

pub use chain::Chain;
pub use dice::{Dice, Purpose};
pub use director::{Climate, Phase};
pub use dropper::Hand;
pub use game::{Game, State};
pub use hazard::Hazard;
pub use ladder::{Ladder, LadderName, Tier};
pub use messages::{Command, Input, Merges, Notice, Outbox, Report};
pub use plan::Plan;
pub use score::Tally;
pub use setup::{Difficulty, Mode, Setup};
pub use status::{Forecast, Outcome, Status};
pub use storm::{Storm, Weather};

/// Names these rules and their numbers. A replay plays out the same only under the same revision.
pub const RULES_REVISION: u32 = 1;

/// The nearest whole number of ticks.
pub const fn ticks(seconds: f64) -> u64 {
    (seconds * orbstorm_engine::TICKS_PER_SECOND as f64 + 0.5) as u64
}

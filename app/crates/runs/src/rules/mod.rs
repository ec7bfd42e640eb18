//! What the rules of every game are made of, and the words that the files have for them.
//!
//! Rules are plain state machines with no clock, GPU or I/O. Their timers count ticks, and they use
//! only arithmetic that every platform rounds alike.

pub mod as_text;
mod input;
mod interface;
mod mode;
mod rng;
mod setup;
mod storm_level;
mod tally;
mod units;
mod variants;

pub use input::{Input, Move};
pub use interface::{Adapter, Outbox, OutboxOf, Rules};
pub use mode::{Mode, RULES_REVISION};
pub use rng::{Purpose, SeededRng};
pub use setup::Setup;
pub use storm_level::StormLevel;
pub use tally::{MOST_STARS, Outcome, Tally};
pub use units::{clock, grouped, seconds, ticks};
pub use variants::{Difficulty, LadderName, Size};

//! The rules of the game: plain state machines with no clock, GPU or I/O. Their timers count ticks.

mod chain;

pub use chain::Chain;

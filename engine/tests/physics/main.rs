//! The engine's behaviour on a real adapter, through its public API. g is 1,500 throughout.

mod bench;
mod broad_phase;
mod capacity;
mod merges;
mod motion;
mod piles;

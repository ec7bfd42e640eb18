//! The engine's behaviour on a real adapter, through its public API. g is 1,500 throughout.

mod bench;
mod broad_phase;
mod capacity;
mod casts;
mod checkpoints;
mod driven;
mod edits;
mod forces;
mod impacts;
mod kind_numbers;
mod links;
mod loads;
mod merges;
mod motion;
mod obstacles;
mod piles;
mod profiling;
mod properties;
mod questions;
mod same_bits;
mod sleep;
mod snapshots;
mod touches;
mod verbs;
mod zones;

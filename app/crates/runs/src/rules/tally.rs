//! How a run stands, as every replay and record holds it.

use serde::{Deserialize, Serialize};

/// The most that a level awards.
pub const MOST_STARS: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Running,
    Won,
    Lost,
}

/// What a run has come to so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub points: u64,
    /// The times that points were earned: by a merge, a blast, or a ring that was flown through.
    #[serde(rename = "merges")]
    pub scorings: u64,
    /// The times that the player let something go: a body, a piece or a probe.
    #[serde(rename = "drops")]
    pub turns: u64,
    /// The highest that has been in the tank.
    pub best_tier: usize,
    pub best_chain: u32,
    /// The explosions that the player has brought about.
    #[serde(rename = "supernovas")]
    pub blasts: u64,
    /// The ticks in which points counted for more.
    #[serde(rename = "fever_ticks")]
    pub bonus_ticks: u64,
    /// From 1 to 3, for a level that is won.
    pub stars: u8,
    /// The level reached, in a mode that goes through several in one run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
}

//! The record of a run: enough to play it again, and to tell whether it went the same way.

use std::fmt;

use orbstorm_engine::{PHYSICS_REVISION, StateHash};
use serde::{Deserialize, Serialize};

use super::LAG;
use crate::rules::{Input, Outcome, RULES_REVISION, Setup, Tally, as_text, clock};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub physics_revision: u32,
    pub rules_revision: u32,
    /// The ticks between a merge and the rules' seeing it.
    pub lag: u64,
    pub setup: Setup,
    pub ticks: u64,
    pub outcome: Outcome,
    pub tally: Tally,
    /// Each with the ticks that had run when it was given.
    pub inputs: Vec<(u64, Input)>,
    pub checkpoints: Vec<Checkpoint>,
}

/// The state after a tick, before any input that is stamped with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: u64,
    #[serde(with = "as_text::hex")]
    pub hash: u64,
    pub points: u64,
}

/// The first checkpoint at which a replay went another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// From 1.
    pub number: usize,
    pub recorded: Checkpoint,
    /// None if the run ended before it.
    pub played: Option<Checkpoint>,
}

impl Replay {
    pub(super) fn new(setup: Setup) -> Self {
        Self {
            physics_revision: PHYSICS_REVISION,
            rules_revision: RULES_REVISION,
            lag: LAG,
            setup,
            ticks: 0,
            outcome: Outcome::Running,
            tally: Tally::default(),
            inputs: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    /// Why this release cannot play it out as it went, if that is so.
    pub fn why_unverifiable(&self) -> Option<String> {
        let terms = [
            ("physics revision", self.physics_revision.into(), PHYSICS_REVISION.into()),
            ("rules revision", self.rules_revision.into(), RULES_REVISION.into()),
            ("a lag of", self.lag, LAG),
        ];
        let (term, then, now) = terms.into_iter().find(|(_, then, now)| then != now)?;
        Some(format!(
            "it was recorded under {term} {then}, and this release has {now}, so the same inputs \
             would play out differently"
        ))
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Checkpoint { tick, hash, points } = self.recorded;
        let (number, time, hash) = (self.number, clock(tick), StateHash(hash));
        write!(f, "checkpoint {number}, at tick {tick} ({time}), differs: ")?;
        write!(f, "the replay has hash {hash} and {points} points, ")?;
        match self.played {
            Some(played) => {
                write!(f, "and this run has {} and {}", StateHash(played.hash), played.points)
            }
            None => write!(f, "and this run ended before it"),
        }
    }
}

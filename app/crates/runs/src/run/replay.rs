//! The record of a run: enough to play it again, and to tell whether it went the same way.

use std::fmt;

use anyhow::{Result, ensure};
use orbstorm_engine::{PHYSICS_REVISION, StateHash};
use serde::{Deserialize, Serialize};

use super::LAG;
use super::compatibility::EarlierPart;
use crate::rules::{Input, Outcome, RULES_REVISION, Setup, Tally, as_text, clock};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub physics_revision: u32,
    pub rules_revision: u32,
    /// The ticks between a merge and the rules' seeing it.
    pub lag: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<EarlierPart>,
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
    /// Whether the hashes were left out of the comparison.
    pub is_by_points: bool,
}

impl Replay {
    /// Of a run that has yet to start.
    pub fn new(setup: Setup) -> Self {
        Self {
            physics_revision: PHYSICS_REVISION,
            rules_revision: RULES_REVISION,
            lag: LAG,
            earlier: None,
            setup,
            ticks: 0,
            outcome: Outcome::Running,
            tally: Tally::default(),
            inputs: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    /// Whether it has anything to enter among the scores and stars.
    pub fn has_scored(&self) -> bool {
        self.tally.points > 0 || self.tally.stars > 0
    }

    /// What checkpoints do not cover.
    pub fn compare(&self, played: &Replay) -> Result<()> {
        let [claimed, found] = [self, played].map(Self::result);
        ensure!(
            claimed == found,
            "the result differs: the replay is {claimed}, and this run is {found}"
        );
        let [claimed, found] = [self, played].map(|replay| serde_json::json!(replay.tally));
        ensure!(
            claimed == found,
            "the tally differs: the replay has {claimed}, and this run has {found}"
        );
        for (index, input @ (tick, _)) in self.inputs.iter().enumerate() {
            let is_taken = played.inputs.get(index) == Some(input);
            ensure!(is_taken, "input {}, at tick {tick}, is one that the rules refuse", index + 1);
        }
        Ok(())
    }

    /// In words.
    pub fn result(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Running => "unfinished",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        };
        format!("{outcome} at tick {} with {} points", self.ticks, self.tally.points)
    }

    pub(super) fn inputs_at(&self, tick: u64) -> usize {
        let since = self.inputs.iter().rev().take_while(|&&(stamp, _)| stamp >= tick);
        since.filter(|&&(stamp, _)| stamp == tick).count()
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Checkpoint { tick, hash, points } = self.recorded;
        let (number, time, hash) = (self.number, clock(tick), StateHash(hash));
        write!(f, "checkpoint {number}, at tick {tick} ({time}), differs: ")?;
        if self.is_by_points {
            write!(f, "the replay has {points} points, ")?;
        } else {
            write!(f, "the replay has hash {hash} and {points} points, ")?;
        }
        match self.played {
            Some(played) if self.is_by_points => write!(f, "and this run has {}", played.points),
            Some(played) => {
                write!(f, "and this run has {} and {}", StateHash(played.hash), played.points)
            }
            None => write!(f, "and this run ended before it"),
        }
    }
}

//! What wins a level, and how well.

use orbstorm_runs::rules::{Outcome, Tally, clock, grouped, ticks};

use super::Ladder;

/// After the last drop, its merges have this long to come.
const LAST_CHANCE: u64 = ticks(4.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Score {
        points: u64,
    },
    /// One past the top tier is a Supernova.
    Tier {
        tier: usize,
    },
    Chain {
        length: u32,
    },
    Survive {
        ticks: u64,
    },
    Drops {
        drops: u64,
        points: u64,
    },
}

/// How a run stands against its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// In the goal's own unit: points, tiers, links or ticks.
    pub have: u64,
    pub need: u64,
    pub ticks_left: Option<u64>,
    pub drops_left: Option<u64>,
}

impl Goal {
    pub fn standing(self, ladder: &Ladder, tally: &Tally, tick: u64) -> Standing {
        let (have, need) = match self {
            Self::Score { points } | Self::Drops { points, .. } => (tally.points, points),
            Self::Tier { tier } if tally.supernovas > 0 => (ladder.tiers.len() as u64, tier as u64),
            Self::Tier { tier } => (tally.best_tier as u64, tier as u64),
            Self::Chain { length } => (tally.best_chain.into(), length.into()),
            Self::Survive { ticks } => (tick, ticks),
        };
        let (ticks_left, drops_left) = match self {
            Self::Survive { ticks } => (Some(ticks.saturating_sub(tick)), None),
            Self::Drops { drops, .. } => (None, Some(drops.saturating_sub(tally.turns))),
            _ => (None, None),
        };
        Standing { have, need, ticks_left, drops_left }
    }

    /// From 1 to 3, for a win. `pars` earn the second and the third: they are points to reach if
    /// the goal is to survive, drops to keep within if those are limited, and else ticks.
    pub fn stars(self, pars: [u64; 2], tally: &Tally, tick: u64) -> u8 {
        let is_met = |par: &&u64| match self {
            Self::Survive { .. } => tally.points >= **par,
            Self::Drops { .. } => tally.turns <= **par,
            _ => tick <= **par,
        };
        1 + pars.iter().filter(is_met).count() as u8
    }

    pub fn words(self, ladder: &Ladder) -> String {
        match self {
            Self::Score { points } => format!("Score {}", grouped(points)),
            Self::Tier { tier } => match ladder.tiers.get(tier) {
                Some(tier) => format!("Make a {}", tier.name),
                None => "Set off a Supernova".into(),
            },
            Self::Chain { length } => format!("Make a chain of {length}"),
            Self::Survive { ticks } => format!("Survive for {}", clock(ticks)),
            Self::Drops { drops, points } => format!("Score {} in {drops} drops", grouped(points)),
        }
    }

    /// What one of its pars asks.
    pub fn par_words(self, par: u64) -> String {
        match self {
            Self::Survive { .. } => format!("Score {}", grouped(par)),
            Self::Drops { .. } => format!("Use {par} drops"),
            _ => format!("Within {}", clock(par)),
        }
    }
}

impl Standing {
    /// `quiet` is the ticks since the last drop or merge.
    pub fn outcome(self, quiet: u64) -> Outcome {
        if self.have >= self.need {
            Outcome::Won
        } else if self.ticks_left == Some(0) || (self.drops_left == Some(0) && quiet >= LAST_CHANCE)
        {
            Outcome::Lost
        } else {
            Outcome::Running
        }
    }
}

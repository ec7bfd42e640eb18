//! What wins a level, and how well.

use orbstorm_runs::rules::{Tally, clock, grouped};

use super::Ladder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Score {
        points: u64,
    },
    /// To make so many bodies of a tier.
    Tier {
        tier: usize,
        count: u64,
    },
    Chain {
        length: u32,
    },
    Survive {
        ticks: u64,
    },
}

/// What a star after the first asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Par {
    /// To meet the goal in no more.
    Drops(u64),
    /// At least this long.
    Chain(u32),
}

/// How a run stands against its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// In the goal's own unit: points, bodies, links or ticks.
    pub have: u64,
    pub need: u64,
    pub ticks_left: Option<u64>,
    pub drops_left: Option<u64>,
}

impl Goal {
    /// `made` counts the bodies of the tier that it asks for.
    pub fn standing(self, tally: &Tally, made: u64, tick: u64, drops: Option<u64>) -> Standing {
        let (have, need) = match self {
            Self::Score { points } => (tally.points, points),
            Self::Tier { count, .. } => (made, count),
            Self::Chain { length } => (tally.best_chain.into(), length.into()),
            Self::Survive { ticks } => (tick.min(ticks), ticks),
        };
        let ticks_left = matches!(self, Self::Survive { .. }).then(|| need - have);
        let drops_left = drops.map(|drops| drops.saturating_sub(tally.turns));
        Standing { have, need, ticks_left, drops_left }
    }

    pub fn words(self, ladder: &Ladder) -> String {
        match self {
            Self::Score { points } => format!("Score {}", grouped(points)),
            Self::Tier { tier, count: 1 } => format!("Make a {}", ladder.tiers[tier].name),
            Self::Tier { tier, count } => format!("Make {count} {}s", ladder.tiers[tier].name),
            Self::Chain { length } => format!("Chain {length} merges"),
            Self::Survive { ticks } => format!("Survive for {}", clock(ticks)),
        }
    }
}

impl Par {
    /// From 1 to 3, for a goal that was met in `drops`. The third star needs the second.
    pub fn stars(pars: [Self; 2], drops: u64, best_chain: u32) -> u8 {
        let is_met = |par: &Self| match *par {
            Self::Drops(most) => drops <= most,
            Self::Chain(least) => best_chain >= least,
        };
        1 + pars.into_iter().take_while(is_met).count() as u8
    }

    pub fn words(self) -> String {
        match self {
            Self::Drops(drops) => format!("Win in {drops} drops"),
            Self::Chain(length) => format!("Chain {length} merges"),
        }
    }
}

//! What wins a level, and what is counted for it. Shares are in percent of the pile.

use serde::{Deserialize, Serialize};

use super::design::{Color, Place};
use super::messages::{ByFamily, Report};

/// Where it names no colour, any counts.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Goal {
    /// Set off so many stars, each with a charge of `size` or more.
    Supernovas { count: u32, size: f64, color: Option<Color> },
    /// Break every barrier.
    Shatter,
    /// Absorb so much of a colour, which then does not fall back.
    Mine { color: Color, share: f64 },
    /// Get so much into the wormholes.
    Feed { color: Option<Color>, share: f64 },
    /// Have so much in a place.
    Fill { place: Place, color: Option<Color>, share: f64 },
    /// Leave no more than so much in a place.
    Drain { place: Place, color: Option<Color>, share: f64 },
    /// Keep a place under so much until the time is up.
    Guard { place: Place, color: Option<Color>, share: f64 },
}

/// Masses are in Motes, and only of the colour that counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GoalCounters {
    pub supernovas: u32,
    pub broken: Vec<usize>,
    pub mined: u32,
    pub fed: u32,
    /// In the goal's place: now, and at the start.
    pub inside: u32,
    pub at_first: Option<u32>,
}

impl Goal {
    pub fn place(&self) -> Option<Place> {
        match *self {
            Self::Fill { place, .. } | Self::Drain { place, .. } | Self::Guard { place, .. } => {
                Some(place)
            }
            _ => None,
        }
    }

    pub fn color(&self) -> Option<Color> {
        match *self {
            Self::Shatter => None,
            Self::Mine { color, .. } => Some(color),
            Self::Supernovas { color, .. }
            | Self::Feed { color, .. }
            | Self::Fill { color, .. }
            | Self::Drain { color, .. }
            | Self::Guard { color, .. } => color,
        }
    }

    pub fn counts(&self, family: u8) -> bool {
        self.color().is_none_or(|color| color as u8 == family)
    }

    /// Whether what a star of that family absorbs is taken out of the tank for good.
    pub fn keeps(&self, family: u8) -> bool {
        matches!(self, Self::Mine { .. }) && self.counts(family)
    }

    fn counted(&self, masses: ByFamily) -> u32 {
        (0..).zip(masses).filter(|&(family, _)| self.counts(family)).map(|(_, mass)| mass).sum()
    }
}

impl GoalCounters {
    pub(super) fn enter(&mut self, goal: &Goal, report: &Report) {
        self.fed += goal.counted(report.fed);
        self.inside = goal.counted(report.inside);
        self.at_first.get_or_insert(self.inside);
    }

    pub(super) fn eat(&mut self, goal: &Goal, family: u8, mass: u32) {
        self.mined += if goal.keeps(family) { mass } else { 0 };
    }

    pub(super) fn blast(&mut self, goal: &Goal, family: u8, charge: f64) {
        let is_large = matches!(*goal, Goal::Supernovas { size, .. } if charge >= size);
        self.supernovas += u32::from(is_large && goal.counts(family));
    }
}

//! The newest part of the trail. The rules see a flight some ticks late, and the eye must not.

use std::collections::VecDeque;

use orbstorm_engine::glam::DVec2;

use crate::drift::rules::{Phase, Voyage};

/// More ticks than the rules are ever behind.
const KEPT: usize = 16;

/// Where the probe was at the end of each of its last ticks.
#[derive(Debug, Default)]
pub struct Wake(VecDeque<(u64, DVec2)>);

impl Wake {
    /// Returns where it was a tick before, unless this is the first of a flight.
    pub fn extend(&mut self, tick: u64, at: DVec2) -> Option<DVec2> {
        let before = self.0.back().filter(|(last, _)| last + 1 == tick).map(|&(_, at)| at);
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back((tick, at));
        before
    }

    /// The places that the rules have yet to see, at the world's tick `now`.
    pub fn unseen(&self, voyage: &Voyage, now: u64) -> Vec<DVec2> {
        let Phase::Flying(flight) = voyage.phase else { return Vec::new() };
        let is_unseen = |tick: u64| tick + flight.age > now + flight.seen;
        self.0.iter().filter(|&&(tick, _)| is_unseen(tick)).map(|&(_, at)| at).collect()
    }
}

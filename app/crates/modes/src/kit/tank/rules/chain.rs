//! Merges that follow one another closely.

use orbstorm_runs::rules::ticks;
use serde::{Deserialize, Serialize};

const WINDOW_TICKS: u64 = ticks(1.4);

/// Counts merges that each come within 1.4 s of the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    length: u32,
    last_tick: u64,
}

impl Chain {
    /// Counts a merge, and returns the length of the chain that it ends.
    pub fn extend(&mut self, tick: u64) -> u32 {
        self.length = self.length_at(tick).saturating_add(1);
        self.last_tick = tick;
        self.length
    }

    /// It is 0 once the chain has broken.
    pub fn length_at(&self, tick: u64) -> u32 {
        if tick <= self.last_tick + WINDOW_TICKS { self.length } else { 0 }
    }

    /// The share of the time for the next merge that is left.
    pub fn time_left(&self, tick: u64) -> f32 {
        let left = (self.last_tick + WINDOW_TICKS).saturating_sub(tick);
        if self.length == 0 { 0.0 } else { left as f32 / WINDOW_TICKS as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_breaks_after_168_ticks_without_a_merge() {
        let mut chain = Chain::default();
        assert_eq!([5, 5, 173, 342, 343].map(|tick| chain.extend(tick)), [1, 2, 3, 1, 2]);
    }
}

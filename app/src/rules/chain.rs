//! Merges that follow one another closely.

use orbstorm_engine::TICKS_PER_SECOND;

/// 1.4 s.
const WINDOW_TICKS: u64 = TICKS_PER_SECOND as u64 * 14 / 10;

/// Counts merges that each come within 1.4 s of the last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chain {
    length: u32,
    last_tick: u64,
}

impl Chain {
    /// Counts a merge, and returns the length of the chain that it ends.
    pub fn extend(&mut self, tick: u64) -> u32 {
        let unbroken = tick <= self.last_tick + WINDOW_TICKS;
        self.length = if unbroken { self.length.saturating_add(1) } else { 1 };
        self.last_tick = tick;
        self.length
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

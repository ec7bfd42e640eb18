//! Chance, from raw PCG output, so that it is the same on every platform and in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Draws that one throw may take before it runs into the next.
const DRAWS_A_THROW: u64 = 1 << 10;

/// What is being decided. Each has its own stream, and its number is part of every replay.
#[derive(Clone, Copy)]
pub enum Purpose {
    Deal = 1,
    Nudge = 2,
    Storm = 3,
    Daily = 4,
    Bot = 5,
    Heap = 6,
    Rain = 7,
    Level = 8,
}

pub struct SeededRng(Pcg32);

impl SeededRng {
    /// For throw number `throw`, which depends on no earlier throw.
    pub fn new(seed: u64, purpose: Purpose, throw: u64) -> Self {
        let mut random = Pcg32::new(seed, purpose as u64);
        random.advance(throw.wrapping_mul(DRAWS_A_THROW));
        Self(random)
    }

    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// From 0 to `count` − 1.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.word()) * count as u64) >> 32) as usize
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.word()) / (1u64 << 32) as f64
    }

    /// −1 or 1.
    pub fn sign(&mut self) -> f64 {
        [-1.0, 1.0][self.below(2)]
    }

    /// The index of one of `shares`, in proportion to them.
    pub fn weighted(&mut self, shares: impl Iterator<Item = u32> + Clone) -> usize {
        let drawn = self.below(shares.clone().sum::<u32>() as usize) as u32;
        let totals = shares.scan(0, |total, share| {
            *total += share;
            Some(*total)
        });
        totals.take_while(|&total| total <= drawn).count()
    }
}

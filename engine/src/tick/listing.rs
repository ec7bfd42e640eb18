//! Reads a list of events that the GPU has kept in tiers. `events.wgsl` says why it does.

use bytemuck::Pod;
use orbstorm_shaders::layout::{LISTED, TIERS};

use crate::Error;
use crate::gpu::Mapped;

const TIER_COUNT: usize = TIERS as usize;

#[derive(Debug)]
pub(crate) struct Listing<T> {
    /// Of all the events in each tier, listed or not.
    counts: [u32; TIER_COUNT],
    tiers: [Vec<T>; TIER_COUNT],
    pub(crate) totals: Vec<u32>,
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self { counts: Default::default(), tiers: Default::default(), totals: Vec::new() }
    }
}

impl<T: Pod> Listing<T> {
    /// The bytes of its buffer before the totals.
    pub(super) const TOTALS_AT: u64 =
        (size_of::<[u32; TIER_COUNT]>() + (TIERS * LISTED) as usize * size_of::<T>()) as u64;

    pub(super) fn read(mut buffer: Mapped) -> Result<Self, Error> {
        let mut listing = Self::default();
        if buffer.left::<u32>() > 0 {
            listing.counts.copy_from_slice(&buffer.take(TIER_COUNT)?);
            for (tier, count) in listing.tiers.iter_mut().zip(listing.counts) {
                *tier = buffer.take(count.min(LISTED) as usize)?;
                buffer.skip::<T>(LISTED as usize - tier.len());
            }
            listing.totals = buffer.take(usize::MAX)?;
        }
        Ok(listing)
    }

    /// Adds what the same tick listed before it halted.
    pub(super) fn absorb(&mut self, earlier: Self) {
        for (tier, events) in earlier.tiers.into_iter().enumerate() {
            self.counts[tier] += earlier.counts[tier];
            self.tiers[tier].extend(events);
        }
        for (total, earlier) in self.totals.iter_mut().zip(earlier.totals) {
            *total = total.wrapping_add(earlier);
        }
    }

    pub(crate) fn count(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// All of them, or else a sample that is the same on every GPU, in no order.
    pub(crate) fn listed(&self) -> impl Iterator<Item = &T> {
        whole_tiers(self.counts, LISTED).flat_map(|tier| &self.tiers[tier])
    }
}

/// The tiers that together hold `most` at most, from the rarest down.
pub(crate) fn whole_tiers(counts: [u32; TIER_COUNT], most: u32) -> impl Iterator<Item = usize> {
    (0..TIER_COUNT).rev().take_while(move |&tier| counts[tier..].iter().sum::<u32>() <= most)
}

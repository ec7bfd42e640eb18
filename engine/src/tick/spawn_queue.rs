//! The bodies that wait to be let into the world.
//!
//! Only the GPU knows how much room a tick has, so they wait in a ring there. The host keeps a
//! copy of those not yet known to be in, to fill a larger ring from, and for snapshots.

use std::collections::VecDeque;

use orbstorm_shaders::layout::Spawn;

use super::{Buffers, Name};
use crate::{Error, limits};

#[derive(Default)]
pub(crate) struct SpawnQueue {
    waiting: VecDeque<Spawn>,
    /// Known to be in, since the world began.
    admitted: u64,
}

impl SpawnQueue {
    pub(super) fn admitted(&self) -> u64 {
        self.admitted
    }

    pub(crate) fn waiting(&self) -> impl Iterator<Item = &Spawn> {
        self.waiting.iter()
    }

    /// Adds `spawns` at the back, here and in the ring.
    pub(super) fn push(&mut self, buffers: &mut Buffers, spawns: Vec<Spawn>) -> Result<(), Error> {
        if spawns.is_empty() {
            return Ok(());
        }
        let mut unsent = self.waiting.len();
        if unsent + spawns.len() > limits::WAITING_SPAWNS {
            return Err(Error::Limit(format!(
                "more than {} bodies are waiting for room: raise the scene's capacity, or spawn fewer",
                limits::WAITING_SPAWNS
            )));
        }
        self.waiting.extend(spawns);
        if buffers.reserve::<Spawn>(Name::Spawns, self.waiting.len())? {
            unsent = 0;
        }
        let ring = Self::ring_mask(buffers) as usize + 1;
        let fresh: Vec<_> = self.waiting.range(unsent..).copied().collect();
        let start = (self.admitted as usize).wrapping_add(unsent) % ring;
        let (to_the_end, wrapped) = fresh.split_at(fresh.len().min(ring - start));
        buffers.write(Name::Spawns, start, to_the_end);
        buffers.write(Name::Spawns, 0, wrapped);
        Ok(())
    }

    /// Forgets those that the ledger's wrapping count says are in.
    pub(super) fn confirm(&mut self, admitted: u32) {
        let newly = admitted.wrapping_sub(self.admitted as u32);
        self.waiting.drain(..self.waiting.len().min(newly as usize));
        self.admitted += u64::from(newly);
    }

    pub(super) fn ring_mask(buffers: &Buffers) -> u32 {
        const { assert!(size_of::<Spawn>().is_power_of_two()) };
        (buffers.get(Name::Spawns).size() / size_of::<Spawn>() as u64 - 1) as u32
    }
}

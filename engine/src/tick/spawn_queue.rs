//! The bodies that wait to be let into the world.
//!
//! Only the GPU knows how much room a tick has, so they wait in a ring there. The host keeps a
//! copy of those not yet known to be in, to fill a larger ring from, and for snapshots.

use std::collections::VecDeque;

use orbstorm_shaders::layout::Spawn;

use super::{Buffers, Name};
use crate::encode::place;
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
    pub(super) fn push(
        &mut self,
        buffers: &mut Buffers,
        spawns: Vec<Spawn>,
        tick: u64,
    ) -> Result<(), Error> {
        if spawns.is_empty() {
            return Ok(());
        }
        let mut unsent = self.waiting.len();
        if unsent + spawns.len() > limits::WAITING_SPAWNS {
            let at = place(spawns[0].position).round();
            return Err(Error::Limit(format!(
                "in tick {tick}, near ({}, {}), more than {} bodies are waiting for room: raise the \
                 scene's `capacity`, or spawn fewer",
                at.x,
                at.y,
                limits::WAITING_SPAWNS
            )));
        }
        self.waiting.extend(spawns);
        if buffers.reserve::<Spawn>(Name::Spawns, self.waiting.len())? {
            unsent = 0;
        }
        self.send(buffers, unsent);
        Ok(())
    }

    /// Whether any of the sorted `ids` is among those not known to be in.
    pub(super) fn holds_any(&self, ids: &[u32]) -> bool {
        ids.iter().any(|id| self.waiting.binary_search_by_key(id, |spawn| spawn.id).is_ok())
    }

    /// Takes out those with the sorted `ids`, and counts them. No tick may be in flight.
    pub(super) fn cancel(&mut self, buffers: &mut Buffers, ids: &[u32]) -> usize {
        let before = self.waiting.len();
        self.waiting.retain(|spawn| ids.binary_search(&spawn.id).is_err());
        self.send(buffers, 0);
        before - self.waiting.len()
    }

    /// Puts `spawns` in place of all that wait. No tick may be in flight.
    pub(super) fn replace(
        &mut self,
        buffers: &mut Buffers,
        spawns: &[Spawn],
        tick: u64,
    ) -> Result<(), Error> {
        self.waiting.clear();
        self.push(buffers, spawns.to_vec(), tick)
    }

    /// Writes them to the ring, from number `unsent` on.
    fn send(&self, buffers: &mut Buffers, unsent: usize) {
        let ring = Self::ring_mask(buffers) as usize + 1;
        let fresh: Vec<_> = self.waiting.range(unsent..).copied().collect();
        let start = (self.admitted as usize).wrapping_add(unsent) % ring;
        let (to_the_end, wrapped) = fresh.split_at(fresh.len().min(ring - start));
        buffers.write(Name::Spawns, start, to_the_end);
        buffers.write(Name::Spawns, 0, wrapped);
    }

    /// Forgets those that the GPU's wrapping count says are in.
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

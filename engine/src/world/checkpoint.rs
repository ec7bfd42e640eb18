//! Going back to an earlier state, without a readback.

use std::fmt;
use std::mem::take;
use std::sync::{Arc, OnceLock};

use super::Tallies;
use super::host_state::HostState;
use crate::tick::{Outcome, Store, Transfer};
use crate::{Error, SceneError, World};

/// Set when the job that saves comes back.
pub(super) type SavedTallies = Arc<OnceLock<Tallies>>;

/// A moment that its world can [`rewind`](World::rewind) to, any number of times. It holds about
/// 120 bytes a body on the GPU until it is dropped.
#[derive(Clone)]
pub struct Checkpoint {
    host_state: HostState,
    store: Arc<Store>,
    tallies: SavedTallies,
}

impl Checkpoint {
    /// The ticks that had been asked for when it was made.
    pub fn tick(&self) -> u64 {
        self.host_state.tick
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

/// Checkpoints. Neither call waits.
impl World {
    /// Marks the world as the ticks and commands given so far leave it.
    pub fn checkpoint(&mut self) -> Checkpoint {
        let mark = Checkpoint {
            host_state: self.script_now().clone(),
            store: Arc::default(),
            tallies: Arc::default(),
        };
        // The next poll reports any fault.
        let _ = self.queue_transfer(Transfer::Save(mark.store.clone()), &mark);
        mark
    }

    /// Goes back to a checkpoint, so that the same commands give the same ticks, ids and hashes again.
    ///
    /// Ticks that were asked for before this still give their events, and the ticks after it wait
    /// for those to come back. Watched questions stay as they are now, but for the load on an obstacle
    /// that was added since.
    pub fn rewind(&mut self, mark: &Checkpoint) -> Result<(), Error> {
        let host_state = self.script_now();
        if !Arc::ptr_eq(&host_state.scene, &mark.host_state.scene) {
            return Err(SceneError::new("the checkpoint is of another world").into());
        }
        self.guarded(|world| {
            let now = &mut world.host_state;
            let (watches, next_question) = (take(&mut now.watches), now.next_question);
            world.host_state = mark.host_state.clone();
            world.host_state.next_question = next_question;
            world.host_state.watch_again(watches.asked.iter());
            Ok(())
        })?;
        self.queue_transfer(Transfer::Load(mark.store.clone()), mark)
    }

    /// The host's part of a save or a load, if `outcome` is of one.
    pub(super) fn finish_transfer(&mut self, outcome: &Outcome) {
        let Some(transfer) = &outcome.job.transfer else { return };
        let Some(saved) = self.transfers.pop_front() else { return };
        let tallies = saved.get_or_init(|| self.tallies.clone());
        if let Transfer::Load(_) = transfer {
            (self.tallies, self.ticks_done) = (tallies.clone(), outcome.job.tick);
        }
    }

    fn queue_transfer(&mut self, transfer: Transfer, mark: &Checkpoint) -> Result<(), Error> {
        self.guarded(|world| {
            let mut job = world.host_state.look(Default::default());
            job.transfer = Some(transfer);
            world.transfers.push_back(mark.tallies.clone());
            world.runner.push(job);
            world.submit()
        })
    }
}

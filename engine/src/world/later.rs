//! Hashes, snapshots and lists of bodies that do not wait. The host's half is drafted at the call, and the GPU's
//! half is read by a job in the same queue as the ticks, so both are of the same moment.

use futures_channel::oneshot::{self, Receiver, Sender};

use super::hash::HashDraft;
use super::state::living;
use crate::tick::{Outcome, Reading};
use crate::world::snapshot::SnapshotDraft;
use crate::{BodyState, Error, StateHash, World};

/// A result on its way from the GPU. It arrives in [`World::poll`] or [`World::finish`], after
/// the events of the ticks before it. It never does if the world fails or is dropped first.
#[derive(Debug)]
#[must_use = "the result comes only through `take`"]
pub struct Later<T>(Receiver<T>);

impl<T> Later<T> {
    /// The result, if it has arrived and has not been taken. It does not wait.
    pub fn take(&mut self) -> Option<T> {
        self.0.try_recv().ok().flatten()
    }
}

pub(crate) enum Draft {
    Hash(HashDraft, Sender<StateHash>),
    Snapshot(Box<SnapshotDraft>, Sender<Vec<u8>>),
    Bodies(Sender<Vec<BodyState>>),
}

impl World {
    /// Queues the `readings` that complete a draft. The host state must have caught up.
    pub(crate) fn send_for<T>(
        &mut self,
        readings: &[Reading],
        draft: impl FnOnce(Sender<T>) -> Draft,
    ) -> Later<T> {
        let (sender, receiver) = oneshot::channel();
        // The next poll reports any fault.
        let _ = self.guarded(|world| {
            world.drafts.push_back(draft(sender));
            for &reading in readings {
                let mut job = world.host_state.look(Default::default());
                job.reading = Some(reading);
                world.runner.push(job);
            }
            world.submit()
        });
        Later(receiver)
    }

    pub(crate) async fn wait_for<T>(&mut self, mut later: Later<T>) -> Result<T, Error> {
        self.finish().await?;
        later.take().ok_or_else(|| Error::Device("a result did not come back".into()))
    }

    /// Gives a reading to the oldest draft, and sends that off if it is whole.
    pub(super) fn add_to_draft(&mut self, outcome: Outcome) -> Result<(), Error> {
        if let (Some(Reading::Bodies | Reading::Links), Some(Draft::Snapshot(draft, _))) =
            (outcome.job.reading, self.drafts.front_mut())
        {
            draft.readings.extend(outcome.bulk);
            return Ok(());
        }
        // Those of later ticks are in the queue already, behind these.
        let waiting = self.runner.submitter.spawns.waiting().take(outcome.waiting as usize);
        let waiting: Vec<_> = waiting.copied().collect();
        match self.drafts.pop_front() {
            // Sending fails only if the `Later` was dropped.
            Some(Draft::Hash(draft, sender)) => {
                _ = sender.send(draft.complete(&outcome.answers, &waiting));
            }
            Some(Draft::Bodies(sender)) => {
                let slots =
                    outcome.bulk.map_or(Ok(Vec::new()), |mut bulk| bulk.take(usize::MAX))?;
                _ = sender.send(
                    living(slots)
                        .iter()
                        .map(|it| BodyState::decode(&self.host_state, it))
                        .collect(),
                );
            }
            Some(Draft::Snapshot(mut draft, sender)) => {
                draft.readings.extend(outcome.bulk);
                let encoder =
                    draft.complete(&self.runner.submitter.params, &waiting, &self.tallies);
                self.encodings.push(encoder, sender)?;
            }
            None => {}
        }
        Ok(())
    }
}

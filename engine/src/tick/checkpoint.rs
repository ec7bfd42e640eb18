//! A copy of a world's state that stays on the GPU.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use orbstorm_shaders::layout::{self, SimState};

use super::buffers::bytes_of;
use super::{Job, Name, Submitter};
use crate::Error;

/// The buffers that are state. The next tick works out the rest.
const STATE: [Name; 3] = [Name::Bodies, Name::ImpulseCache, Name::Links];

/// What a job between ticks does with a copy.
#[derive(Clone, Debug)]
pub(crate) enum Transfer {
    Save(Arc<Store>),
    /// It waits for the jobs in flight. One of them might halt, and have to run again.
    Load(Arc<Store>),
}

#[derive(Debug, Default)]
pub(crate) struct Store(Mutex<Saved>);

/// The buffers are set when the job that saves is submitted, and the rest when it comes back.
#[derive(Debug, Default)]
pub(super) struct Saved {
    /// Each of `STATE`, unless it was empty.
    buffers: Vec<Option<wgpu::Buffer>>,
    pub(super) span: u32,
    pub(super) link_span: u32,
    pub(super) cache_span: u32,
    pub(super) live: u32,
    pub(super) asleep: u32,
    pub(super) links: u32,
    pub(super) waiting: Vec<layout::Spawn>,
}

impl Store {
    pub(super) fn saved(&self) -> MutexGuard<'_, Saved> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Submitter {
    pub(super) fn transfer(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        job: &Job,
    ) -> Result<(), Error> {
        match &job.transfer {
            Some(Transfer::Save(store)) => self.save(encoder, job, &mut store.saved())?,
            Some(Transfer::Load(store)) => self.load(encoder, &store.saved()),
            None => {}
        }
        Ok(())
    }

    fn save(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        job: &Job,
        saved: &mut Saved,
    ) -> Result<(), Error> {
        let sizes = [
            bytes_of::<layout::Body>(job.span),
            self.cache_bytes(job),
            bytes_of::<layout::Link>(job.link_span),
        ];
        (saved.span, saved.link_span) = (job.span, job.link_span);
        saved.buffers.clear();
        for (name, bytes) in STATE.into_iter().zip(sizes) {
            let copy = (bytes > 0).then(|| self.buffers.blank(name, bytes)).transpose()?;
            if let Some(copy) = &copy {
                encoder.copy_buffer_to_buffer(self.buffers.get(name), 0, copy, 0, bytes);
            }
            saved.buffers.push(copy);
        }
        Ok(())
    }

    fn load(&mut self, encoder: &mut wgpu::CommandEncoder, saved: &Saved) {
        for (name, copy) in STATE.into_iter().zip(&saved.buffers) {
            // Buffers never shrink, though a copy may be padded past a small one.
            let buffer = self.buffers.get(name);
            let bytes = copy.as_ref().map_or(0, |copy| copy.size().min(buffer.size()));
            if let Some(copy) = copy {
                encoder.copy_buffer_to_buffer(copy, 0, buffer, 0, bytes);
            }
            if name != Name::ImpulseCache && bytes < buffer.size() {
                encoder.clear_buffer(buffer, bytes, None);
            }
        }
        encoder.clear_buffer(self.buffers.get(Name::Report), 0, None);
        let &Saved { live, asleep, span: slots, .. } = saved;
        let admitted = self.spawns.admitted() as u32;
        let state = SimState { live, asleep, slots, admitted, ..Default::default() };
        self.buffers.write(Name::State, 0, &[state]);
        self.lists_are_void = true;
    }
}

//! Sparks and rings. They are floats, apart from any world, and so never touch its hash.
//!
//! Particles lie in a ring in order of birth, so the oldest give way by being written over. The
//! CPU knows only which run of the ring may still be alive.

mod effect;
mod kernel;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Range;

use orbstorm_shaders::layout::{Emission, Particle, ParticleSweep};
use wgpu::BufferUsages;

use crate::Gpu;
use crate::gpu::buffer_of;
use kernel::Kernel;

pub use effect::Effect;

/// Effects in one dispatch. More take more dispatches.
const BATCH: usize = 4096;
/// Births this close together, in seconds, are retired as one, which keeps the list of them short.
const COHORT_SECONDS: f64 = 0.1;

/// A budget of particles that are emitted, moved and retired in compute. [`Shot`](crate::Shot)
/// draws them.
pub struct Particles {
    gpu: Gpu,
    capacity: u32,
    ring: wgpu::Buffer,
    sweep: wgpu::Buffer,
    emissions: wgpu::Buffer,
    emit: Kernel,
    update: Kernel,
    /// Effects that wait for a dispatch, and the particles in them.
    batch: Vec<Emission>,
    batched: u32,
    /// The particles that may be alive, numbered from the first ever born.
    alive: Range<u64>,
    cohorts: VecDeque<Cohort>,
    clock: f64,
}

/// Particles born at about one time.
struct Cohort {
    born: f64,
    all_dead: f64,
    /// The number after its last.
    end: u64,
}

impl Particles {
    /// The largest budget: 128 MiB, which is all that some adapters can bind.
    pub const MAX_CAPACITY: u32 = (128 << 20) / size_of::<Particle>() as u32;

    /// Room for `capacity` particles, from 1 to [`MAX_CAPACITY`](Self::MAX_CAPACITY), at 32 bytes
    /// each. A number outside that range is taken as its nearer end.
    pub fn new(gpu: &Gpu, capacity: u32) -> Self {
        let device = gpu.device();
        let capacity = capacity.clamp(1, Self::MAX_CAPACITY);
        let usage = BufferUsages::STORAGE | BufferUsages::VERTEX | BufferUsages::COPY_SRC;
        let ring = buffer_of::<Particle>(device, "particles", capacity as usize, usage);
        let sweep = buffer_of::<ParticleSweep>(device, "particle sweep", 1, BufferUsages::UNIFORM);
        let emissions = buffer_of::<Emission>(device, "emissions", BATCH, BufferUsages::STORAGE);
        Self {
            gpu: gpu.clone(),
            capacity,
            emit: Kernel::emit(gpu, [&sweep, &ring, &emissions]),
            update: Kernel::update(gpu, [&sweep, &ring]),
            ring,
            sweep,
            emissions,
            batch: Vec::with_capacity(BATCH),
            batched: 0,
            alive: 0..0,
            cohorts: VecDeque::with_capacity(64),
            clock: 0.0,
        }
    }

    /// Starts an effect, by the end of the next [`update`](Self::update). Past the budget the oldest
    /// particles give way. An effect whose size or life is not above 0, or with a number that is
    /// not finite, does nothing.
    pub fn emit(&mut self, effect: &Effect) {
        let Some(emission) = effect.emission() else { return };
        let count = emission.count.min(self.capacity);
        // No two threads of a dispatch may write one slot.
        if self.batch.len() == BATCH || self.batched + count > self.capacity {
            self.emit_batch();
        }
        self.batch.push(Emission { first: self.batched, count, ..emission });
        self.batched += count;
    }

    /// Lets `seconds` pass, and then starts the effects that wait. It submits, and never blocks.
    pub fn update(&mut self, seconds: f32) {
        if seconds > 0.0 {
            self.clock += f64::from(seconds);
            while let Some(cohort) =
                self.cohorts.pop_front_if(|cohort| cohort.all_dead <= self.clock)
            {
                self.alive.start = self.alive.start.max(cohort.end);
            }
            self.dispatch(&self.update, self.alive.clone(), seconds);
        }
        self.emit_batch();
    }

    /// The buffer, and the runs of it that may be alive, the older first.
    pub(super) fn instances(&self) -> (&wgpu::Buffer, [Range<u32>; 2]) {
        let first = self.slot(self.alive.start);
        let end = first + (self.alive.end - self.alive.start) as u32;
        (&self.ring, [first..end.min(self.capacity), 0..end.saturating_sub(self.capacity)])
    }

    fn emit_batch(&mut self) {
        let Some(life) = self.batch.iter().map(|emission| emission.life).reduce(f32::max) else {
            return;
        };
        let born = self.alive.end..self.alive.end + u64::from(self.batched);
        self.gpu.queue().write_buffer(&self.emissions, 0, bytemuck::cast_slice(&self.batch));
        self.dispatch(&self.emit, born.clone(), 0.0);
        self.batch.clear();
        self.batched = 0;

        let end = born.end;
        self.alive = self.alive.start.max(end.saturating_sub(self.capacity.into()))..end;
        while self.cohorts.pop_front_if(|cohort| cohort.end <= self.alive.start).is_some() {}
        let all_dead = self.clock + f64::from(life);
        match self.cohorts.back_mut().filter(|cohort| self.clock - cohort.born < COHORT_SECONDS) {
            Some(cohort) => (cohort.all_dead, cohort.end) = (cohort.all_dead.max(all_dead), end),
            None => self.cohorts.push_back(Cohort { born: self.clock, all_dead, end }),
        }
    }

    fn dispatch(&self, kernel: &Kernel, particles: Range<u64>, seconds: f32) {
        if particles.is_empty() {
            return;
        }
        let sweep = ParticleSweep {
            first: self.slot(particles.start),
            count: (particles.end - particles.start) as u32,
            capacity: self.capacity,
            emissions: self.batch.len() as u32,
            seed: particles.start as u32,
            seconds,
        };
        self.gpu.queue().write_buffer(&self.sweep, 0, bytemuck::bytes_of(&sweep));
        kernel.submit(&self.gpu, sweep.count);
    }

    fn slot(&self, particle: u64) -> u32 {
        (particle % u64::from(self.capacity)) as u32
    }
}

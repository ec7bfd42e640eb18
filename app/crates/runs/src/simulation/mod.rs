//! A world that runs in step with the clock. Nothing here waits for the GPU.

mod median;
mod pacing;
mod scheduler;
mod speed;

use std::collections::VecDeque;
use std::time::Duration;

use orbstorm_engine::{Error, Events, Gpu, Scene, World};

pub use median::RunningMedian;
pub use pacing::LONGEST_FRAME;
pub use scheduler::{Allowance, TickScheduler};

/// A world, and the inputs that wait for their ticks. Frames decide only when ticks run, so the
/// same stamped inputs give the same world at any frame rate.
pub struct Simulation<Input> {
    world: World,
    /// In order of their ticks.
    inputs: VecDeque<(u64, Input)>,
    /// The tick that it pauses at.
    stop: Option<u64>,
    scheduler: TickScheduler,
}

impl<Input> Simulation<Input> {
    pub fn new(gpu: &Gpu, scene: &Scene) -> Result<Self, Error> {
        World::new(gpu, scene).map(Self::of)
    }

    pub fn of(world: World) -> Self {
        Self { world, inputs: VecDeque::new(), stop: None, scheduler: TickScheduler::default() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For questions and profiling, or to put a world in the same state in its place. Whatever
    /// changes the run goes through [`give`](Self::give).
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Stamps `input` with the next tick.
    pub fn give(&mut self, input: Input) {
        self.give_at(self.world.tick(), input);
    }

    /// Holds `input` until `tick` ticks have been asked for.
    pub fn give_at(&mut self, tick: u64, input: Input) {
        let place = self.inputs.partition_point(|&(stamp, _)| stamp <= tick);
        self.inputs.insert(place, (tick, input));
    }

    /// Runs until `tick`, or for ever.
    pub fn run_until(&mut self, tick: Option<u64>) {
        self.stop = tick;
    }

    pub fn is_paused(&self) -> bool {
        self.stop.is_some()
    }

    /// The events of the ticks that have come back.
    pub fn collect(&mut self) -> Result<impl Iterator<Item = Events>, Error> {
        self.world.poll()?;
        Ok(std::iter::from_fn(|| self.world.next_events()))
    }

    /// Asks for the ticks that `elapsed` is worth, handing each input to `apply` just before its
    /// own. Returns the simulated seconds by which the picture moves on.
    pub fn advance(&mut self, elapsed: Duration, mut apply: impl FnMut(&mut World, Input)) -> f32 {
        self.scheduler.sample(&mut self.world);
        let start = self.world.tick();
        let allowance = Allowance {
            in_flight: (start - self.world.ticks_done()) as u32,
            most: self.stop.map_or(u64::MAX, |stop| stop.saturating_sub(start)),
            is_urgent: false,
            is_paused: self.is_paused(),
        };
        self.scheduler.beat(elapsed, allowance, |ticks| {
            let end = start + u64::from(ticks);
            while let Some((stamp, input)) = self.inputs.pop_front_if(|(stamp, _)| *stamp <= end) {
                self.world.step(stamp.saturating_sub(self.world.tick()) as u32);
                apply(&mut self.world, input);
            }
            self.world.step((end - self.world.tick()) as u32);
        })
    }

    /// Where between the last two ticks to draw, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.scheduler.blend()
    }

    /// What a tick has cost the GPU of late, if the GPU can tell.
    pub fn tick_time(&self) -> Option<Duration> {
        self.scheduler.tick_time()
    }

    /// The wall time between ticks of late, with drawing and idling in it. A pause has none.
    pub fn wall_time_per_tick(&self) -> Option<Duration> {
        Some(self.scheduler.wall_time_per_tick())
            .filter(|time| !time.is_zero() && !self.is_paused())
    }

    /// Simulated time over wall time, of late.
    pub fn speed(&self) -> f64 {
        self.scheduler.speed()
    }
}

#[cfg(test)]
mod tests {
    use orbstorm_engine::wgpu;

    use super::*;
    use crate::test_gpu as gpu;

    #[test]
    fn ticks_are_timed_whether_or_not_they_are_profiled() {
        for is_profiled in [false, true] {
            let scene = Scene::built_in("pile", Some(20)).unwrap();
            let mut simulation = Simulation::<()>::new(gpu(), &scene).unwrap();
            simulation.world_mut().set_profiling(is_profiled);
            for _ in 0..6 {
                simulation.collect().unwrap().for_each(drop);
                simulation.advance(Duration::from_millis(10), |_, ()| {});
                gpu().device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
            }
            assert!(simulation.tick_time().is_some(), "profiled: {is_profiled}");
        }
    }
}

//! Turns frames into ticks, and knows what they cost.

use std::time::Duration;

use orbstorm_engine::{TICKS_PER_SECOND, World};

use super::median::RunningMedian;
use super::pacing::Pacer;
use super::speed::Speedometer;

#[derive(Default)]
pub struct TickScheduler {
    pacer: Pacer,
    tick_time: RunningMedian,
    speedometer: Speedometer,
}

/// What bounds the ticks of one frame, besides the clock.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Ticks that the GPU has not finished.
    pub in_flight: u32,
    pub most: u64,
    /// An input waits to be seen, so a tick is to run even if none is due.
    pub is_urgent: bool,
    /// The frame says nothing of how fast the game runs.
    pub is_paused: bool,
}

impl TickScheduler {
    /// Takes note of what `world`'s ticks cost. Call it before each beat.
    pub fn sample(&mut self, world: &mut World) {
        self.tick_time.record(world.sample_tick_time());
    }

    /// Has `submit` ask for the ticks that `elapsed` is worth. Returns the simulated seconds by
    /// which the picture moves on.
    pub fn beat(&mut self, elapsed: Duration, allowed: Allowance, submit: impl FnOnce(u32)) -> f32 {
        let blend_before = self.blend();
        let cost = self.tick_time().unwrap_or(self.wall_time_per_tick());
        let mut ticks = self.pacer.ticks_due(elapsed, allowed.in_flight, cost, allowed.most);
        if ticks == 0 && allowed.is_urgent && allowed.most > 0 {
            ticks = self.pacer.borrow_tick();
        }
        if !allowed.is_paused {
            self.speedometer.record(elapsed, ticks);
        }
        submit(ticks);
        (ticks as f32 + self.blend() - blend_before) / TICKS_PER_SECOND as f32
    }

    /// Where between the last two ticks to draw, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.pacer.blend()
    }

    /// What a tick has cost the GPU of late, if the GPU can tell.
    pub fn tick_time(&self) -> Option<Duration> {
        self.tick_time.get()
    }

    /// The wall time between ticks of late, with drawing and idling in it.
    pub fn wall_time_per_tick(&self) -> Duration {
        self.speedometer.time_per_tick()
    }

    /// Simulated time over wall time, of late.
    pub fn speed(&self) -> f64 {
        self.speedometer.speed()
    }
}

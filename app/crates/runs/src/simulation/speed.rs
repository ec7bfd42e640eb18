//! How fast the game has run of late, by the wall clock.

use std::collections::VecDeque;
use std::time::Duration;

use orbstorm_engine::TICKS_PER_SECOND;

const FRAMES: usize = 32;
/// A longer frame counts as this long, so that one stall does not pass for a slow machine.
const STALL: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct Speedometer {
    frames: VecDeque<(Duration, u32)>,
}

impl Speedometer {
    pub fn record(&mut self, elapsed: Duration, ticks: u32) {
        self.frames.truncate(FRAMES - 1);
        self.frames.push_front((elapsed.min(STALL), ticks));
    }

    /// Wall time, with drawing and idling in it.
    pub fn time_per_tick(&self) -> Duration {
        let elapsed: Duration = self.frames.iter().map(|&(elapsed, _)| elapsed).sum();
        let ticks: u32 = self.frames.iter().map(|&(_, ticks)| ticks).sum();
        elapsed / ticks.max(1)
    }

    /// Simulated time over wall time, which is never above 1 for long.
    pub fn speed(&self) -> f64 {
        (Duration::from_secs(1) / TICKS_PER_SECOND).div_duration_f64(self.time_per_tick()).min(1.0)
    }
}

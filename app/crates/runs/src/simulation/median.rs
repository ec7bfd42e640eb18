//! What something has cost of late.

use std::collections::VecDeque;
use std::time::Duration;

/// Enough that a first sample, in which shaders compile, is soon outvoted.
const SAMPLES: usize = 9;

#[derive(Debug, Default)]
pub struct RunningMedian(VecDeque<Duration>);

impl RunningMedian {
    pub fn record(&mut self, sample: Option<Duration>) {
        if let Some(sample) = sample {
            self.0.truncate(SAMPLES - 1);
            self.0.push_front(sample);
        }
    }

    pub fn get(&self) -> Option<Duration> {
        let mut times = Vec::from(self.0.clone());
        times.sort();
        times.get(times.len().saturating_sub(1) / 2).copied()
    }
}

//! What a frame is timed by.

use std::time::Duration;

use anyhow::{Context, Result};
use web_time::Instant;

/// Its first figure is the nanoseconds for which the calling thread has run.
const SCHEDULER: &str = "/proc/thread-self/schedstat";

#[derive(Clone, Copy, Debug)]
pub enum Clock {
    Wall(Instant),
    /// The CPU time of the calling thread. A software driver makes a submission sleep until its own
    /// threads have drawn the last, which wall time would count.
    Thread,
}

impl Clock {
    pub fn wall() -> Self {
        Self::Wall(Instant::now())
    }

    /// Only Linux and Android tell a thread its time in a file.
    pub fn thread_or_wall() -> Self {
        Self::Thread.read().map_or(Self::wall(), |_| Self::Thread)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wall(_) => "Wall time",
            Self::Thread => "CPU time",
        }
    }

    pub fn read(self) -> Result<Duration> {
        if let Self::Wall(start) = self {
            return Ok(start.elapsed());
        }
        // The figure is brought up to date only as the scheduler runs.
        std::thread::yield_now();
        let figures = std::fs::read_to_string(SCHEDULER)?;
        let first = figures.split_whitespace().next().context("the scheduler gives no figures")?;
        Ok(Duration::from_nanos(first.parse()?))
    }
}

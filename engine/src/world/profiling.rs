//! Timing a world's ticks.

use std::time::Duration;

use crate::{Profile, World};

/// Profiling. It never changes a result, and costs nothing while it is off.
impl World {
    /// Starts or stops profiling the ticks that are submitted from now on. Stopping drops the
    /// profiles that have not been read.
    ///
    /// A profiled tick runs each dispatch in a pass of its own, so it is a little slower. GPU times
    /// need a device with `Features::TIMESTAMP_QUERY`, which [`Gpu::open`](crate::Gpu::open) asks for.
    pub fn set_profiling(&mut self, on: bool) {
        self.runner.set_profiling(on);
    }

    /// The oldest unread profile. Each arrives a poll or two after its events, or by the end of
    /// [`finish`](Self::finish), and they queue until they are read.
    pub fn next_profile(&mut self) -> Option<Profile> {
        self.runner.next_profile()
    }

    /// What a recent tick cost the GPU, if a time has come back since the last call. Each call has
    /// the next tick timed, unless one is still on its way. That does not slow it as profiling does.
    pub fn sample_tick_time(&mut self) -> Option<Duration> {
        let submitter = &mut self.runner.submitter;
        match &mut submitter.recorder {
            Some(recorder) => recorder.latest.take(),
            None => submitter.timer.sample(),
        }
    }

    /// Waits for the last ticks' times, which are read only once the ticks are done.
    pub(crate) async fn finish_profiles(&mut self) {
        if let Some(recorder) = &mut self.runner.submitter.recorder {
            recorder.finish().await;
        }
    }
}

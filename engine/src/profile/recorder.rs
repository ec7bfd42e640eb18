//! Times each dispatch of a tick, and matches the times to their ticks.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::{PassTimer, Profile};
use crate::Gpu;

pub(crate) struct Recorder {
    timer: PassTimer,
    /// Whether a pass is timed from the end of the one before. Once llvmpipe has drawn anything, it
    /// takes a pass's first stamp only when the pass is over.
    is_chained: bool,
    /// Ticks that have come back and wait for their times. None is one that had to run again.
    untimed: VecDeque<Option<Profile>>,
    ready: VecDeque<Profile>,
    /// The GPU's time for the last tick, until it is taken.
    pub(crate) latest: Option<Duration>,
}

impl Recorder {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            timer: PassTimer::with_queries(gpu, wgpu::QUERY_SET_MAX_QUERIES),
            is_chained: gpu.is_software(),
            untimed: VecDeque::new(),
            ready: VecDeque::new(),
            latest: None,
        }
    }

    pub(crate) fn begin_tick(&mut self, encoder: &mut wgpu::CommandEncoder, passes: usize) {
        self.timer.open(passes as u32 + u32::from(self.is_chained));
        if self.is_chained {
            self.timed_pass(encoder, "start", |_| {});
        }
    }

    pub(crate) fn timed_pass(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        name: &str,
        record: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        let stamps = self.timer.stamps();
        record(&mut encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(name),
            timestamp_writes: stamps.as_ref().map(|it| it.for_compute()),
        }));
    }

    pub(crate) fn after_submit(&mut self) {
        self.timer.submitted();
    }

    /// Call once for each submit, in order.
    pub(crate) fn came_back(&mut self, profile: Option<Profile>) {
        self.untimed.push_back(profile);
        self.match_times();
    }

    pub(crate) fn next_profile(&mut self) -> Option<Profile> {
        self.match_times();
        self.ready.pop_front()
    }

    /// Waits for the times of the ticks submitted, which must all have come back.
    pub(crate) async fn finish(&mut self) {
        self.timer.finish().await;
    }

    fn match_times(&mut self) {
        while !self.untimed.is_empty()
            && let Some(mut times) = self.timer.next_times()
        {
            if self.is_chained {
                let between = |pair: &[Option<Range<f64>>]| {
                    Some(pair[0].as_ref()?.end..pair[1].as_ref()?.end)
                };
                times = times.windows(2).map(between).collect();
            }
            if let Some(Some(mut profile)) = self.untimed.pop_front() {
                for (stage, time) in profile.stages.iter_mut().zip(times) {
                    stage.time = time;
                }
                self.latest = profile.gpu_time();
                self.ready.push_back(profile);
            }
        }
    }
}

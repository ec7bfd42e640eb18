//! Times passes with wgpu-profiler, and matches the times to their ticks.

use std::collections::VecDeque;
use std::ops::Range;

use wgpu_profiler::{GpuProfiler, GpuProfilerSettings};

use super::Profile;
use crate::Gpu;

pub(crate) struct Recorder {
    timer: GpuProfiler,
    nanoseconds_per_count: f32,
    /// Ticks that have come back and wait for their times. None is one that had to run again.
    untimed: VecDeque<Option<Profile>>,
    ready: VecDeque<Profile>,
}

impl Recorder {
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        // The runner bounds the ticks in flight, and a dropped frame would put the rest out of step.
        let settings = GpuProfilerSettings { max_num_pending_frames: 1024, ..Default::default() };
        Some(Self {
            timer: GpuProfiler::new(gpu.device(), settings).ok()?,
            nanoseconds_per_count: gpu.queue().get_timestamp_period(),
            untimed: VecDeque::new(),
            ready: VecDeque::new(),
        })
    }

    pub(crate) fn timed_pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        name: &str,
        record: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        let query = self.timer.begin_pass_query(name, encoder);
        let timestamp_writes = query.compute_pass_timestamp_writes();
        record(&mut encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(name),
            timestamp_writes,
        }));
        self.timer.end_query(encoder, query);
    }

    pub(crate) fn before_submit(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.timer.resolve_queries(encoder);
    }

    pub(crate) fn after_submit(&mut self) {
        self.timer.end_frame().expect("every query is closed and resolved before the submit");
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

    fn match_times(&mut self) {
        while !self.untimed.is_empty()
            && let Some(passes) = self.timer.process_finished_frame(self.nanoseconds_per_count)
        {
            if let Some(Some(mut profile)) = self.untimed.pop_front() {
                for (stage, pass) in profile.stages.iter_mut().zip(passes) {
                    stage.time = pass.time.filter(is_believable);
                }
                self.ready.push_back(profile);
            }
        }
    }
}

/// Drivers give zeros for queries that they did not run, and some clocks step backwards.
fn is_believable(time: &Range<f64>) -> bool {
    time.start > 0.0 && time.end > time.start && time.end.is_finite()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::StageSpan;

    #[test]
    fn bad_timestamps_are_unavailable_and_never_zero() {
        let span =
            |time: Range<f64>| StageSpan { name: "solve", time: Some(time).filter(is_believable) };
        assert_eq!(span(2.0..2.5).duration().map(|time| time.as_millis()), Some(500));
        for (start, end) in
            [(0.0, 0.0), (0.0, 2.0), (2.0, 0.0), (2.0, 2.0), (2.5, 2.0), (2.0, f64::NAN)]
        {
            let profile =
                Profile { stages: vec![span(1.0..1.5), span(start..end)], ..Default::default() };
            assert_eq!(profile.gpu_time(), None);
            assert_eq!(profile.by_stage(), [("solve", None)]);
        }
    }
}

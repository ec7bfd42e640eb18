//! Times passes on the GPU's own clock.
//!
//! Metal stamps no empty pass, and may resolve a stamp to zero until the pass that writes it has
//! finished (gfx-rs/wgpu#9414). So only passes that do the work are stamped, and their queries are
//! resolved in a later submission, once theirs is known to be done.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_channel::oneshot;
use wgpu::BufferUsages;

use crate::Gpu;
use crate::gpu::buffer_of;

/// Enough for the passes of one picture.
const SAMPLED_PASSES: u32 = 32;

/// Seconds on the GPU's clock for each pass. None where the stamps cannot be believed.
type Times = Vec<Option<Range<f64>>>;

/// Samples what one submission's passes cost the GPU, without waiting for it.
///
/// Call [`sample`](Self::sample) once a frame. Give each pass its [`stamps`](Self::stamps), and
/// call [`submitted`](Self::submitted) after the submit.
#[derive(Debug)]
pub struct PassTimer {
    gpu: Gpu,
    /// A ring, made at the first stamp. Metal allows a device few query sets.
    queries: Option<wgpu::QuerySet>,
    length: u32,
    /// The queries that the submission being encoded has used, and where its room ends.
    open: Option<(Range<u32>, u32)>,
    pending: VecDeque<Submission>,
}

/// Where one pass writes its timestamps.
#[derive(Debug)]
pub struct Stamps {
    queries: wgpu::QuerySet,
    first: u32,
}

#[derive(Debug)]
struct Submission {
    queries: Range<u32>,
    is_done: Arc<AtomicBool>,
    resolved: Option<Resolved>,
}

#[derive(Debug)]
struct Resolved {
    staging: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    receiver: oneshot::Receiver<bool>,
    is_mapped: Option<bool>,
}

impl PassTimer {
    /// On a device without `Features::TIMESTAMP_QUERY` it gives no stamps and no times.
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_queries(gpu, 2 * SAMPLED_PASSES)
    }

    pub(crate) fn with_queries(gpu: &Gpu, length: u32) -> Self {
        let has_timestamps = gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let length = if has_timestamps { length } else { 0 };
        Self { gpu: gpu.clone(), queries: None, length, open: None, pending: VecDeque::new() }
    }

    /// The time from the start of a submission's first pass to the end of its last, if one has come
    /// back since the last call. It has the next submission timed, unless one is still on its way.
    pub fn sample(&mut self) -> Option<Duration> {
        let times = self.next_times();
        if self.length > 0 && self.pending.is_empty() && self.open.is_none() {
            self.open(SAMPLED_PASSES);
        }
        let whole = |a: Range<f64>, b: Range<f64>| a.start.min(b.start)..a.end.max(b.end);
        let time = times?.into_iter().reduce(|a, b| Some(whole(a?, b?)))??;
        Duration::try_from_secs_f64(time.end - time.start).ok()
    }

    /// For the next pass, which must dispatch or draw. None if it is not being timed.
    pub fn stamps(&mut self) -> Option<Stamps> {
        let (used, _) = self.open.as_mut().filter(|(used, end)| used.end < *end)?;
        let queries = self.queries.get_or_insert_with(|| {
            self.gpu.device().create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timer"),
                ty: wgpu::QueryType::Timestamp,
                count: self.length,
            })
        });
        used.end += 2;
        Some(Stamps { queries: queries.clone(), first: used.end - 2 })
    }

    /// The passes that were given stamps have been submitted.
    pub fn submitted(&mut self) {
        let Some((queries, _)) = self.open.take() else { return };
        let is_done = Arc::new(AtomicBool::new(false));
        self.pending.push_back(Submission { queries, is_done: is_done.clone(), resolved: None });
        self.gpu.queue().on_submitted_work_done(move || is_done.store(true, Ordering::Release));
    }

    /// Has the next submission timed. It gets no stamps if the ring has no room for its passes.
    pub(crate) fn open(&mut self, passes: u32) {
        let is_free = |wanted: &Range<u32>| {
            let is_apart = |it: &Range<u32>| it.end <= wanted.start || wanted.end <= it.start;
            wanted.end <= self.length && self.pending.iter().all(|it| is_apart(&it.queries))
        };
        let next = self.pending.back().map_or(0, |last| last.queries.end);
        let room = [next, 0].map(|first| first..first + 2 * passes).into_iter().find(is_free);
        let room = room.unwrap_or_default();
        self.open = Some((room.start..room.start, room.end));
    }

    /// Those of the oldest submission, once they have come back.
    pub(crate) fn next_times(&mut self) -> Option<Times> {
        self.resolve(|submission| submission.is_done.load(Ordering::Acquire));
        let oldest = self.pending.pop_front_if(Submission::has_arrived)?;
        let nanoseconds_each = self.gpu.queue().get_timestamp_period();
        let stamps = oldest.resolved.and_then(|it| it.stamps()).unwrap_or_default();
        Some(stamps.into_iter().map(|pair| seconds(pair, nanoseconds_each)).collect())
    }

    /// Waits until all times have come back. The work that was timed must be done.
    pub(crate) async fn finish(&mut self) {
        self.resolve(|_| true);
        let resolved = self.pending.iter_mut().filter_map(|it| it.resolved.as_mut());
        for resolved in resolved.filter(|it| it.is_mapped.is_none()) {
            let submission_index = Some(resolved.submission.clone());
            let wait = wgpu::PollType::Wait { submission_index, timeout: None };
            let is_alive = self.gpu.device().poll(wait).is_ok();
            resolved.is_mapped = Some(is_alive && (&mut resolved.receiver).await == Ok(true));
        }
    }

    fn resolve(&mut self, is_done: impl Fn(&Submission) -> bool) {
        let Some(set) = &self.queries else { return };
        for submission in &mut self.pending {
            if submission.resolved.is_none()
                && !submission.queries.is_empty()
                && is_done(submission)
            {
                submission.resolved = Some(Resolved::new(&self.gpu, set, &submission.queries));
            }
        }
    }
}

impl Stamps {
    /// For a compute pass's descriptor.
    pub fn for_compute(&self) -> wgpu::ComputePassTimestampWrites<'_> {
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(self.first),
            end_of_pass_write_index: Some(self.first + 1),
        }
    }

    /// For a render pass's descriptor.
    pub fn for_render(&self) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(self.first),
            end_of_pass_write_index: Some(self.first + 1),
        }
    }
}

impl Submission {
    fn has_arrived(&mut self) -> bool {
        let Some(resolved) = &mut self.resolved else { return self.queries.is_empty() };
        if resolved.is_mapped.is_none() {
            resolved.is_mapped = resolved.receiver.try_recv().unwrap_or(Some(false));
        }
        resolved.is_mapped.is_some()
    }
}

impl Resolved {
    fn new(gpu: &Gpu, set: &wgpu::QuerySet, queries: &Range<u32>) -> Self {
        let buffer = |usage| buffer_of::<u64>(gpu.device(), "timestamps", queries.len(), usage);
        let resolved = buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let staging = buffer(BufferUsages::MAP_READ);
        let mut encoder = gpu.encoder("resolve timestamps");
        encoder.resolve_query_set(set, queries.clone(), &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &staging, 0, staging.size());
        let (sender, receiver) = oneshot::channel();
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., |mapped| {
            _ = sender.send(mapped.is_ok());
        });
        let submission = gpu.queue().submit([encoder.finish()]);
        Self { staging, submission, receiver, is_mapped: None }
    }

    fn stamps(&self) -> Option<Vec<[u64; 2]>> {
        let bytes = self.is_mapped?.then(|| self.staging.get_mapped_range(..))?.ok()?;
        Some(bytemuck::pod_collect_to_vec(&bytes))
    }
}

/// Drivers give zeros or all ones for queries that they did not run, and some clocks step back.
fn seconds([start, end]: [u64; 2], nanoseconds_each: f32) -> Option<Range<f64>> {
    let seconds = |stamp: u64| stamp as f64 * f64::from(nanoseconds_each) * 1e-9;
    let time = seconds(start)..seconds(end);
    (time.start > 0.0 && time.end > time.start && time.end.is_finite() && end < u64::MAX)
        .then_some(time)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Profile, StageSpan};

    #[test]
    fn bad_timestamps_are_unavailable_and_never_zero() {
        let span =
            |stamps, period| StageSpan { name: "solve", time: seconds(stamps, period), bytes: 0 };
        let good = || span([1000, 251_000], 2.0);
        assert_eq!(good().duration().map(|time| (time.as_secs_f64() * 1e6).round()), Some(500.0));
        let bad = [[0, 0], [0, 300], [300, 0], [300, 300], [300, 100], [300, u64::MAX]];
        for bad in bad.map(|it| span(it, 2.0)).into_iter().chain([span([1, 2], f32::NAN)]) {
            let profile = Profile { stages: vec![good(), bad], ..Default::default() };
            assert_eq!(profile.gpu_time(), None);
            assert_eq!(profile.by_stage(), [("solve", None)]);
        }
    }

    #[test]
    fn queries_are_resolved_only_after_their_submission_is_known_to_be_done() {
        let gpu = crate::tests::gpu();
        let wait = || gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let (mut timer, mut encoder) = (PassTimer::new(gpu), gpu.encoder("test"));
        assert!(timer.stamps().is_none() && timer.sample().is_none());
        let stamps = timer.stamps().unwrap();
        let timestamp_writes = Some(stamps.for_compute());
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
        gpu.queue().submit([encoder.finish()]);
        timer.submitted();
        wait();

        // As on a GPU that is still at work.
        assert!(timer.pending[0].is_done.swap(false, Ordering::AcqRel));
        assert!(timer.sample().is_none() && timer.pending[0].resolved.is_none());
        assert!(timer.stamps().is_none(), "one sample at a time");
        timer.pending[0].is_done.store(true, Ordering::Release);
        let times = timer.next_times().or_else(|| {
            wait();
            timer.next_times()
        });
        assert_eq!(times.map(|passes| passes.len()), Some(1));
    }
}

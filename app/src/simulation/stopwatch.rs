//! Times work on the GPU's own clock, without waiting for the answer.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use orbstorm_engine::{Gpu, wgpu};

/// The time given is the median of this many, so that a first tick that compiles shaders is ignored.
const SAMPLES: usize = 9;
const BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub struct Stopwatch {
    /// None on a GPU without timestamps.
    clock: Option<Clock>,
    /// The ticks being timed, and whether their timestamps could be read, once that is known.
    running: Option<(u32, Arc<OnceLock<bool>>)>,
    samples: VecDeque<Option<Duration>>,
}

struct Clock {
    gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl Stopwatch {
    pub fn new(gpu: &Gpu) -> Self {
        let has_timestamps = gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY);
        Self {
            clock: has_timestamps.then(|| Clock::new(gpu)),
            running: None,
            samples: VecDeque::new(),
        }
    }

    /// Runs `submit`, which submits `ticks` ticks, and times them unless it is busy with others.
    pub fn time(&mut self, ticks: u32, submit: impl FnOnce()) {
        let Some(clock) = self.clock.as_ref().filter(|_| ticks > 0 && self.running.is_none())
        else {
            return submit();
        };
        clock.gpu.queue().submit([clock.stamp(0).finish()]);
        submit();
        let mut encoder = clock.stamp(1);
        encoder.resolve_query_set(&clock.queries, 0..2, &clock.resolved, 0);
        encoder.copy_buffer_to_buffer(&clock.resolved, 0, &clock.readable, 0, BYTES);
        let mapped = Arc::new(OnceLock::new());
        self.running = Some((ticks, mapped.clone()));
        encoder.map_buffer_on_submit(&clock.readable, wgpu::MapMode::Read, .., move |outcome| {
            mapped.get_or_init(|| outcome.is_ok());
        });
        clock.gpu.queue().submit([encoder.finish()]);
    }

    /// Takes in a time that has come back.
    pub fn collect(&mut self) {
        if let Some(clock) = &self.clock
            && let Some((ticks, mapped)) =
                self.running.take_if(|(_, mapped)| mapped.get().is_some())
        {
            let span = (mapped.get() == Some(&true)).then(|| clock.read()).flatten();
            self.samples.truncate(SAMPLES - 1);
            self.samples.push_front(span.map(|span| span / ticks));
        }
    }

    /// For one tick.
    pub fn median(&self) -> Option<Duration> {
        let mut times: Vec<_> = self.samples.iter().flatten().copied().collect();
        times.sort();
        times.get(times.len().saturating_sub(1) / 2).copied()
    }
}

impl Clock {
    fn new(gpu: &Gpu) -> Self {
        use wgpu::BufferUsages as Usages;

        let (device, label) = (gpu.device(), Some("stopwatch"));
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        Self {
            gpu: gpu.clone(),
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: buffer(Usages::QUERY_RESOLVE | Usages::COPY_SRC),
            readable: buffer(Usages::MAP_READ | Usages::COPY_DST),
        }
    }

    /// An empty pass, since the ends of a pass are the only place that every backend can stamp.
    fn stamp(&self, index: u32) -> wgpu::CommandEncoder {
        let label = Some("stopwatch");
        let mut encoder =
            self.gpu.device().create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes });
        encoder
    }

    fn read(&self) -> Option<Duration> {
        let stamps =
            self.readable.get_mapped_range(..).map(|bytes| bytemuck::pod_read_unaligned(&bytes));
        self.readable.unmap();
        span(stamps.ok()?, self.gpu.queue().get_timestamp_period())
    }
}

/// Some drivers give stamps that are zero or in the wrong order.
fn span([start, end]: [u64; 2], nanoseconds_each: f32) -> Option<Duration> {
    let nanoseconds = end.checked_sub(start)? as f64 * f64::from(nanoseconds_each);
    (start > 0 && nanoseconds >= 1.0).then(|| Duration::from_nanos(nanoseconds as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_that_are_zero_equal_or_reversed_give_no_time() {
        assert_eq!(span([100, 300], 2.0), Some(Duration::from_nanos(400)));
        for stamps in [[0, 0], [0, 300], [300, 300], [300, 100]] {
            assert_eq!(span(stamps, 2.0), None, "{stamps:?}");
        }
    }
}

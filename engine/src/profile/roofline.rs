//! What an adapter charges for memory traffic and for a dispatch, which bound every stage.

use std::time::Duration;

use orbstorm_shaders::PROFILE_ROOFLINE;
use orbstorm_shaders::layout::{FOLD, WORKGROUP};
use serde::Serialize;
use web_time::Instant;

use super::PassTimer;
use crate::gpu::{buffer_of, read};
use crate::{Error, Gpu};

/// What one thread copies.
type Words = [u32; 4];
/// Of each buffer, in rows of workgroups: 64 MiB, so that the two outgrow a GPU's caches.
const ROWS: u32 = 32;
const THREADS: u32 = ROWS * FOLD * WORKGROUP;
/// Enough for a software driver to wake all its threads, as it does for a stage.
const IDLE_WORKGROUPS: u32 = 32;
/// A burst of dispatches grows until it takes this long, far above a browser's rounding of times.
const BURST: Duration = Duration::from_millis(10);
const LONGEST_BURST: u32 = 4096;
/// Enough for an idle GPU to raise its clocks.
const SAMPLES: u32 = 12;

/// An adapter's copy bandwidth and its cost of a dispatch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Roofline {
    /// Bytes read and bytes written, in 10⁹ a second, by a shader that only copies.
    pub copy_gb_per_s: f64,
    /// Microseconds for a dispatch that does nothing but wait for the one before.
    pub dispatch_us: f64,
}

impl Roofline {
    /// From figures that are known already.
    pub fn new(copy_gb_per_s: f64, dispatch_us: f64) -> Self {
        Self { copy_gb_per_s, dispatch_us }
    }

    /// Takes 128 MiB for a fraction of a second. Other work only slows a burst, so each figure is
    /// the best of several.
    pub async fn measure(gpu: &Gpu) -> Result<Self, Error> {
        gpu.check_limits()?;
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let buffer = |label| buffer_of::<Words>(gpu.device(), label, THREADS as usize, usage);
        let buffers = gpu
            .catching(wgpu::ErrorFilter::OutOfMemory, || ["copied", "original"].map(buffer))
            .map_err(|_| Error::Device("there is no memory left to measure a copy".to_owned()))?;
        let module = gpu.shader_module(&PROFILE_ROOFLINE);
        let kernel = |entry, workgroups| Kernel::new(gpu, &module, entry, &buffers, workgroups);
        let copy = kernel("copy_words", [FOLD, ROWS]).best_seconds().await?;
        let idle = kernel("do_nothing", [IDLE_WORKGROUPS, 1]).best_seconds().await?;
        Ok(Self::new(2.0 * buffers[0].size() as f64 / copy / 1e9, idle * 1e6))
    }

    /// The least time in which `bytes` can move.
    pub fn memory_ms(&self, bytes: f64) -> f64 {
        bytes / self.copy_gb_per_s / 1e6
    }

    /// What so many dispatches cost before they do anything.
    pub fn dispatch_ms(&self, dispatches: f64) -> f64 {
        dispatches * self.dispatch_us / 1e3
    }

    /// The time of work that computes nothing, and whose bytes all miss the caches.
    pub fn floor_ms(&self, bytes: f64, dispatches: f64) -> f64 {
        self.memory_ms(bytes) + self.dispatch_ms(dispatches)
    }
}

struct Kernel<'a> {
    gpu: &'a Gpu,
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    written: &'a wgpu::Buffer,
    workgroups: [u32; 2],
    timer: PassTimer,
}

impl<'a> Kernel<'a> {
    fn new(
        gpu: &'a Gpu,
        module: &wgpu::ShaderModule,
        entry: &str,
        buffers: &'a [wgpu::Buffer; 2],
        workgroups: [u32; 2],
    ) -> Self {
        let pipeline = gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: None,
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: gpu.pipeline_cache(),
        });
        let entries = [0, 1].map(|binding| wgpu::BindGroupEntry {
            binding,
            resource: buffers[binding as usize].as_entire_binding(),
        });
        let bindings = gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(entry),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        let (written, timer) = (&buffers[0], PassTimer::new(gpu));
        Self { gpu, pipeline, bindings, written, workgroups, timer }
    }

    /// For one dispatch.
    async fn best_seconds(mut self) -> Result<f64, Error> {
        // The first compiles the shader on some drivers, and has the buffers cleared.
        self.burst(1).await?;
        let mut dispatches = 1;
        let mut best = self.burst(dispatches).await?;
        while best < BURST && dispatches < LONGEST_BURST {
            dispatches *= 4;
            best = self.burst(dispatches).await?;
        }
        for _ in 1..SAMPLES {
            best = best.min(self.burst(dispatches).await?);
        }
        Ok(best.as_secs_f64() / f64::from(dispatches))
    }

    /// On the GPU's clock if it has one, which leaves out the host and other submissions.
    async fn burst(&mut self, dispatches: u32) -> Result<Duration, Error> {
        self.timer.sample();
        let (stamps, mut encoder) = (self.timer.stamps(), self.gpu.encoder("roofline"));
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("roofline"),
            timestamp_writes: stamps.as_ref().map(|it| it.for_compute()),
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        for _ in 0..dispatches {
            pass.dispatch_workgroups(self.workgroups[0], self.workgroups[1], 1);
        }
        drop(pass);
        let commands = encoder.finish();
        let start = Instant::now();
        self.gpu.queue().submit([commands]);
        self.timer.submitted();
        read::<u32>(self.gpu, self.written, 1).await?;
        let wall_time = start.elapsed();
        self.timer.finish().await;
        Ok(self.timer.sample().unwrap_or(wall_time))
    }
}

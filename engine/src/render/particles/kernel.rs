//! The particles' two compute stages.

use orbstorm_shaders::layout::WORKGROUP;
use orbstorm_shaders::{PARTICLES_EMIT, PARTICLES_UPDATE, Shader};

use crate::Gpu;
use crate::gpu::{Compiled, Slot};
use crate::render::resources::bind;

/// A device compiles them once, since a game makes new particles for each run.
#[derive(Debug)]
struct ParticlePipelines {
    emit: wgpu::ComputePipeline,
    update: wgpu::ComputePipeline,
}

impl Compiled for ParticlePipelines {}

impl ParticlePipelines {
    fn of(gpu: &Gpu) -> &Self {
        gpu.compiled(Slot::Particles, Self::new)
    }

    fn new(gpu: &Gpu) -> Self {
        let [emit, update] = [&PARTICLES_EMIT, &PARTICLES_UPDATE].map(|shader: &'static Shader| {
            gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(shader.name),
                layout: None,
                module: &gpu.shader_module(shader),
                entry_point: None,
                compilation_options: Default::default(),
                cache: gpu.pipeline_cache(),
            })
        });
        Self { emit, update }
    }
}

/// A stage, bound to its buffers.
pub(super) struct Kernel {
    name: &'static str,
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
}

impl Kernel {
    pub(super) fn emit(gpu: &Gpu, buffers: [&wgpu::Buffer; 3]) -> Self {
        Self::new(gpu, PARTICLES_EMIT.name, &ParticlePipelines::of(gpu).emit, buffers)
    }

    pub(super) fn update(gpu: &Gpu, buffers: [&wgpu::Buffer; 2]) -> Self {
        Self::new(gpu, PARTICLES_UPDATE.name, &ParticlePipelines::of(gpu).update, buffers)
    }

    fn new<const N: usize>(
        gpu: &Gpu,
        name: &'static str,
        pipeline: &wgpu::ComputePipeline,
        buffers: [&wgpu::Buffer; N],
    ) -> Self {
        let resources = buffers.map(wgpu::Buffer::as_entire_binding);
        let bindings = bind(gpu.device(), name, &pipeline.get_bind_group_layout(0), resources);
        Self { name, pipeline: pipeline.clone(), bindings }
    }

    pub(super) fn submit(&self, gpu: &Gpu, threads: u32) {
        let (label, mut encoder) = (Some(self.name), gpu.encoder(self.name));
        let mut pass = encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes: None });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(threads.div_ceil(WORKGROUP), 1, 1);
        drop(pass);
        gpu.queue().submit([encoder.finish()]);
    }
}

//! Copies a picture through a shader.

use super::layer::{Layer, begin_pass};
use super::resources::{bind, smooth_sampler};
use crate::Gpu;

/// Stretches one texture over another.
pub(super) struct Copier {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Copier {
    pub fn new(gpu: &Gpu, fragment: &str, format: wgpu::TextureFormat) -> Self {
        let layer = Layer::of(&orbstorm_shaders::DRAW_COPY).shaded_by(fragment);
        let sampler = smooth_sampler(gpu.device(), wgpu::MipmapFilterMode::Nearest);
        Self { pipeline: layer.build(gpu, None, format), sampler }
    }

    pub fn copy(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        from: &wgpu::TextureView,
        to: &wgpu::TextureView,
    ) {
        let resources = [
            wgpu::BindingResource::TextureView(from),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        let mut pass = begin_pass(encoder, "copy", to);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &bind(device, "copy", &self.pipeline.get_bind_group_layout(0), resources),
            &[],
        );
        pass.draw(0..4, 0..1);
    }
}

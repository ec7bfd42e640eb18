//! The pipeline and pass boilerplate that every layer shares.

use orbstorm_shaders::Shader;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use crate::{Gpu, Stamps};

/// Light: it brightens what lies under it, towards white, and the order does not matter.
pub(super) const SCREEN: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::One,
        dst_factor: BlendFactor::OneMinusSrc,
        operation: BlendOperation::Add,
    },
    alpha: BlendComponent::OVER,
};
pub(super) const OVER: BlendState = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
/// Each channel keeps its highest value, so the order does not matter.
pub(super) const BRIGHTEST: BlendState = BlendState { color: HIGHEST, alpha: HIGHEST };
const HIGHEST: BlendComponent = BlendComponent {
    src_factor: BlendFactor::One,
    dst_factor: BlendFactor::One,
    operation: BlendOperation::Max,
};

/// One draw call's pipeline.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub shader: &'static Shader,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub instances: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: wgpu::PrimitiveTopology,
    pub blend: Option<BlendState>,
}

impl<'a> Layer<'a> {
    /// Opaque quads, as strips of four vertices, placed by `place` and coloured by `shade`.
    pub fn of(shader: &'static Shader) -> Self {
        let topology = wgpu::PrimitiveTopology::TriangleStrip;
        Self { shader, vertex: "place", fragment: "shade", instances: &[], topology, blend: None }
    }

    pub fn placed_by(self, vertex: &'a str) -> Self {
        Self { vertex, ..self }
    }

    pub fn shaded_by(self, fragment: &'a str) -> Self {
        Self { fragment, ..self }
    }

    pub fn blended(self, blend: BlendState) -> Self {
        Self { blend: Some(blend), ..self }
    }

    pub fn instances(self, instances: &'a [Option<wgpu::VertexBufferLayout<'a>>]) -> Self {
        Self { instances, ..self }
    }

    /// With no `layout`, it has the one that its shader implies.
    pub fn build(
        self,
        gpu: &Gpu,
        layout: Option<&wgpu::PipelineLayout>,
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        let label = Some(self.shader.name);
        let module = &gpu.shader_module(self.shader);
        gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: self.instances,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: self.blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: gpu.pipeline_cache(),
        })
    }
}

/// A pass that replaces all of `target`.
pub(super) fn begin_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'e> {
    pass(encoder, label, target, wgpu::LoadOp::default(), None)
}

/// A pass that draws over what `target` holds.
pub(super) fn resume_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'e> {
    pass(encoder, label, target, wgpu::LoadOp::Load, None)
}

pub(super) fn pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    stamps: Option<Stamps>,
) -> wgpu::RenderPass<'e> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        timestamp_writes: stamps.as_ref().map(Stamps::for_render),
        ..Default::default()
    })
}

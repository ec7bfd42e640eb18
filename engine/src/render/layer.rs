//! The pipeline and pass boilerplate that every layer shares.

use orbstorm_shaders::Shader;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use crate::Gpu;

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

/// One draw call's pipeline. Its shader places vertices in `place`.
pub(super) struct Layer<'a> {
    pub shader: &'static Shader,
    pub fragment: &'a str,
    pub instances: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: wgpu::PrimitiveTopology,
    pub blend: Option<BlendState>,
}

impl<'a> Layer<'a> {
    /// Opaque quads, as strips of four vertices, coloured by `shade`.
    pub fn of(shader: &'static Shader) -> Self {
        let topology = wgpu::PrimitiveTopology::TriangleStrip;
        Self { shader, fragment: "shade", instances: &[], topology, blend: None }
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
                entry_point: Some("place"),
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
            cache: None,
        })
    }
}

/// Vertex attributes from the fields of a struct: `location => field: Format`.
macro_rules! attributes {
    ($struct:ty: $($location:literal => $field:ident: $format:ident),* $(,)?) => {
        wgpu::VertexBufferLayout {
            array_stride: size_of::<$struct>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &[$(wgpu::VertexAttribute {
                format: wgpu::VertexFormat::$format,
                offset: std::mem::offset_of!($struct, $field) as u64,
                shader_location: $location,
            }),*],
        }
    };
}
pub(super) use attributes;

/// A pass that replaces all of `target`.
pub(super) fn begin_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'e> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        })],
        ..Default::default()
    })
}

/// Binds `resources` in order, from 0.
pub(crate) fn bind<const N: usize>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}

/// A buffer of `count` `T`s that the queue can write to.
pub(crate) fn buffer_of<T>(
    device: &wgpu::Device,
    label: &str,
    count: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size_of::<T>() as u64 * count as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// A texture to draw to and then to sample or copy.
pub(super) fn canvas(
    device: &wgpu::Device,
    label: &str,
    size: glam::UVec2,
    format: wgpu::TextureFormat,
    mip_level_count: u32,
) -> wgpu::Texture {
    use wgpu::TextureUsages as Usages;
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    })
}

/// Stretches one texture over another.
pub(super) struct Copier {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Copier {
    pub fn new(gpu: &Gpu, fragment: &str, format: wgpu::TextureFormat) -> Self {
        let layer = Layer { fragment, ..Layer::of(&orbstorm_shaders::DRAW_COPY) };
        Self { pipeline: layer.build(gpu, None, format), sampler: smooth_sampler(gpu.device()) }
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

pub(super) fn smooth_sampler(device: &wgpu::Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("smooth"),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

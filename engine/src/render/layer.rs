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
    pass(encoder, label, target, wgpu::LoadOp::default())
}

/// A pass that draws over what `target` holds.
pub(super) fn resume_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'e> {
    pass(encoder, label, target, wgpu::LoadOp::Load)
}

fn pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}

/// Bindings of these types in order, from 0, for the vertex and fragment stages.
pub(super) fn layout_of(
    device: &wgpu::Device,
    label: &str,
    types: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

pub(super) fn texture_and_sampler() -> [wgpu::BindingType; 2] {
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    [texture, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]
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

/// Instances that the CPU lists afresh for each picture, in a buffer that grows to hold them.
pub(super) struct List<T> {
    items: Vec<T>,
    buffer: Option<wgpu::Buffer>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), buffer: None }
    }
}

impl<T: bytemuck::Pod> List<T> {
    pub fn fill(&mut self, gpu: &Gpu, items: impl IntoIterator<Item = T>) {
        self.items.clear();
        self.items.extend(items);
        let bytes: &[u8] = bytemuck::cast_slice(&self.items);
        if !bytes.is_empty() {
            self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
            let (room, usage) = (self.items.capacity(), wgpu::BufferUsages::VERTEX);
            let create = || buffer_of::<T>(gpu.device(), "instances", room, usage);
            gpu.queue().write_buffer(self.buffer.get_or_insert_with(create), 0, bytes);
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        vertices: std::ops::Range<u32>,
    ) {
        if let Some(buffer) = self.buffer.as_ref().filter(|_| !self.items.is_empty()) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(vertices, 0..self.items.len() as u32);
        }
    }
}

/// A texture to fill and then to sample or copy.
pub(crate) fn canvas(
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
        usage: Usages::RENDER_ATTACHMENT
            | Usages::TEXTURE_BINDING
            | Usages::COPY_SRC
            | Usages::COPY_DST,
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

pub(super) fn smooth_sampler(
    device: &wgpu::Device,
    mipmap_filter: wgpu::MipmapFilterMode,
) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("smooth"),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter,
        ..Default::default()
    })
}

//! Draws a world, straight from the engine's buffers.
//!
//! Layers blend sRGB-encoded colours. A target that would blend linear light instead is given a
//! decoded copy of the finished picture, so every format shows the same one.

mod atlas;
mod camera;
mod forces;
mod instances;
mod layer;
mod looks;
mod mood;
mod overlay;
mod picture;
mod props;
mod shot;

use std::sync::{Mutex, PoisonError};

use glam::{DVec2, UVec2};
use orbstorm_shaders as shaders;
use orbstorm_shaders::layout::{
    KindLook, MAX_FORCES, MAX_KINDS, POSITION_BITS, Particle, Pose, View,
};
use wgpu::{BufferUsages, RenderPipeline, TextureFormat};

use crate::Gpu;
use forces::ForceLook;
use layer::{Copier, Layer, OVER, SCREEN, attributes, begin_pass, canvas};
use overlay::Surveyor;

pub use camera::Camera;
pub use instances::BodyInstances;
pub(crate) use layer::{bind, buffer_of};
pub use mood::{Mood, Quality};
pub use overlay::Overlay;
pub use props::Prop;
pub use shot::Shot;

const QUAD: std::ops::Range<u32> = 0..4;
const STARS: u32 = 900;
/// While no body has a larger radius, in pixels, none has a halo.
const HALO_RADIUS: f64 = 1.5;

const POSES: wgpu::VertexBufferLayout = attributes!(Pose:
    0 => ends: Sint32x4,
    1 => ends_before: Sint32x4,
    2 => radius: Sint32,
    3 => belt: Sint32,
    4 => look: Uint32,
    5 => since_struck: Uint32,
);
const PARTICLES: wgpu::VertexBufferLayout = attributes!(Particle:
    0 => position: Sint32x2,
    1 => velocity: Float32x2,
    2 => left: Float32,
    3 => size: Float32,
    4 => paint: Uint8x4,
);

/// Draws any world on its [`Gpu`] to targets of one format.
pub struct Renderer {
    gpu: Gpu,
    /// The format that the layers draw in: the target's, if it holds encoded colours.
    format: TextureFormat,
    layout: wgpu::PipelineLayout,
    layers: Layers,
    surveyor: Mutex<Option<Surveyor>>,
    view: wgpu::Buffer,
    looks: wgpu::Buffer,
    forces: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// For a target of linear light: the last step, and the picture that it starts from.
    decoder: Option<Copier>,
    encoded: Option<wgpu::TextureView>,
}

/// From back to front.
struct Layers {
    sky: RenderPipeline,
    stars: RenderPipeline,
    halos: RenderPipeline,
    obstacles: RenderPipeline,
    bodies: RenderPipeline,
    forces: RenderPipeline,
    sparks: RenderPipeline,
}

impl Renderer {
    /// Compiles the layers and paints the bodies' surfaces, so keep it from frame to frame.
    ///
    /// `format` is that of the views to be drawn to. An sRGB or float format costs one more pass.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        use TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};

        let device = gpu.device();
        let direct = matches!(format, Rgba8Unorm | Bgra8Unorm);
        let last_step = if format == Rgb10a2Unorm { "shade" } else { "decode_srgb" };
        let decoder = (!direct).then(|| Copier::new(gpu, last_step, format));
        let format = if direct { format } else { Rgba8Unorm };

        let view = buffer_of::<View>(device, "view", 1, BufferUsages::UNIFORM);
        let looks =
            buffer_of::<KindLook>(device, "looks", MAX_KINDS as usize, BufferUsages::UNIFORM);
        let forces = buffer_of::<ForceLook>(
            device,
            "force looks",
            MAX_FORCES as usize,
            BufferUsages::VERTEX,
        );
        let layout = bindings_layout(device);
        let (atlas, sampler) = (atlas::paint(gpu), layer::smooth_sampler(device));
        let resources = [
            view.as_entire_binding(),
            looks.as_entire_binding(),
            wgpu::BindingResource::TextureView(&atlas),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let bindings = bind(device, "draw", &layout, resources);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("draw"),
            bind_group_layouts: &[Some(&layout)],
            immediate_size: 0,
        });
        Self {
            gpu: gpu.clone(),
            format,
            layers: Layers::new(gpu, &layout, format),
            layout,
            surveyor: Mutex::default(),
            view,
            looks,
            forces,
            bindings,
            decoder,
            encoded: None,
        }
    }

    /// Fills `target` with `shot`. It submits, and never blocks.
    pub fn draw(&mut self, target: &wgpu::TextureView, shot: &Shot) {
        let mut encoder = self.gpu.encoder("draw");
        if let Some(decoder) = &self.decoder {
            let device = self.gpu.device();
            let size = UVec2::new(target.texture().width(), target.texture().height());
            let fits = |view: &wgpu::TextureView| {
                (view.texture().width(), view.texture().height()) == size.into()
            };
            let encoded = self.encoded.take().filter(fits).unwrap_or_else(|| {
                canvas(device, "encoded picture", size, self.format, 1)
                    .create_view(&Default::default())
            });
            self.record(&mut encoder, &encoded, shot);
            decoder.copy(device, &mut encoder, &encoded, target);
            self.encoded = Some(encoded);
        } else {
            self.record(&mut encoder, target, shot);
        }
        self.gpu.queue().submit([encoder.finish()]);
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView, shot: &Shot) {
        let (world, scene, layers) = (shot.world, shot.world.scene(), &self.layers);
        let looks: Vec<_> = looks::looks(scene).collect();
        let forces: Vec<_> =
            world.forces().filter_map(|(_, force)| forces::look(force, scene)).collect();
        let queue = self.gpu.queue();
        queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&shot.view()));
        queue.write_buffer(&self.looks, 0, bytemuck::cast_slice(&looks));
        queue.write_buffer(&self.forces, 0, bytemuck::cast_slice(&forces));

        let mut surveyor = self.surveyor.lock().unwrap_or_else(PoisonError::into_inner);
        if shot.overlay.is_some() {
            surveyor.get_or_insert_with(|| Surveyor::new(&self.gpu, &self.layout, self.format));
        }
        if let Some(surveyor) = &mut *surveyor {
            surveyor.survey(&self.gpu, encoder, shot);
        }

        let mut pass = begin_pass(encoder, "draw", target);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_pipeline(&layers.sky);
        pass.draw(QUAD, 0..1);
        pass.set_pipeline(&layers.stars);
        pass.draw(QUAD, 0..STARS);
        if scene.kinds.values().any(|kind| kind.radius * shot.camera.zoom > HALO_RADIUS) {
            pass.set_pipeline(&layers.halos);
            world.instances().draw(&mut pass, 0, QUAD);
        }
        let obstacles = world.pose_count();
        if obstacles > 0 {
            pass.set_pipeline(&layers.obstacles);
            pass.set_vertex_buffer(0, world.pose_buffer().slice(..));
            pass.draw(QUAD, 0..obstacles);
        }
        pass.set_pipeline(&layers.bodies);
        world.instances().draw(&mut pass, 0, QUAD);
        if !forces.is_empty() {
            pass.set_pipeline(&layers.forces);
            pass.set_vertex_buffer(0, self.forces.slice(..));
            pass.draw(0..forces::VERTICES, 0..forces.len() as u32);
        }
        if let Some((buffer, runs)) = shot.particles.map(crate::Particles::instances) {
            pass.set_pipeline(&layers.sparks);
            pass.set_vertex_buffer(0, buffer.slice(..));
            runs.into_iter().filter(|run| !run.is_empty()).for_each(|run| pass.draw(QUAD, run));
        }
        if let Some(surveyor) = &*surveyor {
            surveyor.draw(&mut pass);
        }
    }
}

impl Layers {
    fn new(gpu: &Gpu, layout: &wgpu::PipelineLayout, format: TextureFormat) -> Self {
        let build = |layer: Layer| layer.build(gpu, Some(layout), format);
        let bodies = [Some(BodyInstances::LAYOUT)];
        let lists = Layer {
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..Layer::of(&shaders::DRAW_FORCES)
        };
        Self {
            sky: build(Layer::of(&shaders::DRAW_SKY)),
            stars: build(Layer::of(&shaders::DRAW_STARS).blended(SCREEN)),
            halos: build(Layer::of(&shaders::DRAW_HALOS).instances(&bodies).blended(SCREEN)),
            obstacles: build(
                Layer::of(&shaders::DRAW_OBSTACLES).instances(&[Some(POSES)]).blended(OVER),
            ),
            bodies: build(Layer::of(&shaders::DRAW_BODIES).instances(&bodies).blended(OVER)),
            forces: build(lists.instances(&[Some(forces::LAYOUT)]).blended(OVER)),
            sparks: build(
                Layer::of(&shaders::DRAW_SPARKS).instances(&[Some(PARTICLES)]).blended(SCREEN),
            ),
        }
    }
}

/// The view, the looks, the atlas and its sampler.
fn bindings_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip([uniform, uniform, texture, sampler])
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("draw"),
        entries: &entries,
    })
}

/// A point as the shaders hold a position. One out of range goes to the nearest that is not.
pub(crate) fn fixed_point(point: DVec2) -> [i32; 2] {
    (point * f64::from(1 << POSITION_BITS)).round().as_ivec2().into()
}

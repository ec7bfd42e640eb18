//! Draws a world, straight from the engine's buffers.
//!
//! Layers blend sRGB-encoded colours. A target that would blend linear light instead is given a
//! decoded copy of the finished picture, so every format shows the same one.

mod atlas;
mod bloom;
mod camera;
mod copier;
mod cull;
mod forces;
mod frame;
mod heat;
mod kernels;
mod layer;
mod layers;
mod list;
mod looks;
mod mood;
mod overlay;
#[cfg(feature = "particles")]
mod particles;
mod picture;
mod props;
mod resources;
mod shot;
mod source;
mod theme;
mod zones;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use glam::DVec2;
use orbstorm_shaders::layout::{KindLook, MAX_KINDS, POSITION_BITS, View};
use wgpu::{BufferUsages, MipmapFilterMode, TextureFormat};

use crate::gpu::buffer_of;
use crate::{Gpu, PassTimer, Stamps};
use copier::Copier;
use frame::Kept;
use layers::Layers;
use resources::{layout_of, smooth_sampler, texture_and_sampler};
use source::{Source, Sources, size_of_view};

pub use camera::Camera;
pub use heat::Heat;
pub use mood::{Mood, Quality, Shock};
pub use overlay::Overlay;
#[cfg(feature = "particles")]
pub use particles::{Effect, Particles};
pub use picture::TextureReadback;
pub use props::Prop;
pub(crate) use resources::{bind, canvas};
pub use shot::Shot;

const QUAD: std::ops::Range<u32> = 0..4;

/// Draws any world on its [`Gpu`] to targets of one format.
pub struct Renderer {
    gpu: Gpu,
    /// The format that the layers draw in: the target's, if it holds encoded colours.
    format: TextureFormat,
    layout: wgpu::PipelineLayout,
    layers: Layers,
    view: wgpu::Buffer,
    looks: wgpu::Buffer,
    /// The view, the looks and the atlas.
    bindings: wgpu::BindGroup,
    /// The same, but a sample reads one level of the atlas and not two.
    quick_bindings: wgpu::BindGroup,
    sources: Sources,
    gas: Source,
    kept: Mutex<Kept>,
    timer: Mutex<PassTimer>,
    /// For a target of linear light: the last step, and the picture that it starts from.
    decoder: Option<Copier>,
    encoded: Option<wgpu::TextureView>,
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
        let layout = bindings_layout(device);
        let atlas = atlas::paint(gpu);
        let [bindings, quick_bindings] =
            [MipmapFilterMode::Linear, MipmapFilterMode::Nearest].map(|between_levels| {
                let sampler = smooth_sampler(device, between_levels);
                let resources = [
                    view.as_entire_binding(),
                    looks.as_entire_binding(),
                    wgpu::BindingResource::TextureView(&atlas),
                    wgpu::BindingResource::Sampler(&sampler),
                ];
                bind(device, "draw", &layout, resources)
            });
        let sources = Sources::new(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("draw"),
            bind_group_layouts: &[Some(&layout), Some(&sources.layout)],
            immediate_size: 0,
        });
        Self {
            gpu: gpu.clone(),
            format,
            layers: Layers::new(gpu, &layout, format),
            layout,
            view,
            looks,
            bindings,
            quick_bindings,
            gas: atlas::paint_gas(gpu, &sources),
            sources,
            kept: Mutex::default(),
            timer: PassTimer::new(gpu).into(),
            decoder,
            encoded: None,
        }
    }

    /// Fills `target` with `shot`. It submits, and never blocks.
    pub fn draw(&mut self, target: &wgpu::TextureView, shot: &Shot) {
        let mut encoder = self.gpu.encoder("draw");
        if let Some(decoder) = &self.decoder {
            let device = self.gpu.device();
            let size = size_of_view(target);
            let fits = |view: &wgpu::TextureView| size_of_view(view) == size;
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
        self.submit(encoder);
    }

    /// What a recent picture cost the GPU, if a time has come back since the last call. Each call
    /// has the next picture timed, unless one is still on its way.
    pub fn sample_time(&mut self) -> Option<Duration> {
        self.timer().sample()
    }

    fn submit(&self, encoder: wgpu::CommandEncoder) {
        self.gpu.queue().submit([encoder.finish()]);
        self.timer().submitted();
    }

    fn stamps(&self) -> Option<Stamps> {
        self.timer().stamps()
    }

    fn timer(&self) -> MutexGuard<'_, PassTimer> {
        self.timer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The view, the looks, the atlas and its sampler.
fn bindings_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let [texture, sampler] = texture_and_sampler();
    layout_of(device, "draw", &[uniform, uniform, texture, sampler])
}

/// A point as the shaders hold a position. One out of range goes to the nearest that is not.
fn fixed_point(point: DVec2) -> [i32; 2] {
    (point * f64::from(1 << POSITION_BITS)).round().as_ivec2().into()
}

//! Every pipeline that a picture is drawn with.

use orbstorm_shaders as shaders;
use orbstorm_shaders::layout::{Link, Pose};
use wgpu::{RenderPipeline, TextureFormat};

use super::bloom::GLOW_FORMAT;
use super::layer::{Layer, OVER, SCREEN};
use super::{forces, heat, props, zones};
use crate::BodyInstances;
use crate::Gpu;
use crate::instances::attributes;

const POSES: wgpu::VertexBufferLayout = attributes!(Pose:
    0 => ends: Sint32x4,
    1 => ends_before: Sint32x4,
    2 => radius: Sint32,
    3 => belt: Sint32,
    4 => look: Uint32,
    5 => since_struck: Uint32,
    6 => grown: Sint32,
);
const LINKS: wgpu::VertexBufferLayout = attributes!(Link:
    0 => ends: Sint32x4,
    1 => ends_before: Sint32x4,
    2 => flags: Uint32,
);
#[cfg(feature = "particles")]
const PARTICLES: wgpu::VertexBufferLayout = attributes!(shaders::layout::Particle:
    0 => position: Sint32x2,
    1 => velocity: Float32x2,
    2 => left: Float32,
    3 => size: Float32,
    4 => paint: Uint8x4,
);

/// From back to front.
pub(super) struct Layers {
    pub backdrop: RenderPipeline,
    pub stretch: RenderPipeline,
    pub stars: RenderPipeline,
    pub halos: RenderPipeline,
    pub walls: RenderPipeline,
    pub obstacles: RenderPipeline,
    pub dots: RenderPipeline,
    pub bodies: BodyLayer,
    pub links: RenderPipeline,
    pub zones: RenderPipeline,
    pub heat: RenderPipeline,
    pub ghosts: RenderPipeline,
    pub forces: RenderPipeline,
    #[cfg(feature = "particles")]
    pub sparks: RenderPipeline,
    pub prop_halos: RenderPipeline,
    pub prop_bodies: BodyLayer,
    pub shock: RenderPipeline,
    /// The steps of bloom.
    pub pick: RenderPipeline,
    pub halve: RenderPipeline,
    pub spread: RenderPipeline,
    pub glow: RenderPipeline,
    pub flash: RenderPipeline,
}

/// Two pipelines, so that a scene of one family pays nothing for emblems.
pub(super) struct BodyLayer {
    plain: RenderPipeline,
    with_emblems: RenderPipeline,
}

impl BodyLayer {
    pub fn pipeline(&self, has_emblems: bool) -> &RenderPipeline {
        if has_emblems { &self.with_emblems } else { &self.plain }
    }
}

impl Layers {
    pub fn new(gpu: &Gpu, layout: &wgpu::PipelineLayout, format: TextureFormat) -> Self {
        let build = |layer: Layer| layer.build(gpu, Some(layout), format);
        let body_layer = |layer: Layer| BodyLayer {
            plain: build(layer),
            with_emblems: build(layer.shaded_by("shade_with_emblem")),
        };
        let blur = |layer: Layer| layer.build(gpu, Some(layout), GLOW_FORMAT);

        let (world, props) = ([Some(BodyInstances::LAYOUT)], [Some(props::BODY_LAYOUT)]);
        let halos = Layer::of(&shaders::DRAW_HALOS).blended(SCREEN);
        let bodies = Layer::of(&shaders::DRAW_BODIES).blended(OVER);
        let capsules = Layer::of(&shaders::DRAW_OBSTACLES).instances(&[Some(POSES)]).blended(OVER);
        let (sky, bloom) = (Layer::of(&shaders::DRAW_SKY), Layer::of(&shaders::DRAW_BLOOM));
        let lists = Layer {
            topology: wgpu::PrimitiveTopology::TriangleList,
            ..Layer::of(&shaders::DRAW_FORCES)
        };
        Self {
            backdrop: build(Layer::of(&shaders::DRAW_BACKDROP)),
            stretch: build(sky),
            stars: build(Layer::of(&shaders::DRAW_STARS).blended(SCREEN)),
            halos: build(halos.instances(&world)),
            walls: build(Layer::of(&shaders::DRAW_WALLS).blended(OVER)),
            obstacles: build(capsules),
            dots: build(Layer::of(&shaders::DRAW_DOTS).instances(&world).blended(OVER)),
            bodies: body_layer(bodies.instances(&world)),
            links: build(Layer::of(&shaders::DRAW_LINKS).instances(&[Some(LINKS)]).blended(OVER)),
            zones: build(
                Layer::of(&shaders::DRAW_ZONES).instances(&[Some(zones::LAYOUT)]).blended(OVER),
            ),
            heat: build(
                Layer::of(&shaders::DRAW_HEAT).instances(&[Some(heat::LAYOUT)]).blended(OVER),
            ),
            ghosts: build(capsules.placed_by("place_ghost").shaded_by("shade_ghost")),
            forces: build(lists.instances(&[Some(forces::LAYOUT)]).blended(OVER)),
            #[cfg(feature = "particles")]
            sparks: build(
                Layer::of(&shaders::DRAW_SPARKS).instances(&[Some(PARTICLES)]).blended(SCREEN),
            ),
            prop_halos: build(halos.instances(&props).placed_by("place_prop")),
            prop_bodies: body_layer(bodies.instances(&props).placed_by("place_prop")),
            shock: build(sky.shaded_by("refract_shock")),
            pick: blur(bloom.shaded_by("pick")),
            halve: blur(bloom.shaded_by("halve")),
            spread: blur(bloom.shaded_by("spread").blended(OVER)),
            glow: build(bloom.blended(SCREEN)),
            flash: build(sky.shaded_by("flash").blended(SCREEN)),
        }
    }
}

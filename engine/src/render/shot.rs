//! What one picture shows.

use glam::{DVec2, DVec4};
use orbstorm_shaders::layout::{FINE_BITS, View};

use super::{Camera, Mood, Overlay, Prop, Quality};
use crate::{Particles, TICKS_PER_SECOND, World, limits};

/// The clock that animates stars, belts and forces starts again after an hour, while f32 still
/// resolves it finely.
const CLOCK_TICKS: u64 = 3600 * TICKS_PER_SECOND as u64;
/// How far the nearest stars slide, in picture sides, while the camera crosses the tank.
const PARALLAX: f64 = 0.25;
/// A wall further than this from the middle of the picture, in pixels, is as good as gone.
const OUT_OF_SIGHT: f64 = 1e6;

/// A world, a moment and a point of view.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// It is shown as the last submitted tick leaves it.
    pub world: &'a World,
    /// The point of view.
    pub camera: Camera,
    /// From 0, a tick ago, to 1, now. It smooths frames that fall between ticks.
    pub blend: f32,
    /// Drawn over the world.
    pub particles: Option<&'a Particles>,
    /// Drawn over all else.
    pub overlay: Option<Overlay>,
    /// Drawn with the world, though they are not in it.
    pub props: &'a [Prop],
    /// By kind, in the order of their names. A kind past the end keeps the scene's colour.
    pub colors: &'a [[u8; 3]],
    /// The weather and the light.
    pub mood: Mood,
    /// How much the picture may cost.
    pub quality: Quality,
}

impl<'a> Shot<'a> {
    /// `world` as it is now, without particles.
    pub fn new(world: &'a World, camera: Camera) -> Self {
        Self {
            world,
            camera,
            blend: 1.0,
            particles: None,
            overlay: None,
            props: &[],
            colors: &[],
            mood: Mood::default(),
            quality: Quality::default(),
        }
    }

    /// The same shot, between the last two ticks.
    #[must_use]
    pub fn with_blend(self, blend: f32) -> Self {
        Self { blend, ..self }
    }

    /// The same shot, with particles.
    #[must_use]
    pub fn with_particles(self, particles: &'a Particles) -> Self {
        Self { particles: Some(particles), ..self }
    }

    /// The same shot, with an overlay.
    #[must_use]
    pub fn with_overlay(self, overlay: Overlay) -> Self {
        Self { overlay: Some(overlay), ..self }
    }

    /// The same shot, with things that are not in the world.
    #[must_use]
    pub fn with_props(self, props: &'a [Prop]) -> Self {
        Self { props, ..self }
    }

    /// The same shot, with these sRGB colours for the kinds, in the order of their names.
    #[must_use]
    pub fn with_colors(self, colors: &'a [[u8; 3]]) -> Self {
        Self { colors, ..self }
    }

    /// The same shot, in another mood.
    #[must_use]
    pub fn with_mood(self, mood: Mood) -> Self {
        Self { mood, ..self }
    }

    /// The same shot, at another quality.
    #[must_use]
    pub fn with_quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    pub(super) fn view(&self) -> View {
        let Camera { centre, zoom, size } = self.camera;
        let scene = self.world.scene();
        let extent = DVec2::new(scene.tank.width, scene.tank.height);
        let pixels = |point: DVec2| (point - centre) * zoom;
        // Within this square, no position is too far from the anchor for 32 bits.
        let anchor = centre.round().clamp(DVec2::ZERO, DVec2::splat(limits::CEILING));
        let tank = DVec4::from((pixels(DVec2::ZERO), pixels(extent)));
        let tank = tank.clamp(DVec4::splat(-OUT_OF_SIGHT), DVec4::splat(OUT_OF_SIGHT));
        let ticks = (self.world.tick() % CLOCK_TICKS) as f32 + self.blend;
        let substeps_a_second = TICKS_PER_SECOND * scene.solver.substeps;
        View {
            anchor: anchor.as_ivec2().into(),
            anchor_pixels: pixels(anchor).as_vec2().into(),
            tank: tank.as_vec4().into(),
            size: size.as_vec2().into(),
            parallax: (PARALLAX * (centre - extent / 2.0) / extent.max_element()).as_vec2().into(),
            pixels_per_unit: zoom as f32,
            blend: self.blend,
            seconds: ticks / TICKS_PER_SECOND as f32,
            lid: f32::from(u8::from(scene.tank.lid)),
            unit_speed: substeps_a_second as f32 / (1 << FINE_BITS) as f32,
            ..Default::default()
        }
    }
}

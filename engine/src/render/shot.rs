//! What one picture shows.

use glam::{DVec2, DVec4};
use orbstorm_shaders::layout::{FINE_BITS, View};

use super::looks::{fractions, share};
use super::{Camera, Heat, Mood, Overlay, Prop, Quality};
#[cfg(feature = "particles")]
use crate::Particles;
use crate::{TICKS_PER_SECOND, World, limits};

/// The clocks that animate the sky, belts and forces start again after an hour, while f32 still
/// resolves them finely.
const CLOCK_SECONDS: u32 = 3600;
const CLOCK_TICKS: u64 = (CLOCK_SECONDS * TICKS_PER_SECOND) as u64;
/// In a picture whose longer side has more pixels than this, stars and lines grow with it.
const FINEST_GRAIN: f32 = 1100.0;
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
    #[cfg(feature = "particles")]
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
    /// A target with over a third more pixels than this is drawn with this many, and stretched.
    pub most_pixels: u32,
    /// This family is brightened and the rest are dimmed, props too.
    pub lit_family: Option<u8>,
    /// Drawn over the bodies.
    pub heat: Option<Heat<'a>>,
    /// Whether the world's forces are drawn. Those among the props always are.
    pub shows_forces: bool,
    /// Whether the world's zones are drawn.
    pub shows_zones: bool,
}

impl<'a> Shot<'a> {
    /// `world` as it is now, without particles.
    pub fn new(world: &'a World, camera: Camera) -> Self {
        Self {
            world,
            camera,
            blend: 1.0,
            #[cfg(feature = "particles")]
            particles: None,
            overlay: None,
            props: &[],
            colors: &[],
            mood: Mood::default(),
            quality: Quality::default(),
            most_pixels: u32::MAX,
            lit_family: None,
            heat: None,
            shows_forces: true,
            shows_zones: true,
        }
    }

    /// The same shot, between the last two ticks.
    #[must_use]
    pub fn with_blend(self, blend: f32) -> Self {
        Self { blend, ..self }
    }

    /// The same shot, with particles.
    #[cfg(feature = "particles")]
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

    /// The same shot, drawn with about this many pixels at most.
    #[must_use]
    pub fn with_most_pixels(self, most_pixels: u32) -> Self {
        Self { most_pixels, ..self }
    }

    /// The same shot, with one family brightened and the rest dimmed.
    #[must_use]
    pub fn with_lit_family(self, family: u8) -> Self {
        Self { lit_family: Some(family), ..self }
    }

    /// The same shot, with a heat map.
    #[must_use]
    pub fn with_heat(self, heat: Heat<'a>) -> Self {
        Self { heat: Some(heat), ..self }
    }

    /// The same shot, with no sign of the world's forces.
    #[must_use]
    pub fn without_forces(self) -> Self {
        Self { shows_forces: false, ..self }
    }

    /// The same shot, with no sign of the world's zones.
    #[must_use]
    pub fn without_zones(self) -> Self {
        Self { shows_zones: false, ..self }
    }

    /// The colour of each kind, in the order of their names.
    pub(super) fn kind_colors(&self) -> impl Iterator<Item = [u8; 3]> {
        let own = self.world.scene().colors().enumerate();
        own.map(|(kind, color)| self.colors.get(kind).copied().unwrap_or(color))
    }

    pub(super) fn view(&self) -> View {
        let Camera { centre, zoom, size } = self.camera;
        let scene = self.world.scene();
        let extent = DVec2::new(scene.tank.width, scene.tank.height);
        let pixels = |point| self.camera.to_pixels(point);
        // Within this square, no position is too far from the anchor for 32 bits.
        let anchor = centre.round().clamp(DVec2::ZERO, DVec2::splat(limits::CEILING));
        let tank = DVec4::from((pixels(DVec2::ZERO), pixels(extent)));
        let tank = tank.clamp(DVec4::splat(-OUT_OF_SIGHT), DVec4::splat(OUT_OF_SIGHT));
        let ticks = (self.world.tick() % CLOCK_TICKS) as f32 + self.blend;
        let substeps_a_second = TICKS_PER_SECOND * scene.solver.substeps;
        let mood = self.mood;
        let sky_seconds = mood.seconds.rem_euclid(CLOCK_SECONDS.into()) as f32;
        let (shock_centre, shock_radius, shock_width) =
            mood.shock.in_pixels(&self.camera).unwrap_or_default();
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
            grain: (size.max_element() as f32 / FINEST_GRAIN).max(1.0),
            sky_seconds: if sky_seconds.is_nan() { 0.0 } else { sky_seconds },
            storm: share(mood.storm),
            storm_color: fractions(mood.storm_color),
            wind: share(mood.wind) - share(-mood.wind),
            fever: share(mood.fever),
            danger: share(mood.danger),
            flash: share(mood.flash),
            streaks: share(mood.streaks),
            shock_centre: shock_centre.into(),
            shock_radius,
            shock_width,
            shock_strength: share(mood.shock.strength),
            ..Default::default()
        }
    }
}

//! What lives behind the menus: the ladder's bodies, in real orbits round a well.

use std::f64::consts::TAU;
use std::time::Duration;

use egui::Rect;
use orbstorm_engine::glam::{DVec2, UVec2};
use orbstorm_engine::{Body, Camera, Error, Force, Gpu, MergeRule, Mood, Prop, Shot, Tank};
use orbstorm_modes::drop::plan;
use orbstorm_modes::kit::Governor;
use orbstorm_modes::kit::view::View;
use orbstorm_runs::rules::{LadderName, Mode, Setup};
use orbstorm_runs::simulation::Simulation;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::platform::DeviceClass;

/// The middle of a tank whose walls no window reaches.
const CENTRE: DVec2 = DVec2::splat(20_000.0);
/// The tier at the centre: the Star.
const SUN: usize = 5;
/// Each orbit's tier, radius, number of bodies, and first body's share of a turn.
const ORBITS: [(usize, f64, u32, f64); 8] = [
    (0, 135.0, 3, 0.1),
    (1, 205.0, 2, 0.37),
    (2, 290.0, 2, 0.05),
    (3, 400.0, 2, 0.44),
    (0, 490.0, 9, 0.0),
    (4, 600.0, 2, 0.2),
    (1, 720.0, 7, 0.3),
    (6, 900.0, 2, 0.42),
];
/// The world runs this many times slower than the clock, and is drawn between its ticks. That
/// spares a phone's battery.
const SLOWNESS: u32 = 6;
/// In units³/s². The inmost orbit then takes nine seconds of the clock.
const STRENGTH: f64 = 4.3e7;
/// The units that span the open sky under the logo, at least and at most so many points to one.
const SPAN: f32 = 460.0;
const POINTS_PER_UNIT: egui::Rangef = egui::Rangef { min: 0.36, max: 0.6 };
/// Seconds in which the sun goes about two thirds of its way up or down.
const SUNRISE: f32 = 0.22;

pub struct Orrery {
    simulation: Simulation<()>,
    camera: Camera,
    /// It is told of no frames, and so keeps to what a first run starts at.
    governor: Governor,
    safe_colors: Vec<[u8; 3]>,
    /// As a prop, it hides the well's black heart.
    sun: [Prop; 1],
    /// From 0, at the window's foot, where it is out of the way of other screens, to 1 on the title.
    risen: f32,
    seconds: f64,
}

impl Orrery {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let plan = plan(&Setup::new(Mode::Classic { ladder: LadderName::Seven }, 0));
        let mut scene = plan.scene();
        scene.tank = Tank::new(2.0 * CENTRE.x, 2.0 * CENTRE.y);
        (scene.gravity, scene.solver.substeps) = (DVec2::ZERO, 1);
        for kind in scene.kinds.values_mut() {
            (kind.merge, kind.collides) = (MergeRule::default(), false);
        }
        let (kind, radius) = (plan.kind_of(SUN), plan.ladder.tiers[SUN].radius);
        scene.forces.push(Force::Well { at: CENTRE, strength: STRENGTH, min_distance: radius });
        for (tier, radius, count, first) in ORBITS {
            for place in 0..count {
                let out = DVec2::from_angle(TAU * (first + f64::from(place) / f64::from(count)));
                let body = Body::new(plan.kind_name(tier), CENTRE + radius * out);
                scene.bodies.push(body.with_velocity((STRENGTH / radius).sqrt() * out.perp()));
            }
        }
        Ok(Self {
            simulation: Simulation::new(gpu, &scene)?,
            camera: Camera::new(CENTRE, 1.0, UVec2::ONE),
            governor: Governor::new(DeviceClass::of(gpu)),
            safe_colors: plan.ladder.tiers.iter().map(|tier| tier.safe_color).collect(),
            sun: [Prop::Body { kind, at: CENTRE, radius, opacity: 1.0 }],
            risen: 0.0,
            seconds: 0.0,
        })
    }

    /// `sky` is where the sun stands once it has risen.
    pub fn frame(&mut self, context: &egui::Context, sky: Rect) {
        let (window, scale) = (context.viewport_rect(), context.pixels_per_point());
        let zoom = POINTS_PER_UNIT.clamp(sky.size().min_elem() / SPAN) * scale;
        let camera = Camera::new(CENTRE, zoom.into(), UVec2::ONE);
        let mut view = View { camera, pixels_per_point: scale.into() };
        let set = egui::pos2(sky.center().x, window.bottom() + 0.12 * SPAN * zoom / scale);
        view.centre_on(set.lerp(sky.center(), self.risen), window);
        self.camera = view.camera;
    }

    pub fn advance(
        &mut self,
        elapsed: Duration,
        on_title: bool,
        settings: &Settings,
    ) -> Result<(), Error> {
        let left =
            if settings.reduce_motion { 0.0 } else { (-elapsed.as_secs_f32() / SUNRISE).exp() };
        self.risen = egui::lerp(f32::from(on_title)..=self.risen, left);
        let elapsed = if settings.reduce_motion { Duration::ZERO } else { elapsed };
        self.simulation.collect()?.for_each(drop);
        self.simulation.advance(elapsed / SLOWNESS, |_, ()| {});
        self.seconds += elapsed.as_secs_f64();
        Ok(())
    }

    pub fn shot(&self, settings: &Settings) -> Shot<'_> {
        let mut mood = Mood::default();
        mood.seconds = self.seconds;
        let shot = Shot::new(self.simulation.world(), self.camera)
            .with_blend(self.simulation.blend())
            .with_colors(if settings.color_blind { &self.safe_colors } else { &[] })
            .with_props(&self.sun)
            .with_mood(mood);
        self.governor.limit(shot, settings)
    }
}

#[cfg(test)]
mod tests {
    use orbstorm_engine::Quality;

    use super::*;

    #[test]
    fn the_title_obeys_the_battery_saver() {
        let governor = Governor::new(DeviceClass::Handheld);
        let orrery = Orrery { governor, ..Orrery::new(orbstorm_testing::gpu()).unwrap() };
        let quality =
            |battery_saver| orrery.shot(&Settings { battery_saver, ..Settings::default() }).quality;
        assert_eq!([false, true].map(quality), [Quality::Medium, Quality::Low]);
    }
}

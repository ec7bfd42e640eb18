//! The field and how a probe flies in it. The run, the preview and the trials all fly by this.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Body, Force, Kind, Scene, Style, Tank};
use orbstorm_runs::rules::ticks;
use serde::{Deserialize, Serialize};

use super::Push;

/// In units. With the HUD, it fills an upright phone.
pub const FIELD: DVec2 = dvec2(600.0, 860.0);
pub const PROBE_RADIUS: f64 = 14.0;
/// A well has no pull nearer than this. Any less, and a probe that stopped there could not leave.
pub const EYE: f64 = 60.0;
/// A flight coasts for this long, and then brakes until its end.
pub const COAST_TICKS: u64 = ticks(1.6);
pub const FLIGHT_TICKS: u64 = ticks(2.0);
/// Rates of decay of a probe's speed, a second: all the way, and on top of that while it brakes.
pub const DAMPING: f64 = 0.35;
const BRAKING: f64 = 11.0;
/// In units/s: more than the hardest push and the deepest fall together.
const TOP_SPEED: f64 = 1200.0;
const PROBE: &str = "probe";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Well {
    pub at: DVec2,
    /// In units³/s².
    pub strength: f64,
}

/// The laws of flight, for a world whose every tick does the work of several of the run's. It
/// takes the same steps through space, as substeps, so it flies the same path for less.
#[derive(Clone, Copy, Debug)]
pub struct Physics {
    /// How many of the run's ticks one of its own stands for.
    pub haste: u32,
}

impl Physics {
    pub const REAL: Self = Self { haste: 1 };

    /// The field, with no wells yet and room for so many probes. They pass through each other.
    pub fn scene(self, probes: u32) -> Scene {
        let mut tank = Tank::new(FIELD.x, FIELD.y);
        (tank.lid, tank.restitution, tank.friction) = (true, 0.55, 0.0);
        let mut probe = Kind::new(PROBE_RADIUS);
        (probe.collides, probe.damping) = (false, DAMPING * self.rate());
        (probe.look.style, probe.look.color) = (Some(Style::Comet), Some([150, 225, 255]));
        let mut scene = Scene::new(tank);
        (scene.gravity, scene.capacity) = (DVec2::ZERO, Some(probes));
        scene.solver.substeps = self.haste;
        scene.solver.max_speed = TOP_SPEED * self.rate();
        scene.solver.bounce_threshold *= self.rate();
        scene.kinds.insert(PROBE.into(), probe);
        scene
    }

    pub fn well(self, Well { at, strength }: Well) -> Force {
        Force::Well { at, strength: strength * self.rate() * self.rate(), min_distance: EYE }
    }

    pub fn probe(self, from: DVec2, push: Push) -> Body {
        Body::new(PROBE, from).with_velocity(push.velocity() * self.rate())
    }

    /// What ends a flight, and for how many seconds.
    pub fn brake(self) -> (Force, f64) {
        let (radius, drag) = (FIELD.element_sum(), BRAKING * self.rate());
        let force = Force::Tractor { at: FIELD / 2.0, radius, pull: 0.0, drag, family: 0 };
        (force, orbstorm_runs::rules::seconds(self.ticks(FLIGHT_TICKS - COAST_TICKS).into()))
    }

    /// Its own ticks in so many of the run's.
    pub const fn ticks(self, of_the_run: u64) -> u32 {
        of_the_run as u32 / self.haste
    }

    fn rate(self) -> f64 {
        self.haste.into()
    }
}

/// Anchors lie on a grid this fine, in units. The engine dithers its last bit by the tick, so a
/// flight ends a hair apart each time that it is flown, and the next must not inherit that.
pub const ANCHOR_GRID: f64 = 2.0;

/// Where a probe is held once its flight has ended `at` a place.
pub fn anchor(at: DVec2) -> DVec2 {
    let clear = DVec2::splat(PROBE_RADIUS + ANCHOR_GRID);
    ((at / ANCHOR_GRID).map(libm::round) * ANCHOR_GRID).clamp(clear, FIELD - clear)
}

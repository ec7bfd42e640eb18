//! What the comparison needs of another engine, and what it gives each one.

#![cfg_attr(
    not(any(feature = "box2d", feature = "rapier")),
    expect(dead_code, reason = "only peers use it")
)]

use anyhow::Result;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{BodyState, Kind, Obstacle, ObstacleType, Scene, TICKS_PER_SECOND};

use crate::measure::Disc;

/// The peers' tolerances suit bodies of about a metre.
pub const UNITS_PER_METRE: f64 = 100.0;
const WALL_THICKNESS: f64 = 400.0;

/// A running simulation.
pub trait Engine {
    /// Returns once the tick is done.
    fn tick(&mut self) -> Result<()>;
    fn discs(&mut self) -> Result<Vec<Disc>>;
    fn awake(&self) -> u32;
}

/// Another engine, at one choice of settings.
pub struct Peer {
    pub name: fn() -> String,
    pub settings: &'static str,
    /// Whether the settings were chosen to give Orbstorm's overlap. If not, they are its defaults.
    pub tuned: bool,
    /// Why this build would understate the engine, if it would.
    pub handicap: fn() -> Option<&'static str>,
    pub start: fn(&Start<'_>) -> Result<Box<dyn Engine>>,
}

/// What every peer starts from. It is handed over with x = 0 in its middle, where f32 is finest.
pub struct Start<'a> {
    pub scene: &'a Scene,
    pub bodies: &'a [BodyState],
    /// The ticks for which the scene has run, which place its blades.
    pub age: u32,
    pub sleep: bool,
    pub threads: usize,
}

pub struct Blade<'a> {
    pub pivot: DVec2,
    /// From the pivot to the far end.
    pub arm: DVec2,
    /// In radians/s.
    pub spin: f64,
    pub obstacle: &'a Obstacle,
}

impl Start<'_> {
    pub fn bodies(&self) -> impl Iterator<Item = (BodyState, &Kind)> {
        let kinds: Vec<&Kind> = self.scene.kinds.values().collect();
        self.bodies.iter().copied().map(move |mut body| {
            body.at.x -= self.scene.tank.width / 2.0;
            (body, kinds[usize::from(body.kind)])
        })
    }

    pub fn blades(&self) -> impl Iterator<Item = Blade<'_>> {
        self.scene.obstacles.iter().filter_map(|obstacle| {
            let ObstacleType::Blade { spin } = obstacle.r#type else { return None };
            let turned =
                DVec2::from_angle(spin * f64::from(self.age) / f64::from(TICKS_PER_SECOND));
            let pivot = obstacle.from - dvec2(self.scene.tank.width / 2.0, 0.0);
            Some(Blade { pivot, arm: turned.rotate(obstacle.to - obstacle.from), spin, obstacle })
        })
    }

    /// The floor, the walls and the lid or ceiling, each as a box's centre and half size.
    pub fn walls(&self) -> Vec<(DVec2, DVec2)> {
        let (tank, half) = (&self.scene.tank, WALL_THICKNESS / 2.0);
        let side = tank.width / 2.0 + half;
        let across = |y| (dvec2(0.0, y), dvec2(side + half, half));
        let mut walls = vec![across(-half), across(tank.top() + half)];
        // One box up to the distant ceiling would be coarse in f32 where the bodies are.
        let joint = tank.top().min(2.0 * tank.height);
        for (low, high) in [(0.0, joint), (joint, tank.top())].into_iter().filter(|(a, b)| a < b) {
            let wall = |x| (dvec2(x, (low + high) / 2.0), dvec2(half, (high - low) / 2.0));
            walls.extend([wall(-side), wall(side)]);
        }
        walls
    }
}

pub fn metres(units: f64) -> f32 {
    (units / UNITS_PER_METRE) as f32
}

//! What the comparison needs of another engine, and what it gives each one.

#![cfg_attr(
    not(any(feature = "box2d", feature = "rapier")),
    expect(dead_code, reason = "only peers use it")
)]

use anyhow::Result;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{BodyState, Kind, Scene};

use crate::measure::Disc;

/// The peers' tolerances suit bodies of about a metre.
pub const UNITS_PER_METRE: f64 = 100.0;
const WALL_THICKNESS: f64 = 400.0;

/// A running simulation.
pub trait Engine {
    /// Returns once the tick is done.
    fn tick(&mut self) -> Result<()>;
    fn discs(&mut self) -> Result<Vec<Disc>>;
}

/// Another engine, at one choice of settings.
pub struct Peer {
    pub name: fn() -> String,
    pub settings: &'static str,
    /// Whether the settings were chosen to give Orbstorm's overlap. If not, they are its defaults.
    pub tuned: bool,
    /// Why this build would understate the engine, if it would.
    pub handicap: fn() -> Option<&'static str>,
    pub start: fn(&Pile<'_>) -> Result<Box<dyn Engine>>,
}

/// What every peer starts from. It is handed over with x = 0 in its middle, where f32 is finest.
pub struct Pile<'a> {
    pub scene: &'a Scene,
    /// Of every body.
    pub material: &'a Kind,
    pub settled: &'a [BodyState],
    pub threads: usize,
}

impl Pile<'_> {
    pub fn bodies(&self) -> impl Iterator<Item = BodyState> {
        self.settled.iter().copied().map(|mut body| {
            body.at.x -= self.scene.tank.width / 2.0;
            body
        })
    }

    /// The floor and the walls, each as a box's centre and half size.
    pub fn walls(&self) -> [(DVec2, DVec2); 3] {
        let (tank, half) = (&self.scene.tank, WALL_THICKNESS / 2.0);
        let side = tank.width / 2.0 + half;
        let wall = |x| (dvec2(x, tank.height), dvec2(half, tank.height));
        [(dvec2(0.0, -half), dvec2(side + half, half)), wall(-side), wall(side)]
    }
}

pub fn metres(units: f64) -> f32 {
    (units / UNITS_PER_METRE) as f32
}

//! What the comparison needs of another engine.

use anyhow::Result;
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Kind, Link, Scene};

use super::filters::Filter;
use super::tuning::Tuning;

/// The peers' tolerances suit bodies of about a metre.
pub const UNITS_PER_METRE: f64 = 100.0;

/// Another engine.
pub struct Peer {
    pub name: fn() -> String,
    pub defaults: Tuning,
    /// The stiffest contacts that it takes, for each substep in a tick.
    pub hertz_a_substep: f64,
    /// Why this build would understate it, if it would.
    pub handicap: fn() -> Option<&'static str>,
    /// What it has no way to express of a scene.
    pub lacks: fn(&Scene) -> Vec<&'static str>,
    pub create: fn(&Settings<'_>) -> Result<Box<dyn Backend>>,
}

pub struct Settings<'a> {
    pub scene: &'a Scene,
    /// With the winds, which act just as it does.
    pub gravity: DVec2,
    pub tuning: Tuning,
    pub sleep: bool,
    pub threads: usize,
}

/// A peer's world, in Orbstorm's units. Discs and obstacles are numbered as they are added.
pub trait Backend {
    fn add_wall(&mut self, centre: DVec2, half: DVec2, surface: Surface);
    /// `capsules` are in its own frame. Only one that `moves` is ever driven.
    fn add_obstacle(&mut self, pose: Pose, moves: bool, capsules: &[Capsule], surface: Surface);
    fn drive(&mut self, obstacle: usize, velocity: DVec2, spin: f64);
    fn reshape(&mut self, obstacle: usize, capsules: &[Capsule]);
    fn add_disc(&mut self, motion: Motion, spin: f64, kind: &Kind, filter: Filter);
    /// Its length is given, and its ids are the numbers of discs.
    fn add_link(&mut self, link: &Link);
    /// For the next step only. It wakes no sleeper.
    fn accelerate(&mut self, disc: usize, acceleration: DVec2);
    /// Takes a tick, and removes the links that broke in it.
    fn step(&mut self);
    fn motion(&self, disc: usize) -> Motion;
    fn is_awake(&self, disc: usize) -> bool;
}

#[derive(Clone, Copy)]
pub struct Motion {
    pub at: DVec2,
    pub velocity: DVec2,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub at: DVec2,
    pub angle: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Capsule {
    pub ends: [DVec2; 2],
    pub radius: f64,
}

/// As in Orbstorm, its own values apply against it, whatever the body's are.
#[derive(Clone, Copy)]
pub struct Surface {
    pub friction: f64,
    pub restitution: f64,
    /// How fast it runs round its obstacle, clockwise.
    pub belt: f64,
}

pub fn metres(units: f64) -> f32 {
    (units / UNITS_PER_METRE) as f32
}

/// Mass is density × area in every engine, so a force scales as a length cubed.
pub fn newtons(force: f64) -> f32 {
    (force / UNITS_PER_METRE.powi(3)) as f32
}

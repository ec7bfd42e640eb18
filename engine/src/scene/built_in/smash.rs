//! A heavy disc that strikes a weightless block of light ones.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::BuiltIn;
use crate::{Body, Fill, Kind, Scene, SceneError, Tank, limits};

pub(super) const SMASH: BuiltIn = BuiltIn {
    name: "smash",
    description: "a heavy disc strikes a weightless block of light ones",
    bodies: 10_000,
};

const RADII: [(&str, f64); 2] = [("mote", 14.0), ("comet", 18.0)];
/// A fill covers more of its region than this.
const COVER: f64 = 0.72;
/// In sides of the block, which leaves the debris room to fly.
const TANK: DVec2 = dvec2(3.0, 2.5);
const DENSITY: f64 = 4.0;
const SPEED: f64 = 4000.0;

pub(super) fn smash(bodies: u32) -> Result<Scene, SceneError> {
    let mean_area = RADII.iter().map(|(_, radius)| PI * radius * radius).sum::<f64>() / 2.0;
    let side = ((f64::from(bodies) * mean_area / COVER).sqrt() + 100.0).ceil();
    let radius = (side / 12.0).clamp(24.0, *limits::RADIUS.end()).round();
    let size = (TANK * side).ceil();
    let mut scene = Scene::new(Tank { lid: true, ..Tank::new(size.x, size.y) });
    scene.name = "Smash".to_owned();
    scene.gravity = DVec2::ZERO;
    scene.kinds = RADII.map(|(name, radius)| (name.to_owned(), Kind::new(radius))).into();
    scene.kinds.insert("giant".to_owned(), Kind { density: DENSITY, ..Kind::new(radius) });

    let corner = dvec2(side / 2.0 + 2.0 * radius, (size.y - side) / 2.0);
    let start = dvec2(corner.x - 2.0 * radius, size.y / 2.0);
    scene.bodies.push(Body::new("giant", start).with_velocity(SPEED * DVec2::X));
    let block = Fill::new(RADII.map(|(name, _)| (name, 1.0)), bodies - 1);
    scene.fills.push(Fill { region: Some([corner, corner + side]), ..block });
    Ok(scene)
}

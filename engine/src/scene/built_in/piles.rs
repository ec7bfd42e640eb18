//! The benchmark's heap, and the scenes that are made from it.

use std::collections::HashMap;
use std::f64::consts::PI;

use glam::{DVec2, IVec2};

use super::BuiltIn;
use crate::scene::birth::Mix;
use crate::scene::check::check_range;
use crate::{BodyId, Fill, Kind, Link, Obstacle, ObstacleType, Scene, SceneError, Tank, limits};

pub(super) const PILE: BuiltIn = BuiltIn {
    name: "pile",
    description: "a deep heap of seven sizes that never merge: the benchmark",
    bodies: 10_000,
};

pub(super) const COLLAPSE: BuiltIn = BuiltIn {
    name: "collapse",
    description: "the heap of `pile` spreads over a tank three times its width",
    bodies: 20_000,
};
/// The tank's width over the heap's.
const COLLAPSE_SPREAD: f64 = 3.0;

pub(super) const DIG: BuiltIn = BuiltIn {
    name: "dig",
    description: "one blade turns in the heap of `pile`, and the rest of it sleeps",
    bodies: 30_000,
};
/// In units and radians/s. In a shallow heap the blade is shorter.
const DIG_LENGTH: f64 = 400.0;
const DIG_RADIUS: f64 = 24.0;
const DIG_SPIN: f64 = 1.0;
/// The share of its area that the heap covers once it has settled.
const SETTLED_COVER: f64 = 0.83;

pub(super) const TANGLE: BuiltIn = BuiltIn {
    name: "tangle",
    description: "the heap of `pile`, with each body linked to one beside it",
    bodies: 10_000,
};

/// Name, radius and share.
const PILE_KINDS: [(&str, f64, f64); 7] = [
    ("mote", 16.0, 35.0),
    ("comet", 24.0, 28.0),
    ("moon", 34.0, 18.0),
    ("planet", 46.0, 10.0),
    ("giant", 60.0, 5.0),
    ("star", 76.0, 3.0),
    ("neutron_star", 94.0, 1.0),
];
const PILE_WIDTHS: std::ops::RangeInclusive<f64> = 200.0..=250_000.0;
/// The tank would hold the heap at this share of cover, with this much height to spare.
const PILE_COVER: f64 = 0.75;
const PILE_HEADROOM: f64 = 400.0;

pub(super) fn pile(bodies: u32) -> Result<Scene, SceneError> {
    Ok(heap(bodies, *PILE_WIDTHS.end()))
}

/// Square up to 10,000 bodies, where it is about 110 deep. From there it widens at that depth.
/// At `widest` it deepens instead, and gravity falls in proportion.
fn heap(bodies: u32, widest: f64) -> Scene {
    let count = f64::from(bodies);
    let natural_width = (65.0 * count.sqrt()).max(count * 65.0 / 100.0);
    let width = natural_width.clamp(*PILE_WIDTHS.start(), widest);

    let mut scene = Scene::new(Tank::new(width, PILE_HEADROOM));
    scene.name = "Pile".to_owned();
    scene.gravity = DVec2::new(0.0, scene.gravity.y * (width / natural_width).min(1.0));
    scene.kinds = PILE_KINDS.map(|(name, radius, _)| (name.to_owned(), Kind::new(radius))).into();
    let fill = Fill::new(PILE_KINDS.map(|(name, _, share)| (name, share)), bodies);
    let area = count * Mix::new(&scene, &fill.kinds).mean(|radius| PI * radius * radius);
    scene.tank.height += (area / PILE_COVER / width).ceil();
    scene.fills.push(fill);
    scene
}

/// A dam break: the pile stands against the left wall, with nothing on its right.
pub(super) fn collapse(bodies: u32) -> Result<Scene, SceneError> {
    let mut scene = heap(bodies, (limits::TANK_SIDE.end() / COLLAPSE_SPREAD).floor());
    scene.name = "Collapse".to_owned();
    scene.fills[0].region = Some([DVec2::ZERO, DVec2::new(scene.tank.width, scene.tank.height)]);
    scene.tank.width *= COLLAPSE_SPREAD;
    Ok(scene)
}

/// The blade's pivot lies its own length under the surface, so it is always buried.
pub(super) fn dig(bodies: u32) -> Result<Scene, SceneError> {
    let mut scene = pile(bodies)?;
    scene.name = "Dig".to_owned();
    let depth = (scene.tank.height - PILE_HEADROOM) * PILE_COVER / SETTLED_COVER;
    let length = DIG_LENGTH.min(depth / 3.0).min(scene.tank.width / 4.0).ceil();
    let pivot = DVec2::new(scene.tank.width / 2.0, depth - length).round();
    let blade = ObstacleType::Blade { spin: DIG_SPIN };
    scene.obstacles.push(Obstacle::new(blade, pivot, pivot + DVec2::Y * length, DIG_RADIUS));
    Ok(scene)
}

/// Each body is linked to the nearest that was laid before it, if one is near.
pub(super) fn tangle(bodies: u32) -> Result<Scene, SceneError> {
    check_range("bodies", bodies.into(), 1.0..=limits::LINKS as f64)?;
    let mut scene = pile(bodies)?;
    scene.name = "Tangle".to_owned();
    let side = 2.0 * PILE_KINDS[PILE_KINDS.len() - 1].1;
    let mut cells: HashMap<IVec2, Vec<(BodyId, DVec2)>> = HashMap::new();
    for (id, birth) in (0..).map(BodyId).zip(scene.first_bodies()?) {
        let cell = (birth.at / side).as_ivec2();
        let around = (0..9).filter_map(|it| cells.get(&(cell + IVec2::new(it % 3, it / 3) - 1)));
        let distance = |&&(_, at): &&(BodyId, DVec2)| at.distance_squared(birth.at);
        let nearest = around.flatten().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        scene.links.extend(nearest.map(|&(other, _)| Link::between(other, id)));
        cells.entry(cell).or_default().push((id, birth.at));
    }
    Ok(scene)
}

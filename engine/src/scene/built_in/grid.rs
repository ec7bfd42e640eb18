//! A square sheet of linked discs, which hangs by the middle of its top edge.

use glam::dvec2;

use super::BuiltIn;
use crate::scene::check::check_range;
use crate::{Body, BodyId, Kind, Link, Scene, SceneError, Tank};

pub(super) const GRID: BuiltIn = BuiltIn {
    name: "grid",
    description: "a sheet of links hangs by the middle of its top edge, and folds",
    bodies: 10_000,
};

/// Each has two links, and a world holds 2²⁰ of those.
const MOST_BODIES: f64 = 500_000.0;
const RADIUS: f64 = 16.0;
const SPACING: f64 = 40.0;
/// A longer sheet has weaker gravity, so that its links bear no more.
const ROWS_AT_FULL_GRAVITY: f64 = 100.0;

/// The discs pass through each other, so that only links are solved.
pub(super) fn grid(bodies: u32) -> Result<Scene, SceneError> {
    check_range("bodies", bodies.into(), 1.0..=MOST_BODIES)?;
    let columns = f64::from(bodies).sqrt().ceil() as u32;
    let side = SPACING * f64::from(columns);
    let mut scene = Scene::new(Tank::new(1.5 * side + SPACING, 1.5 * side + 2.0 * SPACING));
    scene.name = "Grid".to_owned();
    scene.gravity.y *= (ROWS_AT_FULL_GRAVITY / f64::from(columns)).min(1.0);
    scene.kinds.insert("mote".to_owned(), Kind { collides: false, ..Kind::new(RADIUS) });

    let top_left = dvec2(side / 4.0 + SPACING, scene.tank.height - 2.0 * SPACING);
    let held = columns / 3..columns - columns / 3;
    for index in 0..bodies {
        let (id, column, row) = (BodyId(index), index % columns, index / columns);
        let at = top_left + SPACING * dvec2(column.into(), -f64::from(row));
        scene.bodies.push(Body::new("mote", at));
        if column > 0 {
            scene.links.push(Link::between(BodyId(index - 1), id));
        }
        if row > 0 {
            scene.links.push(Link::between(BodyId(index - columns), id));
        } else if held.contains(&column) {
            scene.links.push(Link::anchored(id, at + dvec2(0.0, SPACING)));
        }
    }
    Ok(scene)
}

//! Where the disc and its cells lie in the world, and what its pieces look like.
//!
//! A bearing is in sectors, clockwise from the top, so the middle of sector 0 is at 0.5. A depth is
//! in rings from the first, and pieces wait outside the rim at a depth of [`RINGS`].

use std::f64::consts::TAU;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Kind, Scene, Style, Tank};

use super::board::{Cell, Piece, RINGS, SECTORS};
use crate::kit::tank::rules::FAMILY_COLORS;

/// The middle of a tank so vast that its walls are never in sight.
pub const CENTRE: DVec2 = DVec2::splat(10_000.0);
/// What is on show, in units.
pub const FIELD: DVec2 = dvec2(490.0, 510.0);
/// The radii of the hub, of the borders between the rings, and of the rim.
pub const BORDERS: [f64; RINGS + 1] = [29.0, 68.0, 114.0, 165.0, 220.0];
pub const RIM: f64 = BORDERS[RINGS];
/// A piece's distance from the centre and its radius, at each depth.
const PLACES: [DVec2; RINGS + 1] = [
    dvec2(49.0, 17.0),
    dvec2(91.0, 20.0),
    dvec2(139.5, 22.5),
    dvec2(192.5, 24.0),
    dvec2(246.0, 20.0),
];
/// The family whose emblem each colour wears, and then the star's.
const EMBLEMS: [u8; 7] = [0, 1, 2, 3, 6, 5, 4];
const STAR_KIND: u8 = 6;
pub const STAR_COLOR: [u8; 3] = [255, 176, 64];

pub fn scene() -> Scene {
    let mut scene = Scene::new(Tank::new(2.0 * CENTRE.x, 2.0 * CENTRE.y));
    (scene.capacity, scene.solver.substeps) = (Some(1), 1);
    for (number, family) in (0..).zip(EMBLEMS) {
        let mut kind = Kind::new(PLACES[RINGS].y);
        kind.family = family;
        kind.look.style = Some(if number == STAR_KIND { Style::Star } else { Style::Comet });
        scene.kinds.insert(number.to_string(), kind);
    }
    scene
}

pub fn kind_of(piece: Piece) -> u8 {
    match piece {
        Piece::Orb(color) => color.min(STAR_KIND - 1),
        Piece::Star => STAR_KIND,
    }
}

/// By kind.
pub fn palette(color_blind: bool) -> [[u8; 3]; 7] {
    std::array::from_fn(|kind| match kind as u8 {
        STAR_KIND => STAR_COLOR,
        _ => FAMILY_COLORS[kind][usize::from(color_blind)],
    })
}

pub fn point(bearing: f64, distance: f64) -> DVec2 {
    let angle = TAU * bearing / SECTORS as f64;
    CENTRE + distance * dvec2(angle.sin(), angle.cos())
}

/// From 0 up to [`SECTORS`].
pub fn bearing_of(at: DVec2) -> f64 {
    let out = at - CENTRE;
    (out.x.atan2(out.y) / TAU * SECTORS as f64).rem_euclid(SECTORS as f64)
}

/// The shorter way from one bearing to another.
pub fn between(from: f64, to: f64) -> f64 {
    let whole = SECTORS as f64;
    (to - from + whole / 2.0).rem_euclid(whole) - whole / 2.0
}

pub fn middle_of(sector: usize) -> f64 {
    sector as f64 + 0.5
}

pub fn sector_at(at: DVec2) -> usize {
    bearing_of(at) as usize % SECTORS
}

pub fn ring_at(at: DVec2) -> Option<usize> {
    BORDERS.windows(2).position(|band| (band[0]..band[1]).contains(&at.distance(CENTRE)))
}

/// The centre and the radius of a piece.
pub fn place(bearing: f64, depth: f64) -> (DVec2, f64) {
    let inner = (depth as usize).min(RINGS - 1);
    let place = PLACES[inner].lerp(PLACES[inner + 1], depth - inner as f64);
    (point(bearing, place.x), place.y)
}

pub fn place_of(cell: Cell) -> (DVec2, f64) {
    place(middle_of(cell.sector), cell.ring as f64)
}

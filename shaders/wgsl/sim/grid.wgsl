// The hashed grid. It has a level for each doubling of reach, so that small bodies never wade
// through cells sized for large ones.

import package::sim::body::{kind_of, tick_travel};
import package::sim::fixed::{COARSE_UNIT, roughly, shrink, to_coarse, to_coarse_above};
import package::sim::read::rules;
import package::sim::types::{Body, LEVEL, LEVEL_SHIFT, MAX_LEVELS, Reach};

/// Bodies that may come this close in a tick get a contact. It covers the rounding of coarse
/// lengths, and the speed that they gain meanwhile. A wider margin costs contacts and stiffness.
const MARGIN = COARSE_UNIT;

fn reach_of(body: Body, traits: u32) -> Reach {
    let half_travel = shrink(tick_travel(body.velocity), 1u);
    let coarse = to_coarse(half_travel);
    let radius = to_coarse_above(kind_of(body.tag).radius) + MARGIN / 2;
    let extent = radius | ((coarse.x & 0x3ff) << 12u) | (coarse.y << 22u);
    return Reach(to_coarse(body.position + half_travel), bitcast<u32>(extent), traits);
}

fn padded_radius(reach: Reach) -> i32 {
    return i32(reach.extent & 0xfffu);
}

fn half_travel(reach: Reach) -> vec2i {
    return bitcast<vec2i>(vec2(reach.extent << 10u, reach.extent)) >> vec2(22u);
}

fn swept_radius(reach: Reach) -> i32 {
    return padded_radius(reach) + roughly(half_travel(reach));
}

/// Only relative travel counts, so bodies that fall together gain no contacts by it.
fn may_touch(a: Reach, b: Reach) -> bool {
    let range = padded_radius(a) + padded_radius(b) + roughly(half_travel(a) - half_travel(b));
    let apart = min(abs(a.centre - b.centre), vec2(range + 1));
    return apart.x * apart.x + apart.y * apart.y <= range * range;
}

/// The first level whose cells are as wide as the swept circle.
fn level_for(swept_radius: i32) -> u32 {
    let bits = firstLeadingBit(u32(2 * swept_radius - 1)) + 1u;
    return min(max(bits, rules.finest_cell) - rules.finest_cell, MAX_LEVELS - 1u);
}

fn level_of(traits: u32) -> u32 {
    return (traits & LEVEL) >> LEVEL_SHIFT;
}

fn cell_of(point: vec2i, level: u32) -> vec2i {
    return point >> vec2(rules.finest_cell + level);
}

/// Cells in a row have buckets in a row, so neighbours are found as runs of slots. Each level
/// starts at its own place in the table, which keeps bodies of like size, and so with like
/// numbers of contacts, in the same warp. A sparse scene wraps round the whole table.
fn bucket_of(cell: vec2i, level: u32) -> u32 {
    let columns = (cell_of(to_coarse(rules.tank), level).x + 2) | 1;
    let start = rules.buckets - (rules.buckets >> level);
    return (start + bitcast<u32>((cell.y + 1) * columns + cell.x + 1)) & (rules.buckets - 1u);
}

/// Bodies that collide with no other lie past the table, where no search goes.
fn ghost_bucket() -> u32 {
    return rules.buckets;
}

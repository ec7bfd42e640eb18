// The hashed grid. It has a level for each doubling of reach, so that small bodies never wade
// through cells sized for large ones.

import package::sim::body::{kind_of, tick_travel};
import package::sim::fixed::{
    COARSE_SHIFT, COARSE_UNIT, roughly, shrink, to_coarse, to_coarse_above,
};
import package::sim::read::rules;
import package::sim::scratch::Reach;
import package::sim::types::{Body, MAX_LEVELS};

/// Bodies that may come this close in a tick get a contact. It covers the rounding of coarse
/// lengths, and the speed that they gain meanwhile. A wider margin costs contacts and stiffness.
const MARGIN = COARSE_UNIT;
/// Cells are up to 2^NARROWING times narrower than high. A row of them is one run of slots
/// however many there are, so narrow cells fit a search more closely at no cost.
const NARROWING = 2u;

// In a `Reach`, half the tick's travel lies below each coordinate, and the radius above the traits.
const TRAVEL_BITS = 10u;
const TRAIT_BITS = 20u;

struct Sweep {
    /// Halfway along the tick's travel.
    centre: vec2i,
    half_travel: vec2i,
    /// With half of the margin.
    radius: i32,
    traits: u32,
}

fn sweep_of(body: Body, traits: u32) -> Sweep {
    let half_travel = shrink(tick_travel(body.velocity), 1u);
    let radius = to_coarse_above(kind_of(body.tag).radius) + MARGIN / 2;
    // Rounding towards zero keeps the least tremor from making and breaking contacts.
    let coarse_travel = shrink(half_travel, COARSE_SHIFT);
    return Sweep(to_coarse(body.position + half_travel), coarse_travel, radius, traits);
}

fn pack_sweep(sweep: Sweep) -> Reach {
    let travel = sweep.half_travel & vec2((1i << TRAVEL_BITS) - 1);
    let words = (sweep.centre << vec2(TRAVEL_BITS)) | travel;
    return Reach(words.x, words.y, (u32(sweep.radius) << TRAIT_BITS) | sweep.traits);
}

fn unpack_sweep(reach: Reach) -> Sweep {
    let words = vec2(reach.x, reach.y);
    let half_travel = (words << vec2(32u - TRAVEL_BITS)) >> vec2(32u - TRAVEL_BITS);
    let traits = reach.radius_and_traits & ((1u << TRAIT_BITS) - 1u);
    let radius = i32(reach.radius_and_traits >> TRAIT_BITS);
    return Sweep(words >> vec2(TRAVEL_BITS), half_travel, radius, traits);
}

fn swept_radius(sweep: Sweep) -> i32 {
    return sweep.radius + roughly(sweep.half_travel);
}

/// Only relative travel counts, so bodies that fall together gain no contacts by it.
fn may_touch(a: Sweep, b: Sweep) -> bool {
    let range = a.radius + b.radius + roughly(a.half_travel - b.half_travel);
    let apart = min(abs(a.centre - b.centre), vec2(range + 1));
    return apart.x * apart.x + apart.y * apart.y <= range * range;
}

/// The first level whose cells are as high as the swept circle.
fn level_of(sweep: Sweep) -> u32 {
    let bits = firstLeadingBit(u32(2 * swept_radius(sweep) - 1)) + 1u;
    return min(max(bits, rules.finest_cell) - rules.finest_cell, MAX_LEVELS - 1u);
}

fn cell_of(point: vec2i, level: u32) -> vec2i {
    return point >> (rules.finest_cell + vec2(max(level, NARROWING) - NARROWING, level));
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

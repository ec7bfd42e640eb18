// Finds one body's neighbours: the bodies, sides and obstacles that it may touch before a proxy
// near it moves.

import package::broad_phase::grid::{TILE_BITS, bucket_of, cell_of, level_of};
import package::broad_phase::sweep::{
    SKIN, Sweep, is_within, may_touch, should_collide, swept_radius, unpack_sweep,
};
import package::math::fixed::{COARSE_UNIT, approx_length, pack_pair, to_coarse, unpack_pair};
import package::math::formats::{Coarse, Coarse2, Position, Position2};
import package::obstacles::nearby::nearby_list;
import package::obstacles::surface::{SIDES, side_distance, surface_range};
import package::world::body::far_reach_of;
import package::world::read::{grid, grid_summary, ignored, nearby, params, proxies};
import package::world::scratch::{FIRST_OBSTACLE, FIRST_SIDE};
import package::world::slots::is_reordering;
import package::world::types::{
    BUNDLE, GHOST, KIND, MAX_CANDIDATES, MAX_CONTACTS, MAX_KINDS, MAX_LEVELS, STRAYING, WORKGROUP,
};
import package::world::write::{constraints, solver_bodies};

// What a search does with what it finds. Each is a literal at its call.
/// A body has no place in the pool until its neighbours are counted, so they go here first.
const TO_SHORT_LIST = 0u;
const TO_POOL = 1u;
/// Only counts the bodies within each of four far reaches.
const TO_CENSUS = 2u;

const SHORT_LIST = 12u;
/// The most bodies within a far reach. Among more than that, a near one stops a struck body first.
const MAX_FAR_NEIGHBOURS = 12u;

/// Interleaved by thread.
var<workgroup> short_lists: array<u32, SHORT_LIST * WORKGROUP>;
var<private> found: u32;
var<private> candidates: u32;
var<private> census: vec4u;

struct Query {
    slot: u32,
    proxy: Sweep,
    centre: Coarse2,
    far_reach: Coarse,
    sink: u32,
    /// Where its list starts in the sink.
    start: u32,
    /// Whether slots are in cell order, and so are their own entries in the grid.
    is_ordered: bool,
    /// Whether any kinds ignore each other.
    may_ignore: bool,
}

fn add_neighbour(query: Query, link: u32) {
    if query.sink == TO_POOL {
        constraints[query.start + found * BUNDLE].link = link;
    } else {
        short_lists[query.start + min(found, SHORT_LIST - 1u) * WORKGROUP] = link;
    }
    found++;
}

fn is_crowded() -> bool {
    return found > MAX_CONTACTS || candidates > MAX_CANDIDATES;
}

/// Each is two thirds of the last.
fn shorter_reaches(far_reach: Coarse) -> vec4i {
    return (far_reach * vec4(32, 21, 14, 9)) >> vec4(5u);
}

/// Fills this thread's short list, as far as that goes, and counts the neighbours in `found`.
fn search_briefly(slot: u32, lane: u32) {
    // A software driver would run both sides of a branch within the search's inner loop.
    if is_reordering() {
        search(slot, TO_SHORT_LIST, lane, true);
    } else {
        search(slot, TO_SHORT_LIST, lane, false);
    }
    let has_too_many = found > MAX_FAR_NEIGHBOURS && candidates <= MAX_CANDIDATES;
    if has_too_many && far_reach_of(solver_bodies[slot]) > 0 {
        search(slot, TO_CENSUS, 0u, is_reordering());
        let reaches = shorter_reaches(far_reach_of(solver_bodies[slot]));
        // It never falls to 0, which would say that no fast body is near.
        let fitting = select(vec4(1), reaches, census <= vec4(MAX_FAR_NEIGHBOURS));
        var pair = unpack_pair(solver_bodies[slot].far_reach_and_angle);
        pair.x = max(max(fitting.x, fitting.y), max(fitting.z, fitting.w));
        solver_bodies[slot].far_reach_and_angle = pack_pair(pair);
        search(slot, TO_SHORT_LIST, lane, is_reordering());
    }
}

fn search(slot: u32, sink: u32, start: u32, is_ordered: bool) {
    found = 0u;
    candidates = 0u;
    let body = solver_bodies[slot];
    let proxy = unpack_sweep(proxies[slot]);
    let centre = to_coarse(body.position);
    let query = Query(slot, proxy, centre, far_reach_of(body), sink, start, is_ordered, ignored.any.x != 0u);
    if (proxy.traits & GHOST) == 0u {
        let low = min(proxy.centre - swept_radius(proxy), query.centre - query.far_reach);
        let high = max(proxy.centre + swept_radius(proxy), query.centre + query.far_reach);
        for (var level = 0u; level < MAX_LEVELS; level++) {
            let longest = grid_summary.longest_reach[level / 4u][level % 4u];
            if longest > 0 {
                let first = cell_of(low - longest, level);
                search_level(query, level, first, cell_of(high + longest, level));
            }
        }
    }
    if sink != TO_CENSUS {
        search_surfaces(query, body.position, body.radius);
    }
}

/// Takes each row of cells from `low` to `high`, a tile's part of it at a time.
fn search_level(query: Query, level: u32, low: vec2i, high: vec2i) {
    var cell = low;
    while cell.y <= high.y && candidates <= MAX_CANDIDATES {
        let last = min(cell.x | ((1i << TILE_BITS.x) - 1), high.x);
        let start = bucket_of(cell, level);
        let begin = grid[start];
        let end = grid[start + u32(last - cell.x) + 1u];
        candidates += end - begin;
        for (var entry = begin; entry < select(begin, end, candidates <= MAX_CANDIDATES); entry++) {
            try_candidate(query, entry, level, cell);
        }
        cell = select(vec2(last + 1, cell.y), vec2(low.x, cell.y + 1), last == high.x);
    }
}

fn try_candidate(query: Query, entry: u32, level: u32, cell: vec2i) {
    var slot = entry;
    if !query.is_ordered {
        slot = grid[params.first_entry + entry];
    }
    let other = unpack_sweep(proxies[slot]);
    // Other rows, tiles and levels may share these buckets, and have their own turn.
    let apart = cell_of(other.centre, level) ^ cell;
    let belongs = (level_of(other) == level) & (((apart.x >> TILE_BITS.x) | apart.y) == 0);
    var counts = belongs & should_collide(query.proxy.traits, other.traits) & (slot != query.slot);
    if query.may_ignore {
        let pair = (query.proxy.traits & KIND) * MAX_KINDS + (other.traits & KIND);
        counts &= ((ignored.bits[pair / 128u][(pair / 32u) % 4u] >> (pair % 32u)) & 1u) == 0u;
    }
    if query.sink == TO_CENSUS {
        let offset = to_coarse(solver_bodies[slot].position) - query.centre;
        let reaches = shorter_reaches(query.far_reach);
        let is_inside = counts & is_within(offset, query.far_reach);
        census += select(vec4u(), vec4u(vec4(dot(offset, offset)) <= reaches * reaches), is_inside);
        return;
    }
    // The other's centre lies no further than this from its proxy's.
    let strayed = approx_length(other.half_travel) + SKIN + COARSE_UNIT;
    let is_far = (query.far_reach > 0)
        & is_within(other.centre - query.centre, query.far_reach + strayed);
    if counts & (may_touch(query.proxy, other) | is_far) {
        add_neighbour(query, slot);
    }
}

/// The host lists obstacles by all that they can ever sweep, so their motion needs no new search.
fn search_surfaces(query: Query, position: Position2, radius: Position) {
    let range = radius + surface_range() + i32(STRAYING);
    if any(min(position, params.tank - position) <= vec2(range)) {
        for (var side = 0u; side < SIDES; side++) {
            if side_distance(position, side) <= range {
                add_neighbour(query, FIRST_SIDE + side);
            }
        }
    }
    let list = nearby_list(position);
    for (var entry = list.x; entry < list.y; entry++) {
        add_neighbour(query, FIRST_OBSTACLE + nearby[entry]);
    }
}

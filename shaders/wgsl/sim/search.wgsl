// Finds all that one body may touch in this tick: other bodies, the tank and obstacles.
//
// Links go to a short list at first, since the body has no place in the pool until they are
// counted. `to_pool` is a literal at each call.

import package::sim::body::{kind_of, tick_travel};
import package::sim::fixed::{UNIT, roughly, within};
import package::sim::grid::{
    Sweep, bucket_of, cell_of, level_of, may_touch, swept_radius, unpack_sweep,
};
import package::sim::read::{cells, nearby, poses, reaches, rules, sorted, tick};
import package::sim::scratch::{FIRST_OBSTACLE, FIRST_SIDE, STANDBY};
import package::sim::shapes::from_axis;
import package::sim::surface::{
    SIDES, clearance, in_frame_of, is_in_play, place_of, side_distance, velocity_at,
};
import package::sim::types::{
    BUNDLE, Body, FAMILY, FLOATS, GHOST, KIND, MAX_CANDIDATES, MAX_CONTACTS, MAX_LEVELS,
    PASSES_OTHER_FAMILIES, PASSES_OTHER_KINDS,
};
import package::sim::write::{contacts, report};

const SHORT_LIST = 16u;

/// The newest link first. It is shifted and never indexed, so that it stays in registers.
var<private> short_list: array<vec4u, SHORT_LIST / 4u>;
var<private> found: u32;
var<private> candidates: u32;
/// Where this body's contacts start in the pool.
var<private> first: u32;

fn note(link: u32, to_pool: bool) {
    if to_pool {
        contacts[first + found * BUNDLE].link = link;
    } else {
        let old = short_list;
        short_list = array(
            vec4(link, old[0].xyz),
            vec4(old[0].w, old[1].xyz),
            vec4(old[1].w, old[2].xyz),
            vec4(old[2].w, old[3].xyz),
        );
    }
    found++;
}

fn pop() -> u32 {
    let old = short_list;
    short_list = array(
        vec4(old[0].yzw, old[1].x),
        vec4(old[1].yzw, old[2].x),
        vec4(old[2].yzw, old[3].x),
        old[3].yzww,
    );
    return old[0].x;
}

fn is_crowded() -> bool {
    return found > MAX_CONTACTS || candidates > MAX_CANDIDATES;
}

fn search(slot: u32, to_pool: bool) {
    found = 0u;
    candidates = 0u;
    let own = unpack_sweep(reaches[slot]);
    if (own.traits & GHOST) == 0u {
        for (var level = 0u; level < MAX_LEVELS; level++) {
            let longest = atomicLoad(&report.longest_reach[level]);
            if longest > 0 {
                search_level(slot, own, level, swept_radius(own) + longest, to_pool);
            }
        }
    }
    search_surfaces(sorted[slot], to_pool);
}

fn search_level(slot: u32, own: Sweep, level: u32, range: i32, to_pool: bool) {
    let low = cell_of(own.centre - range, level);
    let high = cell_of(own.centre + range, level);
    let columns = min(u32(high.x - low.x) + 1u, rules.buckets);
    for (var row = low.y; row <= high.y; row++) {
        let start = bucket_of(vec2(low.x, row), level);
        let begin = cells[start];
        var end = cells[min(start + columns, rules.buckets)];
        // A run of buckets may wrap round the end of the table.
        let turn = end;
        if start + columns > rules.buckets {
            end += cells[start + columns - rules.buckets];
        }
        candidates += end - begin;
        if is_crowded() {
            return;
        }
        for (var next = begin; next < end; next++) {
            let other_slot = select(next, next - turn, next >= turn);
            let other = unpack_sweep(reaches[other_slot]);
            // Other rows and levels may share these buckets, and have their own turn.
            let belongs = (level_of(other) == level) & (cell_of(other.centre, level).y == row);
            let meets = may_touch(own, other) & collide(own.traits, other.traits);
            if belongs & meets & (other_slot != slot) {
                note(other_slot, to_pool);
            }
        }
    }
}

fn collide(traits: u32, other_traits: u32) -> bool {
    let either = traits | other_traits;
    let must_share = FLOATS
        | select(0u, KIND, (either & PASSES_OTHER_KINDS) != 0u)
        | select(0u, FAMILY, (either & PASSES_OTHER_FAMILIES) != 0u);
    return ((traits ^ other_traits) & must_share) == 0u;
}

/// Surfaces are sought as far as top speed could carry the body, which may be struck mid-tick.
fn search_surfaces(body: Body, to_pool: bool) {
    let radius = kind_of(body.tag).radius;
    let likely = roughly(tick_travel(body.velocity)) + UNIT;
    let possible = tick_travel(vec2(rules.max_speed, 0)).x + UNIT;

    if any(min(body.position, rules.tank - body.position) - radius <= vec2(possible)) {
        for (var side = 0u; side < SIDES; side++) {
            let gap = side_distance(body.position, side) - radius;
            if gap <= possible {
                note((FIRST_SIDE + side) | select(0u, STANDBY, gap > likely), to_pool);
            }
        }
    }

    let cell = bitcast<vec2u>((body.position - tick.nearby_origin) >> vec2(tick.nearby_cell_bits));
    if any(cell >= tick.nearby_cells) {
        return;
    }
    let list = cell.y * tick.nearby_cells.x + cell.x;
    for (var entry = nearby[list]; entry < nearby[list + 1u]; entry++) {
        let pose = poses[nearby[entry]];
        if !is_in_play(pose, body.position) {
            continue;
        }
        let offset = in_frame_of(pose, body.position);
        let sweep = roughly(tick_travel(velocity_at(pose, place_of(pose, offset.x))));
        let touching = clearance(pose, radius) + sweep;
        let apart = from_axis(offset, pose.half_length);
        if within(apart, u32(touching + possible)) {
            let standby = select(STANDBY, 0u, within(apart, u32(touching + likely)));
            note((FIRST_OBSTACLE + nearby[entry]) | standby, to_pool);
        }
    }
}

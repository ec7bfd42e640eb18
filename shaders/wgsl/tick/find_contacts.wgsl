// Lists all that each body may touch in this tick, and packs the lists into the pool.
//
// A body searches once, into a short list of its own. The workgroup then claims one stretch of
// the pool for all its bodies. Only a body whose list ran over searches again.

import package::sim::body::{kind_of, tick_travel};
import package::sim::fixed::{UNIT, roughly, within};
import package::sim::grid::{bucket_of, cell_of, ghost_bucket, level_of, may_touch, swept_radius};
import package::sim::read::{cells, nearby, poses, reaches, rules, sorted, tick};
import package::sim::shapes::from_axis;
import package::sim::surface::{
    SIDES, clearance, in_frame_of, is_in_play, place_of, side_distances, velocity_at,
};
import package::sim::threads::{sum_workgroup, thread_index};
import package::sim::types::{
    Body, FAMILY, FIRST_OBSTACLE, FIRST_SIDE, FLOATS, GHOST, KIND, MAX_CANDIDATES, MAX_CONTACTS,
    MAX_LEVELS, PASSES_OTHER_FAMILIES, PASSES_OTHER_KINDS, Reach, STANDBY, WORKGROUP,
};
import package::sim::write::{contacts, report, work};

const SHORT_LIST = 16u;
const UNCLAIMED = ~0u;
/// Past any pool. Claims stop here, so that their sum cannot wrap.
const HOPELESS = 1u << 30u;

var<private> short_list: array<u32, SHORT_LIST>;
var<private> found: u32;
var<private> candidates: u32;
/// Where this body's contacts start in the pool.
var<private> first: u32;
var<workgroup> claimed: u32;

@compute @workgroup_size(WORKGROUP)
fn find_contacts(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let slot = thread_index(id);
    let in_use = slot < cells[ghost_bucket() + 1u];
    first = UNCLAIMED;
    if in_use {
        search(slot);
    }
    if is_crowded() {
        atomicStore(&report.crowded, 1u);
        found = 0u;
    }
    if tick.counts_candidates != 0u {
        atomicAdd(&report.candidates, candidates);
    }

    let sum = sum_workgroup(lane, found);
    if lane == 0u {
        claimed = HOPELESS;
        if atomicLoad(&report.contacts) < HOPELESS {
            claimed = atomicAdd(&report.contacts, sum.total);
        }
    }
    workgroupBarrier();
    first = claimed + sum.before;
    if !in_use || first + found > tick.pool {
        return;
    }
    work[slot].first = first;
    work[slot].end = first + found;
    if found > SHORT_LIST {
        search(slot);
        return;
    }
    for (var index = 0u; index < found; index++) {
        contacts[first + index].link = short_list[index];
    }
}

fn note(link: u32) {
    if first != UNCLAIMED {
        contacts[first + found].link = link;
    } else if found < SHORT_LIST {
        short_list[found] = link;
    }
    found++;
}

fn is_crowded() -> bool {
    return found > MAX_CONTACTS || candidates > MAX_CANDIDATES;
}

fn search(slot: u32) {
    found = 0u;
    candidates = 0u;
    let own = reaches[slot];
    if (own.traits & GHOST) == 0u {
        for (var level = 0u; level < MAX_LEVELS; level++) {
            let longest = atomicLoad(&report.longest_reach[level]);
            if longest > 0 {
                search_level(slot, own, level, swept_radius(own) + longest);
            }
        }
    }
    search_surfaces(sorted[slot]);
}

fn search_level(slot: u32, own: Reach, level: u32, range: i32) {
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
            let other = reaches[other_slot];
            // Other rows and levels may share these buckets, and have their own turn.
            let belongs = level_of(other.traits) == level && cell_of(other.centre, level).y == row;
            if belongs && other_slot != slot && may_touch(own, other) && collide(own.traits, other.traits) {
                note(other_slot);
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
fn search_surfaces(body: Body) {
    let radius = kind_of(body.tag).radius;
    let likely = roughly(tick_travel(body.velocity)) + UNIT;
    let possible = tick_travel(vec2(rules.max_speed, 0)).x + UNIT;

    let gaps = side_distances(body.position) - radius;
    if any(gaps <= vec4(possible)) {
        for (var side = 0u; side < SIDES; side++) {
            if gaps[side] <= possible {
                note((FIRST_SIDE + side) | select(0u, STANDBY, gaps[side] > likely));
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
            note((FIRST_OBSTACLE + nearby[entry]) | standby);
        }
    }
}

// At the end of each window of ticks: finds which bodies only tremble, and puts those to sleep.
//
// A body trembles if it keeps turning back and gets nowhere. What slides, falls or topples keeps its
// heading, however slow it is.

import package::broad_phase::sweep::{body_sweep, sweep_of, swept_radius};
import package::links::sums::link_count;
import package::math::fixed::{ONE, approx_length, unpack_pair};
import package::math::formats::{POSITION_BITS, Position2};
import package::math::threads::thread_index;
import package::merge::twin::is_waiting;
import package::obstacles::nearby::nearby_list;
import package::sleep::idle::is_idle;
import package::sleep::maps::{
    DRIFTING, WAKING, any_marked, cells_around, halo_of, is_nudged, mark_cells,
};
import package::sleep::rest::HUM;
import package::solver::mass_splitting::doubled_angle;
import package::solver::task::{Contacts, contacts_of, slot_of};
import package::world::body::{is_alive, kind_of};
import package::world::read::{constraints, impulses, nearby, obstacles, state, tasks, tick};
import package::world::types::{
    ANCHOR_BITS, ANCHOR_SHIFT, ASLEEP, BRACED, BUNDLE, Body, CALM, CALM_STEP, DRIVEN, GHOST,
    HEADINGS, NUDGES, STANDS, STIRS, TANK_HITS, WORKGROUP,
};
import package::world::write::{bodies, population};

/// An anchor is the low bits of a position, in 2^-5 unit.
const ANCHOR_STEP = POSITION_BITS - 5u;
/// In those steps: the furthest that trembling takes a body.
const TREMOR = 32;
/// Pushes are in line if the sine of the angle between them is less than this.
const IN_LINE = ONE / 512;

@compute @workgroup_size(WORKGROUP)
fn judge_rest(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= state.count || is_idle(thread) {
        return;
    }
    let slot = slot_of(thread, tasks[thread]);
    let body = bodies[slot];
    if !is_alive(body) || (body.rest & (ASLEEP | STIRS)) != 0u {
        return;
    }
    let sweep = body_sweep(body);
    let is_solid = (sweep.traits & GHOST) == 0u;
    let awaits_machine = link_count(slot) != 0u || is_near_machine(body.position);
    if awaits_machine && is_solid {
        // It may be struck or pulled in a tick that it began at rest.
        mark_cells(DRIFTING, halo_of(sweep));
    }
    // A field that lets a body through others may follow them too, and so change unasked.
    let is_left_alone = sweep.traits == kind_of(body.tag).traits && !awaits_machine;
    let calm = body.rest & CALM;
    var rest = body.rest & ~(CALM | BRACED);
    if calm == 0u || !is_left_alone || is_waiting(body.tag) || has_strayed(body) {
        rest = (rest & NUDGES) | CALM_STEP | (anchor_of(body.position) << ANCHOR_SHIFT);
    } else if (rest & HEADINGS) == HEADINGS {
        rest = (rest & ~HEADINGS) | min(calm + CALM_STEP, CALM);
    } else {
        rest |= min(calm, CALM - CALM_STEP);
    }
    rest |= select(0u, BRACED, is_braced(contacts_of(tasks[thread])));
    if (rest & (CALM | BRACED)) == (CALM_STEP | BRACED) && is_solid {
        mark_cells(DRIFTING, cells_around(sweep.centre, swept_radius(sweep)));
    }
    bodies[slot].rest = rest;
}

@compute @workgroup_size(WORKGROUP)
fn fall_asleep(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= population.count || is_idle(slot) {
        return;
    }
    var body = bodies[slot];
    if (body.rest & (CALM | STIRS | NUDGES)) != CALM || !may_stop(body) {
        return;
    }
    body.velocity = vec2i();
    body.spin = 0;
    body.tag &= ~(DRIVEN | TANK_HITS);
    body.moved = 0u;
    body.turning &= 0xffffu;
    body.rest = ASLEEP | (body.rest & BRACED);
    bodies[slot] = body;
    atomicAdd(&population.asleep, 1u);
}

fn may_stop(body: Body) -> bool {
    let sweep = sweep_of(body.position, body.velocity, kind_of(body.tag).radius, 0u);
    let cells = cells_around(sweep.centre, swept_radius(sweep));
    let is_rolling = max(approx_length(body.velocity), abs(body.spin)) > HUM;
    let is_unsettled = (body.rest & BRACED) == 0u && (is_rolling || is_nudged(sweep.centre));
    return !is_unsettled && !any_marked(WAKING, cells) && !any_marked(DRIFTING, cells);
}

fn is_braced(contacts: Contacts) -> bool {
    // The least and most of each component of the normals, turned to twice their angles so that
    // opposite ones agree.
    var low = vec2(ONE);
    var high = vec2(-ONE);
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        if impulses[index] > 0 {
            let line = doubled_angle(unpack_pair(constraints[index].normal));
            low = min(low, line);
            high = max(high, line);
        }
    }
    return any(high - low >= vec2(2 * IN_LINE));
}

fn anchor_of(position: Position2) -> u32 {
    let steps = (vec2u(position) >> vec2(ANCHOR_STEP)) % (1u << ANCHOR_BITS);
    return steps.x | (steps.y << ANCHOR_BITS);
}

fn has_strayed(body: Body) -> bool {
    let anchor = vec2(body.rest >> ANCHOR_SHIFT, body.rest >> (ANCHOR_SHIFT + ANCHOR_BITS));
    let steps = (vec2u(body.position) >> vec2(ANCHOR_STEP)) - anchor;
    let moved = bitcast<vec2i>(steps << vec2(32u - ANCHOR_BITS)) >> vec2(32u - ANCHOR_BITS);
    return approx_length(moved) > TREMOR;
}

/// Whether an obstacle that moves, carries or grows could ever reach the place.
fn is_near_machine(position: Position2) -> bool {
    let list = nearby_list(position);
    var is_near = false;
    for (var entry = list.x; entry < list.y; entry++) {
        let obstacle = obstacles[nearby[entry]];
        let is_growing = tick.number + 1u - obstacle.born < obstacle.growing_ticks;
        is_near |= obstacle.path != STANDS || obstacle.belt != 0 || is_growing;
    }
    return is_near;
}

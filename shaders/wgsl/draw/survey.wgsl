// Turns the engine's buffers into the marks of an overlay. Only marks in view are listed, in no
// fixed order. Loads come from the impulse cache, which sleepers have too. Between ticks, `tasks` and
// `constraints` still hold the last tick's lists.

import package::draw::mark::{FRAME, Mark};
import package::broad_phase::grid::{cell_of, level_of};
import package::broad_phase::sweep::{sweep_of, with_skin};
import package::math::fixed::{COARSE_UNIT, ONE, UNIT, unpack_pair};
import package::math::formats::DRAWN_BITS;
import package::math::threads::thread_index;
import package::obstacles::surface::side_normal;
import package::solver::task::{contacts_of, slot_of};
import package::world::body::{cache_range, cache_word, is_alive, kind_of};
import package::world::directory::{NO_SLOT, enter_slot, slot_with_id};
import package::world::read::{
    bodies, constraints, impulse_cache, impulses, poses, solver_bodies, state, tasks, tick,
};
import package::world::scratch::{FIRST_OBSTACLE, FIRST_SIDE, HELD, OTHER};
import package::world::types::{
    ASLEEP, BUNDLE, Body, CACHED_KEY, CACHED_NORMAL, FIRST_OBSTACLE_KEY, FIRST_SIDE_KEY, GHOST, KIND,
    MAX_KINDS, STIRS, WORKGROUP,
};

/// Colours in a key.
const STOPS = 5u;
/// The key of the speed overlay starts here, in units/s, and each colour is ten times faster.
const SLOWEST = 0.1;
/// A body shows its heading if it is this fast, in units/s, and this large, in pixels.
const HEADING_SPEED = 3.0;
const HEADING_RADIUS = 3.0;
/// Forces are summed as logarithms, in this many steps to a doubling.
const LOG_STEPS = 4.0;

// The key of the contacts overlay.
const LOADED = 0.0;
const ON_SURFACE = 1.0;
const NO_LOAD = 2.0;

struct Survey {
    colors: array<vec4f, STOPS>,
    /// Of each kind, four to an element.
    masses: array<vec4f, MAX_KINDS / 4u>,
    /// As in `View`. The corners of the picture are in units from it.
    anchor: vec2i,
    low: vec2f,
    high: vec2f,
    pixels_per_unit: f32,
    blend: f32,
    unit_speed: f32,
    @size(12) span: u32,
}

/// It starts with the arguments of an indirect draw.
struct Tally {
    vertices: u32,
    marks: atomic<u32>,
    first_vertex: u32,
    first_mark: u32,
    loaded: atomic<u32>,
    log_forces: atomic<i32>,
}

@group(0) @binding(100) var<uniform> survey: Survey;
@group(0) @binding(101) var<storage, read_write> tally: Tally;
@group(0) @binding(102) var<storage, read_write> marks: array<Mark>;

/// The cell that each body is about to be sorted into.
@compute @workgroup_size(WORKGROUP)
fn mark_cells(@builtin(global_invocation_id) id: vec3u) {
    let body = body_in(thread_index(id));
    if !is_alive(body) || (kind_of(body.tag).traits & GHOST) != 0u {
        return;
    }
    let sweep = with_skin(sweep_of(body.position, body.velocity, kind_of(body.tag).radius, 0u));
    let level = level_of(sweep);
    let far = vec2(1u << 30u);
    let sides = vec2i(far / vec2u(cell_of(vec2i(far), level)));
    let corner = cell_of(sweep.centre, level) * sides - survey.anchor * COARSE_UNIT;
    let unit = f32(COARSE_UNIT);
    list(Mark(vec2f(corner) / unit, vec2f(corner + sides) / unit, FRAME, key_color(f32(level))));
}

@compute @workgroup_size(WORKGROUP)
fn mark_speeds(@builtin(global_invocation_id) id: vec3u) {
    let body = body_in(thread_index(id));
    if !is_alive(body) {
        return;
    }
    let centre = centre_of(body);
    let velocity = vec2f(body.velocity) * survey.unit_speed;
    let speed = max(length(velocity), SLOWEST);
    list(Mark(centre, centre, 0.94 * body.radius, key_color(log(speed / SLOWEST) / log(10.0))));
    if speed > HEADING_SPEED && body.radius * survey.pixels_per_unit > HEADING_RADIUS {
        list(Mark(centre, centre + 0.9 * body.radius * velocity / speed, 0.0, pack4x8unorm(vec4(1.0))));
    }
}

@compute @workgroup_size(WORKGROUP)
fn mark_sleep(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    let body = body_in(slot);
    if !is_alive(body) {
        return;
    }
    var stop = 2u + u32((body.rest & STIRS) != 0u);
    if (body.rest & ASLEEP) != 0u {
        // No tick runs once all sleep, so the last one's flags would stay.
        stop = u32(state.asleep < state.live && (solver_bodies[slot].rest & HELD) != 0u);
    }
    list(Mark(centre_of(body), centre_of(body), 0.94 * body.radius, key_color(f32(stop))));
}

@compute @workgroup_size(WORKGROUP)
fn index_bodies(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if is_alive(body_in(slot)) {
        enter_slot(bodies[slot].id, slot);
    }
}

@compute @workgroup_size(WORKGROUP)
fn mark_contacts(@builtin(global_invocation_id) id: vec3u) {
    let body = body_in(thread_index(id));
    let cache = cache_range(body.cache);
    for (var entry = cache.x; entry < cache.y; entry += BUNDLE) {
        let bond = cached_bond(body, entry);
        if bond.is_shown {
            list(Mark(bond.start, bond.end, 0.0, key_color(select(LOADED, ON_SURFACE, bond.is_on_surface))));
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn mark_gaps(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= state.count {
        return;
    }
    let slot = slot_of(thread, tasks[thread]);
    let contacts = contacts_of(tasks[thread]);
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let other = constraints[index].link & OTHER;
        let bond = bond_of(bodies[slot], other, 0);
        if bond.is_shown && slot < other && impulses[index] <= 0 {
            list(Mark(bond.start, bond.end, 0.0, key_color(NO_LOAD)));
        }
    }
}

/// Finds the geometric mean of the forces in view, which `mark_loads` measures against.
@compute @workgroup_size(WORKGROUP)
fn weigh_loads(@builtin(global_invocation_id) id: vec3u) {
    let body = body_in(thread_index(id));
    let cache = cache_range(body.cache);
    var loaded = 0u;
    var log_forces = 0.0;
    for (var entry = cache.x; entry < cache.y; entry += BUNDLE) {
        let bond = cached_bond(body, entry);
        if bond.is_shown {
            loaded++;
            log_forces += log2(bond.force);
        }
    }
    if loaded > 0u {
        atomicAdd(&tally.loaded, loaded);
        atomicAdd(&tally.log_forces, i32(round(log_forces * LOG_STEPS)));
    }
}

@compute @workgroup_size(WORKGROUP)
fn mark_loads(@builtin(global_invocation_id) id: vec3u) {
    let body = body_in(thread_index(id));
    let cache = cache_range(body.cache);
    let usual = f32(atomicLoad(&tally.log_forces)) / LOG_STEPS / f32(max(atomicLoad(&tally.loaded), 1u));
    for (var entry = cache.x; entry < cache.y; entry += BUNDLE) {
        let bond = cached_bond(body, entry);
        if bond.is_shown {
            let doublings = log2(bond.force) - usual;
            let radius = min(0.03 * exp2(0.6 * doublings), 0.14) * length(bond.end - bond.start);
            list(Mark(bond.start, bond.end, radius, key_color(doublings + 1.0)));
        }
    }
}

/// A contact as a line: between two centres, or from a centre to the rim that faces a surface.
struct Bond {
    start: vec2f,
    end: vec2f,
    /// Up to a factor that all share.
    force: f32,
    is_on_surface: bool,
    /// It is in view, and neither side has gone.
    is_shown: bool,
}

fn cached_bond(body: Body, entry: u32) -> Bond {
    let other = link_to(bitcast<u32>(impulse_cache[cache_word(entry, CACHED_KEY)]));
    if other == NO_SLOT {
        return Bond();
    }
    return bond_of(body, other, impulse_cache[cache_word(entry, CACHED_NORMAL)]);
}

/// The slot, side or obstacle that has a key.
fn link_to(key: u32) -> u32 {
    if key >= FIRST_OBSTACLE_KEY {
        // Obstacles lie in the order of their keys.
        let count = tick.obstacle_count;
        var index = 0u;
        for (var step = 1u << firstLeadingBit(count | 1u); step > 0u; step = step >> 1u) {
            index += select(0u, step, index + step < count && poses[index + step].key <= key);
        }
        return select(NO_SLOT, FIRST_OBSTACLE + index, index < count && poses[index].key == key);
    }
    if key >= FIRST_SIDE_KEY {
        return FIRST_SIDE + key - FIRST_SIDE_KEY;
    }
    return slot_with_id(key);
}

fn bond_of(body: Body, other: u32, impulse: i32) -> Bond {
    let start = centre_of(body);
    var bond = Bond(start, start, f32(impulse), other >= FIRST_SIDE, is_alive(body));
    if bond.is_on_surface {
        bond.end += body.radius * towards_surface(other, start);
        bond.force /= lightness_of(body);
    } else {
        let partner = bodies[other];
        bond.end = centre_of(partner);
        bond.force /= lightness_of(body) + lightness_of(partner);
        bond.is_shown = bond.is_shown && is_alive(partner);
    }
    bond.is_shown = bond.is_shown && is_in_view(bond.start, bond.end, 0.0);
    return bond;
}

fn towards_surface(other: u32, point: vec2f) -> vec2f {
    if other < FIRST_OBSTACLE {
        return -vec2f(side_normal(other - FIRST_SIDE)) / f32(ONE);
    }
    let ends = poses[other - FIRST_OBSTACLE].ends;
    let start = in_units(ends.xy) - point;
    let axis = in_units(ends.zw) - in_units(ends.xy);
    let nearest = start + axis * saturate(-dot(start, axis) / max(dot(axis, axis), 1e-6));
    return nearest / max(length(nearest), 1e-6);
}

fn body_in(slot: u32) -> Body {
    if slot >= survey.span {
        return Body();
    }
    return bodies[slot];
}

fn lightness_of(body: Body) -> f32 {
    let kind = body.tag & KIND;
    return 1.0 / survey.masses[kind / 4u][kind % 4u];
}

fn in_units(position: vec2i) -> vec2f {
    return vec2f(position - survey.anchor * UNIT) / f32(UNIT);
}

fn centre_of(body: Body) -> vec2f {
    let moved = vec2f(unpack_pair(body.moved)) / f32(1u << DRAWN_BITS);
    return in_units(body.position) - moved * (1.0 - survey.blend);
}

/// The colour that lies `stop` colours along the key.
fn key_color(stop: f32) -> u32 {
    let held = clamp(stop, 0.0, f32(STOPS - 1u));
    let below = min(u32(held), STOPS - 2u);
    return pack4x8unorm(mix(survey.colors[below], survey.colors[below + 1u], held - f32(below)));
}

fn is_in_view(a: vec2f, b: vec2f, radius: f32) -> bool {
    return all(max(a, b) + radius >= survey.low) && all(min(a, b) - radius <= survey.high);
}

fn list(mark: Mark) {
    if is_in_view(mark.start, mark.end, max(mark.radius, 0.0)) {
        let place = atomicAdd(&tally.marks, 1u);
        if place < arrayLength(&marks) {
            marks[place] = mark;
        } else {
            atomicSub(&tally.marks, 1u);
        }
    }
}

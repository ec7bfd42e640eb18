// Reads each body's contacts a last time, for what it touched and which impulses to cache, and
// writes the body back as the tick leaves it.

import package::math::fixed::{
    MAX_GAP, ONE, UNIT, dot_q15, pack_pair, scale, scale_q30, shift_down, split_fine, stretch,
    to_fine, unpack_pair,
};
import package::math::formats::{DRAWN_BITS, Fine, Fine2, Motion, POSITION_BITS, Position};
import package::math::threads::thread_index;
import package::merge::twin::{Twin, deeper_twin, is_twin, is_waiting, leaves_hole, may_merge};
import package::obstacles::surface::{FLOOR, velocity_at};
import package::sleep::idle::is_idle;
import package::sleep::rest::{is_unbalanced, may_float, rest_after};
import package::solver::contact::{MAX_IMPULSE, is_obstacle, is_surface, other_of, share_in};
import package::solver::impulses::{Impulse, ROLLS, SPEED_PLANE, TRACKS_SPEEDS, load_impulse, tracked};
import package::solver::task::{Contacts, contacts_of, slot_of};
import package::world::body::{cache_word, cached_count, clamp_speed, is_dormant, kind_of};
import package::world::pairs::{REST_AND_LEFT, store_body};
import package::world::read::{constraints, params, state, tasks, tick};
import package::world::scratch::{
    CACHED_HERE, CONTACTS_SHIFT, ContactConstraint, FIRST_OBSTACLE, FIRST_SIDE, FROZEN_GAP, HELD, MOVES_CACHE,
    NO_PARTNER, STRUCK, SolverBody, WOKEN,
};
import package::world::types::{
    ALIVE, ASLEEP, BUNDLE, Body, CACHED_KEY, CACHED_NORMAL, CACHED_ROLLING, CACHED_TANGENT,
    CACHE_SHIFT, DRIVEN, DRIVEN_SHIFT, FIRST_SIDE_KEY, LANDED, MAX_CACHED, Pose, RUNNING, SHARDS,
    TANK_HITS, TANK_HITS_SHIFT, UNCACHED, WAIT_SHIFT, WORKGROUP,
};
import package::world::write::{body_pairs, impulse_cache, impulses, poses, report, solver_bodies};

/// The boosts of bumpers are summed this many bits coarser, so that a nest of them cannot wrap.
const BOOST_SHIFT = 6u;
/// `DRIVEN` counts down once in this many ticks. All do so together, so a heap cannot keep it up.
const DRIVEN_TICKS = 8u;

@compute @workgroup_size(WORKGROUP)
fn finish_contacts(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= tick.span || state.halted != RUNNING || is_idle(thread) {
        return;
    }
    if thread >= state.count {
        store_body(thread, Body());
        return;
    }
    let task = tasks[thread];
    let slot = slot_of(thread, task);
    let body = solver_bodies[slot];
    if (body.tag & ALIVE) == 0u {
        // What was removed has stirred its neighbours now.
        body_pairs[slot][REST_AND_LEFT] = vec2u();
        return;
    }
    if is_dormant(body.rest) {
        if (task.work & MOVES_CACHE) != 0u {
            move_dormant(slot, body, task.first);
        }
        if (body.rest & WOKEN) != 0u {
            body_pairs[slot][REST_AND_LEFT].x = 0u;
            atomicAdd(&report.woken, 1u);
        }
        return;
    }
    let contacts = contacts_of(task);
    let merges_on_touch = may_merge(body.tag);
    let merge_speed = kind_of(body.tag).merge_speed;
    var flags = body.tag & LANDED;
    var twin = Twin(NO_PARTNER, 0, 0u);
    var driven = body.tag & DRIVEN;
    var cached = 0u;
    var boosts = vec2i();
    var held_back = vec2i();
    var bearing = 0;
    var is_supported = false;
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let link = constraints[index].link;
        let other = other_of(link);
        let impulse = impulses[index];
        let material = constraints[index].material;
        let pushes = impulse > 0;
        is_supported |= pushes;
        // Saturating keeps the sum of a crowd's impulses from wrapping, in any order.
        let borne = scale(max(impulse, 0), select(share_in(material), 0, is_surface(link)));
        bearing = min(bearing + borne, MAX_IMPULSE);
        let has_pushed = pushes || (link & STRUCK) != 0u;
        var key = FIRST_SIDE_KEY + other - FIRST_SIDE;
        if is_obstacle(link) {
            let pose = poses[other - FIRST_OBSTACLE];
            key = pose.key;
            let moves = any((pose.from_velocity | pose.to_velocity) != vec2i()) || pose.grown < ONE
                || pose.swell != 0;
            driven |= select(0u, DRIVEN, moves && has_pushed);
            held_back += keep_centre_out(constraints[index], pose, task.travel, body.radius);
            if (link & STRUCK) != 0u && pose.boost != 0 {
                let normal = unpack_pair(constraints[index].normal);
                boosts += stretch(normal, pose.boost >> BOOST_SHIFT);
                poses[other - FIRST_OBSTACLE].kicked_at = tick.number + 1u;
            }
        }
        let may_catch_flags = (flags & LANDED) == 0u || tick.obstacle_count != 0u;
        if is_surface(link) || merges_on_touch || may_catch_flags {
            // Two things touch if they overlap, or if they pushed each other during the tick.
            let gap = constraints[index].gap;
            if gap <= 0 || has_pushed {
                if is_surface(link) {
                    flags |= surface_flags(link);
                } else {
                    let other_tag = solver_bodies[other].tag;
                    flags |= other_tag & LANDED;
                    driven = max(driven, other_tag & DRIVEN);
                    if merges_on_touch && is_twin(body.tag, other_tag) && is_fast_enough(index, merge_speed) {
                        twin = deeper_twin(twin, other, gap, body.id ^ solver_bodies[other].id);
                    }
                }
            }
        }
        if pushes && (material & CACHED_HERE) != 0u {
            if !is_surface(link) {
                key = solver_bodies[other].id;
            }
            cache_impulse(task.first + cached * BUNDLE, key, load_impulse(index));
            cached++;
        }
    }
    atomicAdd(&report.contacts[(thread / WORKGROUP) % SHARDS], task.work >> CONTACTS_SHIFT);
    if twin.slot != NO_PARTNER {
        solver_bodies[slot].twin = twin.slot;
        if tick.sleeps != 0u && leaves_hole(body.tag) {
            report.leaves_holes = 1u;
        }
    }
    if body.impact > 0 && body.impact == atomicLoad(&report.impact_speed) {
        atomicMax(&report.impact_id, ~body.id);
    }

    if driven != 0u && tick.number % DRIVEN_TICKS == 0u {
        driven -= 1u << DRIVEN_SHIFT;
    }
    let most = vec2(MAX_IMPULSE >> (BOOST_SHIFT - 1u));
    let boost = clamp(boosts, -most, most) << vec2(BOOST_SHIFT);
    let velocity = clamp_speed(task.motion.xy + boost, params.max_speed);
    let waited = select(0u, 1u << WAIT_SHIFT, is_waiting(body.tag));
    var tag = ((body.tag & ~(TANK_HITS | DRIVEN)) | flags | driven) - waited;
    var motion = vec3(velocity, task.motion.z);
    var travel = task.travel + held_back;
    var rest = 0u;
    if tick.sleeps != 0u {
        // What must merge, or has lost its cache or its support, is not at rest however still it is.
        let is_borne = is_supported || may_float(motion, body.position, body.tag);
        let may_rest = is_borne && twin.slot == NO_PARTNER && cached <= MAX_CACHED;
        if (body.rest & ASLEEP) == 0u {
            rest = rest_after(body.rest, motion, travel, bearing, may_rest);
        } else {
            let has_landed = ((tag ^ body.tag) & LANDED) != 0u;
            let wakes = (body.rest & WOKEN) != 0u || has_landed
                || is_unbalanced(motion, bearing, touches_awake(contacts));
            rest = select(0u, body.rest & ~HELD, may_rest && !wakes);
            tag = body.tag | (tag & LANDED);
            motion = Motion();
            travel = vec2i();
            atomicAdd(&report.held, 1u);
        }
        if (body.rest & (ASLEEP | WOKEN)) != 0u && (rest & ASLEEP) == 0u {
            atomicAdd(&report.woken, 1u);
        }
    }
    var moved = advance(body, travel, motion);
    moved.tag = tag;
    moved.rest = rest;
    // Keeping only some would let the order of contacts into the result.
    moved.cache = select((task.first << CACHE_SHIFT) | cached, UNCACHED, cached > MAX_CACHED);
    store_body(slot, moved);
}

fn touches_awake(contacts: Contacts) -> bool {
    var touches = false;
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        touches |= !is_surface(constraints[index].link) && constraints[index].gap != FROZEN_GAP;
    }
    return touches;
}

fn is_fast_enough(index: u32, merge_speed: Fine) -> bool {
    if TRACKS_SPEEDS {
        return tracked(SPEED_PLANE, index) >= merge_speed;
    }
    return true;
}

/// Puts back what `set_cache_aside` took out. The body may have a new slot too.
fn move_dormant(slot: u32, body: SolverBody, first: u32) {
    let count = cached_count(body.cache);
    for (var index = first; index < first + count * BUNDLE; index += BUNDLE) {
        cache_impulse(index, constraints[index].link, load_impulse(index));
    }
    var moved = advance(body, vec2i(), Motion());
    moved.tag = body.tag;
    moved.rest = body.rest;
    moved.cache = (first << CACHE_SHIFT) | count;
    store_body(slot, moved);
    solver_bodies[slot].cache = moved.cache;
}

fn cache_impulse(entry: u32, key: u32, impulse: Impulse) {
    impulse_cache[cache_word(entry, CACHED_KEY)] = bitcast<i32>(key);
    impulse_cache[cache_word(entry, CACHED_NORMAL)] = impulse.x;
    impulse_cache[cache_word(entry, CACHED_TANGENT)] = impulse.y;
    if ROLLS {
        impulse_cache[cache_word(entry, CACHED_ROLLING)] = impulse.z;
    }
}

fn surface_flags(link: u32) -> u32 {
    if is_obstacle(link) {
        return LANDED;
    }
    let side = other_of(link) - FIRST_SIDE;
    let hit = u32((link & STRUCK) != 0u) << (TANK_HITS_SHIFT + side);
    return select(0u, LANDED, side == FLOOR) | hit;
}

/// A light body that a heavy one drives at an obstacle would be squeezed through it. So whatever
/// the solver did, a centre goes no deeper than the obstacle's surface, or than it already was.
fn keep_centre_out(
    constraint: ContactConstraint,
    pose: Pose,
    travel: Fine2,
    radius: Position,
) -> Fine2 {
    let normal = unpack_pair(constraint.normal);
    let carried = velocity_at(pose, share_in(constraint.material)) * params.substeps;
    let closed = dot_q15(carried - travel, normal) + pose.swell * params.substeps;
    let depth = closed - constraint.gap - to_fine(min(radius, MAX_GAP));
    return stretch(normal, max(min(depth, closed), 0));
}

fn advance(start: SolverBody, travel: Fine2, motion: Motion) -> Body {
    let parts = split_fine(travel + unpack_pair(start.remainder));
    var body: Body;
    // The tank is a hard bound on the centre, however hard the body is pressed.
    body.position = clamp(start.position + parts.xy, vec2i(), params.tank);
    body.remainder = pack_pair(select(parts.zw, vec2i(), body.position == params.tank));
    body.velocity = motion.xy;
    body.spin = motion.z;
    body.id = start.id;
    body.moved = pack_pair(shift_down(body.position - start.position, POSITION_BITS - DRAWN_BITS));
    body.radius = f32(start.radius) / f32(UNIT);
    let turn = scale_q30(body.spin * params.substeps, kind_of(start.tag).turning);
    body.turning = pack_pair(vec2(unpack_pair(start.far_reach_and_angle).y + turn, turn));
    return body;
}

// Lists the touches that began in this tick, for the kinds that ask, and takes out what vanishes.

import package::math::fixed::{mix_hash, stretch, unpack_pair};
import package::math::formats::{DRAWN_BITS, POSITION_BITS};
import package::math::threads::thread_index;
import package::sensors::vanishing::vanish;
import package::sleep::idle::is_idle;
import package::solver::contact::{MAX_IMPULSE, is_obstacle, is_surface, other_of};
import package::solver::impulses::{SPEED_PLANE, SUM_PLANE, TRAVEL_PLANE, tracked};
import package::solver::task::{Contacts, contacts_of, slot_of};
import package::world::body::kind_of;
import package::world::events::{LISTED, TOUCHED, TOUCH_TOTALS, Touch, VANISHED, tier_of};
import package::world::read::{constraints, params, poses, state, tasks, tick};
import package::world::scratch::{FIRST_OBSTACLE, FIRST_SIDE, STRUCK, SolverBody};
import package::world::types::{
    BUNDLE, FIRST_OBSTACLE_KEY, FIRST_SIDE_KEY, KIND, REPORTS_TOUCHES, VANISHES, WORKGROUP,
};
import package::world::write::{impulses, solver_bodies, touches};

const NO_CONTACT = ~0u;

@compute @workgroup_size(WORKGROUP)
fn report_touches(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= min(tick.span, state.count) || is_idle(thread) {
        return;
    }
    let slot = slot_of(thread, tasks[thread]);
    let body = solver_bodies[slot];
    let wants = kind_of(body.tag).on_touch;
    let contacts = contacts_of(tasks[thread]);
    var fatal = NO_CONTACT;
    if (wants & VANISHES) != 0u {
        fatal = hardest_touch(contacts);
    }
    if fatal != NO_CONTACT {
        vanish(slot);
        atomicAdd(&touches.totals[(body.tag & KIND) * TOUCH_TOTALS + VANISHED], 1u);
    }
    if (wants & REPORTS_TOUCHES) == 0u {
        return;
    }
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let link = constraints[index].link;
        let others = wants_of(link);
        var is_new = (link & STRUCK) != 0u && !is_tremor(index);
        if fatal != NO_CONTACT {
            // What vanishes lists its end, and besides only what the other would have listed.
            let is_owed = select(is_new, is_touching(index), (others & VANISHES) != 0u);
            is_new = index == fatal || (is_owed && (others & REPORTS_TOUCHES) != 0u);
        }
        if is_new && !is_left_to_other(body.id, wants, link, others) {
            list_touch(body, contacts, index);
        }
    }
}

fn wants_of(link: u32) -> u32 {
    return select(kind_of(solver_bodies[select(other_of(link), 0u, is_surface(link))].tag).on_touch, 0u, is_surface(link));
}

/// Two that have come to rest together part and meet again by the solver's rounding.
fn is_tremor(index: u32) -> bool {
    return tracked(SPEED_PLANE, index) <= params.max_push_out >> 10u && tracked(SUM_PLANE, index) <= params.max_push_out >> 8u;
}

fn is_touching(index: u32) -> bool {
    return (constraints[index].link & STRUCK) != 0u || impulses[index] > 0 || constraints[index].gap <= 0;
}

/// With a body or an obstacle.
fn hardest_touch(contacts: Contacts) -> u32 {
    var hardest = NO_CONTACT;
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let link = constraints[index].link;
        if is_touching(index) && (is_obstacle(link) || !is_surface(link)) {
            hardest = select(hardest, index, hardest == NO_CONTACT || is_harder(index, hardest));
        }
    }
    return hardest;
}

fn is_harder(index: u32, other: u32) -> bool {
    let speeds = vec2(tracked(SPEED_PLANE, index), tracked(SPEED_PLANE, other));
    return speeds.x > speeds.y || (speeds.x == speeds.y && tie_break(index) < tie_break(other));
}

fn tie_break(index: u32) -> u32 {
    let link = constraints[index].link;
    if is_obstacle(link) {
        return poses[other_of(link) - FIRST_OBSTACLE].key;
    }
    return name_of(link);
}

/// As `Touch.other`.
fn name_of(link: u32) -> u32 {
    if is_obstacle(link) {
        return FIRST_OBSTACLE_KEY + poses[other_of(link) - FIRST_OBSTACLE].id;
    }
    if is_surface(link) {
        return FIRST_SIDE_KEY + other_of(link) - FIRST_SIDE;
    }
    return solver_bodies[other_of(link)].id;
}

/// Of two that ask, one that vanishes lists the touch, and otherwise the lower id.
fn is_left_to_other(id: u32, wants: u32, link: u32, others: u32) -> bool {
    let comes_first = select((others & VANISHES) != 0u, name_of(link) < id, ((wants ^ others) & VANISHES) == 0u);
    return (others & REPORTS_TOUCHES) != 0u && comes_first;
}

fn list_touch(body: SolverBody, contacts: Contacts, index: u32) {
    let link = constraints[index].link;
    let name = name_of(link);
    var impulse = tracked(SUM_PLANE, index);
    // A chain is one obstacle: its hardest segment speaks for it, and rolling on is no new touch.
    for (var other = contacts.first; is_obstacle(link) && other < contacts.end; other += BUNDLE) {
        if other != index && name_of(constraints[other].link) == name {
            let is_struck = (constraints[other].link & STRUCK) != 0u;
            if select(tracked(SUM_PLANE, other) > 0, is_harder(other, index), is_struck) {
                return;
            }
            impulse = min(impulse + tracked(SUM_PLANE, other), MAX_IMPULSE);
        }
    }
    let other_tag = solver_bodies[select(other_of(link), 0u, is_surface(link))].tag;
    let travel = unpack_pair(bitcast<u32>(tracked(TRAVEL_PLANE, index))) << vec2(POSITION_BITS - DRAWN_BITS);
    let normal = constraints[index].normal;
    let position = body.position + travel - stretch(unpack_pair(normal), body.radius);
    let kinds = (body.tag & KIND) | (select(other_tag & KIND, 0u, is_surface(link)) << 16u);

    atomicAdd(&touches.totals[(body.tag & KIND) * TOUCH_TOTALS + TOUCHED], 1u);
    let tier = tier_of(mix_hash(mix_hash(0u, body.id), name));
    let place = atomicAdd(&touches.counts[tier], 1u);
    if place < LISTED {
        let speed = tracked(SPEED_PLANE, index);
        touches.entries[tier * LISTED + place] = Touch(position, body.id, name, normal, impulse, speed, kinds);
    }
}

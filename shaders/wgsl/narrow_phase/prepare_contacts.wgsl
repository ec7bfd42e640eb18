// Turns each body's neighbours into the tick's contacts, warm-starts them, and makes the body's
// first prediction.

import package::links::sums::{link_count, link_load, take_link_push};
import package::math::fixed::{dot_q15, shift_down};
import package::math::formats::FINE_BITS;
import package::math::threads::{backwards, thread_index};
import package::narrow_phase::collide::{Collision, collide_bodies, collide_obstacle, collide_side};
import package::narrow_phase::impulse_cache::{cached_impulse, set_cache_aside};
import package::narrow_phase::pinch::{driven_top_speed, is_pinched, make_slippery, squared_speed};
import package::narrow_phase::seams::smooth_seams;
import package::sleep::idle::is_idle;
import package::solver::contact::{
    effect_of, is_obstacle, is_surface, other_of, rolling_effect, rolling_of, unpack_contact,
};
import package::solver::forces::forces_on;
import package::solver::handshake::{is_impact, no_proposal, propose};
import package::solver::impulses::{Impulse, ROLLS, load_impulse, start_tracking, store_impulse};
import package::solver::integrate::{apply_forces, encode_top_speed, predict};
import package::solver::mass_splitting::{FULL_GAIN, LoadSums, STANDBY_GAIN, add_load, load_of};
import package::solver::task::{Contacts, contacts_of, prediction_index, slot_of};
import package::world::body::{far_reach_of, is_dormant};
import package::world::read::{params, state};
import package::world::scratch::{
    CONTACTS_SHIFT, ContactConstraint, FIRST_SIDE, FROZEN_GAP, LONE, MOVES_CACHE, NEAR_FAST_BODY,
    NEW_LIST, SLEEPS, SolverBody, Task,
};
import package::world::types::{ALIVE, ASLEEP, BUNDLE, DRIVEN, WORKGROUP};
import package::world::write::{constraints, predictions, solver_bodies, tasks};

/// A contact is expected to push if it will come this close at the present velocities.
const EXPECTED_GAP = 1i << (FINE_BITS - 4u);

@compute @workgroup_size(WORKGROUP)
fn prepare_contacts(@builtin(global_invocation_id) id: vec3u) {
    let thread = backwards(thread_index(id));
    if thread >= state.count || is_idle(thread) {
        return;
    }
    let task = tasks[thread];
    let slot = slot_of(thread, task);
    let rest = solver_bodies[slot].rest;
    if is_dormant(rest) {
        pass_over(thread, task, slot);
        return;
    }
    let body = solver_bodies[slot];
    let is_held = (rest & ASLEEP) != 0u;
    let motion = predictions[prediction_index(slot, 1u)].motion;
    let neighbours = select(0u, task.neighbours & ~NEW_LIST, (body.tag & ALIVE) != 0u);

    var contacts = Contacts(task.first, task.first);
    var sums: LoadSums;
    var fastest = 0u;
    var proposal = no_proposal();
    var pushed = apply_forces(motion, forces_on(motion, body.position, body.tag));
    var obstacles_met = 0u;
    for (var index = task.first; index < task.first + neighbours * BUNDLE; index += BUNDLE) {
        let link = other_of(constraints[index].link);
        let other_slot = select(link, slot, is_surface(link));
        let other = solver_bodies[other_slot];
        var collision: Collision;
        if is_obstacle(link) {
            collision = collide_obstacle(body, motion.xy, link);
            obstacles_met += u32(collision.exists);
        } else if is_surface(link) {
            collision = collide_side(body, link - FIRST_SIDE);
        } else {
            let velocity = predictions[prediction_index(link, 1u)].motion.xy;
            collision = collide_bodies(body, motion.xy, link, other, velocity);
        }
        if !collision.exists {
            continue;
        }

        var constraint = collision.constraint;
        let contact = unpack_contact(constraint);
        let impulse = warm_start(task, index, body, constraint);
        let approach = dot_q15(collision.velocity - motion.xy, contact.normal);
        let closest = contact.gap - max(approach, 0) * params.substeps;
        let is_expected = closest <= EXPECTED_GAP || impulse.x > 0;
        constraint.link |= select(STANDBY_GAIN, FULL_GAIN, is_expected);
        if is_expected {
            sums = add_load(sums, contact);
            // What an obstacle squeezes may outrun it a little, so as to get out of its way.
            let head_start = select(vec2i(), shift_down(collision.velocity, 2u), is_obstacle(link));
            fastest = max(fastest, squared_speed(collision.velocity + head_start));
        }
        if !is_surface(link) && approach > contact.gap && is_impact(approach, impulse.x) {
            proposal = propose(proposal, link, approach, true, body.id ^ other.id);
        }
        pushed += effect_of(contact, impulse.xy);
        if ROLLS {
            let rolling = rolling_of(link, vec2(body.tag, other.tag), vec2i());
            pushed.z += rolling_effect(contact, rolling, impulse.z);
        }
        if is_held && !is_surface(link) && (other.rest & ASLEEP) != 0u {
            constraint.gap = FROZEN_GAP;
        }

        // Contacts gather at the front of the list, so that the solver passes over the rest.
        if index != contacts.end {
            constraints[index].link = constraints[contacts.end].link;
        }
        constraints[contacts.end] = constraint;
        store_impulse(contacts.end, impulse);
        start_tracking(contacts.end);
        contacts.end += BUNDLE;
    }

    var linked_load = 0;
    if link_count(slot) != 0u {
        pushed += vec3(take_link_push(slot), 0);
        sums.contacts += link_count(slot);
        // Links turn within the tick, so their directions do not count.
        linked_load = select(link_load(slot), 0, sums.contacts == 1u);
        sums.weight += link_load(slot) - linked_load;
    }

    var work = (slot % WORKGROUP) | (((contacts.end - contacts.first) / BUNDLE) << CONTACTS_SHIFT);
    work |= select(0u, LONE, sums.contacts <= 1u) | select(0u, SLEEPS, is_held);
    work |= select(0u, NEAR_FAST_BODY, far_reach_of(body) > 0);
    if obstacles_met > 1u {
        smooth_seams(body, contacts);
    }
    var top_speed = params.max_speed;
    if (body.tag & DRIVEN) != 0u && sums.contacts > 1u {
        top_speed = driven_top_speed(fastest);
    }
    if obstacles_met > 0u && is_pinched(contacts) {
        top_speed = params.max_pinched_speed;
        make_slippery(contacts);
    }
    work |= encode_top_speed(top_speed);
    tasks[thread] = Task(task.first, work, vec2i(), motion, neighbours);
    solver_bodies[slot].load = load_of(sums) + linked_load;
    if !is_held {
        predictions[prediction_index(slot, 0u)] =
            predict(motion, pushed - motion, work, proposal.partner);
    }
}

/// Leaves a dormant body nothing to do in the tick, unless it has new places in the pool.
fn pass_over(thread: u32, task: Task, slot: u32) {
    var work = (slot % WORKGROUP) | SLEEPS;
    if (task.neighbours & NEW_LIST) != 0u {
        set_cache_aside(solver_bodies[slot].cache, task.first);
        tasks[thread].neighbours = 0u;
        work |= MOVES_CACHE;
    }
    tasks[thread].work = work;
}

/// A list that has outlasted a tick still has its impulses beside it, and they equal the cache's.
fn warm_start(task: Task, index: u32, body: SolverBody, constraint: ContactConstraint) -> Impulse {
    if (task.neighbours & NEW_LIST) != 0u {
        return cached_impulse(body, constraint);
    }
    let impulse = load_impulse(index);
    return select(Impulse(), impulse, index < contacts_of(task).end && impulse.x > 0);
}

// One body's substep, in one pass. It reads what its neighbours predicted in the last pass and
// writes only its own data, so it needs no atomics and no colouring.

import package::links::sums::{link_count, take_link_push};
import package::math::fixed::{fraction, scale, scale_vector, split_fine, stretch, unpack_pair};
import package::math::formats::{Fine2, Motion};
import package::obstacles::surface::surface_motion;
import package::solver::contact::{
    MAX_IMPULSE, Rolling, contact_velocity, effect_of, friction_impulses, is_obstacle, is_surface,
    other_of, push_out, rolling_effect, rolling_of, share_in, unpack_contact,
};
import package::solver::crossing::{show_travel, stop_short};
import package::solver::forces::forces_on;
import package::solver::handshake::is_impact;
import package::solver::impacts::{
    MISSED, forget_impacts, impacts, meet_body, meet_surface, next_proposal, rebound_from_surfaces,
    unloading, waited_in,
};
import package::solver::impulses::{
    ROLLS, TRACKS_SPEEDS, load_impulse, store_impulse, track_impulse, track_strike,
};
import package::solver::integrate::{apply_forces, limit_speed, predict};
import package::solver::loads::add_swing;
import package::solver::mass_splitting::{gain_in, with_split_gain};
import package::solver::task::{Contacts, contacts_of, prediction_index, slot_in, slot_of};
import package::world::read::{params, tick};
import package::world::scratch::{CONTACTS_SHIFT, FROZEN_GAP, NEAR_FAST_BODY, SLEEPS, STRUCK, Task};
import package::world::types::BUNDLE;
import package::world::write::{constraints, impulses, predictions, report, solver_bodies, tasks};

fn take_substep(thread: u32, step: u32) {
    let work = tasks[thread].work;
    if (work >> CONTACTS_SHIFT) != 0u || link_count(slot_in(thread, work)) != 0u {
        take_contact_substep(thread, step);
    } else if step == 0u && (work & SLEEPS) == 0u {
        fly(thread);
    }
}

/// No other body waits on one without contacts, so it takes all its substeps in the first pass.
fn fly(thread: u32) {
    let task = tasks[thread];
    var motion = task.motion;
    var travel = vec2i();
    for (var step = 0; step < params.substeps; step++) {
        let free = free_motion(slot_of(thread, task), motion, travel);
        motion = limit_speed(free, motion.xy, task.work);
        travel += motion.xy;
    }
    store_motion(thread, motion, travel);
}

/// `motion` after a substep of the forces.
fn free_motion(slot: u32, motion: Motion, travel: Fine2) -> Motion {
    var forced = vec3(tick.gravity, 0);
    if tick.field_count != 0u || params.any_damping != 0u {
        let body = solver_bodies[slot];
        let moved = split_fine(travel + unpack_pair(body.remainder)).xy;
        forced = forces_on(motion, body.position + moved, body.tag);
    }
    return apply_forces(motion, forced);
}

fn store_motion(thread: u32, motion: Motion, travel: Fine2) {
    tasks[thread].motion = motion;
    tasks[thread].travel = travel;
}

fn take_contact_substep(thread: u32, step: u32) {
    let task = tasks[thread];
    let slot = slot_of(thread, task);
    if step == 0u {
        split_masses(slot, contacts_of(task));
    }
    forget_impacts();
    let own = predictions[prediction_index(slot, step)];
    // The contacts come first, so that the forces hold no registers meanwhile.
    let effect = solve_contacts(slot, own.motion, task, step);
    let free = free_motion(slot, task.motion, task.travel);
    var pushed = free + effect;
    if tick.link_span != 0u {
        pushed += vec3(take_link_push(slot), 0);
    }
    if impacts.nears_surface {
        rebound_from_surfaces(slot, contacts_of(task), step, pushed, task.travel);
    }
    let motion = limit_speed(pushed + impacts.change, free.xy, task.work);
    if (task.work & SLEEPS) != 0u {
        // A held sleeper only sums what it would have gained.
        store_motion(thread, motion, vec2i());
        return;
    }
    var movement = motion.xy - impacts.lag;
    if (task.work & NEAR_FAST_BODY) != 0u {
        movement = stop_short(slot, contacts_of(task), step, movement);
        show_travel(slot, step + 1u, task.travel + movement);
    }
    store_motion(thread, motion, task.travel + movement);
    // An impact will not come again, so it is no part of the acceleration.
    let acceleration = select(motion, pushed, impacts.fastest_due > 0) - task.motion;
    let proposal = next_proposal(waited_in(own.proposal), acceleration.xy);
    predictions[prediction_index(slot, step + 1u)] =
        predict(motion, acceleration, task.work, proposal);

    if impacts.hardest >= params.bounce_threshold {
        solver_bodies[slot].impact = max(solver_bodies[slot].impact, impacts.hardest);
        if impacts.hardest > atomicLoad(&report.impact_speed) {
            atomicMax(&report.impact_speed, impacts.hardest);
        }
    }
}

/// Completes the body's contacts with what needed its neighbours' loads: each one's gain, and the
/// gap that it has to close before it pushes.
fn split_masses(slot: u32, contacts: Contacts) {
    let load = solver_bodies[slot].load;
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let link = constraints[index].link;
        let other_load = solver_bodies[select(other_of(link), slot, is_surface(link))].load;
        let split = with_split_gain(link, load + select(other_load, 0, is_surface(link)));
        constraints[index].link = split;
        let gap = constraints[index].gap;
        if gap > FROZEN_GAP {
            impulses[index] -= scale(gap, gain_in(split));
        }
    }
}

/// What the contacts' springs add to the body's motion.
fn solve_contacts(slot: u32, own: Motion, task: Task, step: u32) -> Motion {
    let contacts = contacts_of(task);
    var effect = Motion();
    // Each contact is asked for a turn early, so that the wait for it overlaps the work on the last.
    var coming = constraints[contacts.first];
    var coming_impulse = load_impulse(contacts.first);
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let constraint = coming;
        let last = coming_impulse;
        if index + BUNDLE < contacts.end {
            coming = constraints[index + BUNDLE];
            coming_impulse = load_impulse(index + BUNDLE);
        }
        let contact = unpack_contact(constraint);
        let on_surface = is_surface(constraint.link);
        let other_slot = select(other_of(constraint.link), slot, on_surface);
        let predicted = predictions[prediction_index(other_slot, step)].motion;
        var other = select(predicted, Motion(), on_surface);
        if is_obstacle(constraint.link) {
            other = surface_motion(other_of(constraint.link), share_in(constraint.material), contact.normal);
        }

        let velocity = contact_velocity(contact, own, other);
        let closed = scale(-velocity.x, contact.gain);
        let pushed = push_out(contact, max(last.x, 0));
        var next = last.x + closed + pushed.x;
        let strikes = (last.x <= 0) & (next > 0);
        let collides = is_impact(-velocity.x, last.x) & (next + select(closed, 0, on_surface) > 0);
        // Most contacts take none of this, so it lies behind one branch.
        let unloads = (last.x > 0) & (velocity.x > params.max_push_out / 8) & !on_surface;
        if collides | strikes | unloads | (pushed.y > 0) {
            impacts.lag -= stretch(contact.normal, scale(pushed.y, contact.share));
            impacts.blow = 0;
            if collides && on_surface {
                next = meet_surface(slot, step, constraint.link, -velocity.x, last.x, next);
            } else if collides {
                next = meet_body(slot, step, constraint.link, contact, own, other, last.x, next);
                track_impulse(index, impacts.blow);
            }
            if unloads {
                let released = unloading(slot, constraint.link, contact, own, other);
                next = max(next - released, min(next, 0));
            }
            // An impact that is put off may fall in the next tick, and must not count in both.
            if strikes && (next > 0 || impacts.blow > 0) {
                constraints[index].link = constraint.link | STRUCK;
                if TRACKS_SPEEDS {
                    let share = fraction(u32(clamp(-last.x, 0, max(closed, 0))), u32(max(closed, 0)));
                    track_strike(index, -velocity.x, task.travel + scale_vector(own.xy, share));
                }
                impacts.hardest = max(impacts.hardest, select(0, -velocity.x, next > 0));
            }
        }

        next = clamp(next, MISSED, MAX_IMPULSE);
        var rolling: Rolling;
        if ROLLS {
            let tags = vec2(solver_bodies[slot].tag, solver_bodies[other_slot].tag);
            rolling = rolling_of(constraint.link, tags, vec2(own.z, other.z));
        }
        let friction = friction_impulses(contact, rolling, velocity.y, max(next, 0), last.yz);
        store_impulse(index, vec3(next, friction));
        track_impulse(index, max(next, 0));
        if on_surface {
            let pushes = vec2(max(next, 0), friction.x);
            add_swing(slot, constraint, step, pushes, pushes - vec2(max(last.x, 0), last.y));
        }
        effect += effect_of(contact, vec2(max(next, 0), friction.x));
        effect.z += rolling_effect(contact, rolling, friction.y);
    }
    return effect;
}

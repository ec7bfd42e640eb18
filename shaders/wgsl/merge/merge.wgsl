// Merges twins that chose each other, and takes out what chose itself.
//
// A body names one twin, so none merges twice in a tick and no order leaks into the result.

import package::math::fixed::{pack_pair, shift_down, unpack_pair};
import package::math::threads::thread_index;
import package::merge::twin::leaves_hole;
import package::sleep::idle::is_idle;
import package::solver::contact::{is_surface, other_of};
import package::solver::task::{contacts_of, slot_of};
import package::world::body::{kind_of, newborn};
import package::world::read::{constraints, kinds, params, solver_bodies, tasks};
import package::world::scratch::NO_PARTNER;
import package::world::types::{
    ANNIHILATES, ASLEEP, BUNDLE, Body, KIND, LANDED, Merge, STIRS, WAIT_SHIFT, WORKGROUP,
};
import package::world::write::{bodies, merges, population, report};

@compute @workgroup_size(WORKGROUP)
fn merge(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot == 0u && population.count != 0u {
        atomicSub(&population.asleep, atomicLoad(&report.woken));
    }
    if slot >= population.count || is_idle(slot) {
        return;
    }
    if report.leaves_holes != 0u {
        stir_beside_holes(slot);
    }
    let twin = solver_bodies[slot].twin;
    if !merges_now(slot) {
        report_impact(slot);
    } else if twin == slot {
        report_impact(slot);
        atomicSub(&population.live, 1u);
        atomicSub(&population.asleep, bodies[slot].rest & ASLEEP);
        bodies[slot] = Body();
    } else if solver_bodies[slot].id < solver_bodies[twin].id {
        // The twin with the lower id does the work of both, and its slot takes the child.
        report_impact(slot);
        report_impact(twin);
        bodies[slot] = merged(bodies[slot], bodies[twin]);
        bodies[twin] = Body();
    }
}

fn merges_now(slot: u32) -> bool {
    let twin = solver_bodies[slot].twin;
    return twin != NO_PARTNER && solver_bodies[twin].twin == slot;
}

/// A hole must wake what rested there in the next tick, and only a body can carry that news.
fn stir_beside_holes(thread: u32) {
    let task = tasks[thread];
    let contacts = contacts_of(task);
    var is_beside = false;
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let link = constraints[index].link;
        if !is_surface(link) && merges_now(other_of(link)) {
            let other = solver_bodies[other_of(link)];
            is_beside |= other.twin == other_of(link) || leaves_hole(other.tag);
        }
    }
    if is_beside && !merges_now(slot_of(thread, task)) {
        bodies[slot_of(thread, task)].rest |= STIRS;
    }
}

/// Only now is it known which body took the tick's strongest impact.
fn report_impact(slot: u32) {
    if solver_bodies[slot].impact > 0 && solver_bodies[slot].id == ~atomicLoad(&report.impact_id) {
        report.impact_at = bodies[slot].position;
        report.impact_kind = bodies[slot].tag & KIND;
    }
}

fn merged(body: Body, twin: Body) -> Body {
    let midpoint = body.position + shift_down(twin.position - body.position, 1u);
    let becomes = kind_of(body.tag).becomes;
    atomicAdd(&report.merges_by_kind[body.tag & KIND], 1u);
    atomicSub(&population.live, select(1u, 2u, becomes == ANNIHILATES));
    let place = atomicAdd(&report.merges, 1u);
    let record = Merge(midpoint, vec2(body.id, twin.id), body.tag & KIND);
    merges[params.merges_listed + place] = record;
    if place < params.merges_listed {
        merges[place] = record;
    }
    if becomes == ANNIHILATES {
        return Body();
    }
    let velocity = shift_down(body.velocity + twin.velocity, 1u);
    let spin = shift_down(vec2(body.spin + twin.spin), 1u).x;
    var child = newborn(body.id, becomes, midpoint, velocity, spin);
    child.tag |= ((body.tag | twin.tag) & LANDED) | (kinds[becomes].wait << WAIT_SHIFT);
    child.turning = pack_pair(vec2(unpack_pair(body.turning).x, 0));
    return child;
}

// Finds each link's bodies, and readies it for the tick's substeps.

import package::links::pull::pull_together;
import package::math::fixed::{
    MAX_GAP, ONE, dot_q15, gap_along, mantissa_of, pack_pair, polar, product_of, to_position,
    unpack_pair,
};
import package::math::formats::Position2;
import package::math::threads::thread_index;
import package::solver::contact::share_in;
import package::world::body::{kind_of, pair_of};
import package::world::directory::{NO_SLOT, slot_with_id};
import package::world::read::{params, solver_bodies, state, tick};
import package::world::scratch::{ACTIVE, LinkConstraint, MOST_BORNE, ORPHANED, WAITING};
import package::world::types::{
    ALIVE, ANCHORED, AS_FOUND, IN_USE, RUNNING, WORKGROUP,
};
import package::world::write::{link_constraints, link_sums, links};

@compute @workgroup_size(WORKGROUP)
fn prepare_links(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= tick.link_span || state.halted != RUNNING {
        return;
    }
    let link = links[index];
    var constraint: LinkConstraint;
    if (link.flags & IN_USE) == 0u {
        link_constraints[index].state = WAITING;
        return;
    }
    let is_anchored = (link.flags & ANCHORED) != 0u;
    let last_slots = link_constraints[index].slots;
    constraint.slots = vec2(find(link.bodies.x, last_slots.x), NO_SLOT);
    if !is_anchored {
        constraint.slots.y = find(link.bodies.y, last_slots.y);
    }
    let is_missing = vec2(constraint.slots.x == NO_SLOT, constraint.slots.y == NO_SLOT && !is_anchored);
    if any(is_missing) {
        let has_gone = is_missing & (link.bodies < vec2(state.first_waiting));
        constraint.state = select(WAITING, ORPHANED, any(has_gone));
        // That keeps it awake for the other.
        count_link(constraint.slots.x, 0);
        count_link(constraint.slots.y, 0);
        link_constraints[index] = constraint;
        return;
    }

    let first = solver_bodies[constraint.slots.x];
    let second = solver_bodies[select(constraint.slots.y, constraint.slots.x, is_anchored)];
    let left_over = unpack_pair(first.remainder) - select(unpack_pair(second.remainder), vec2i(), is_anchored);
    constraint.offset = first.position - select(second.position, link.anchor, is_anchored);
    let normal = polar(constraint.offset).normal;
    var length = link.length;
    if length == AS_FOUND {
        length = length_along(constraint.offset, normal);
        links[index].length = length;
    }
    // `gap_along` is exact, but saturates.
    let rough = dot_q15(constraint.offset, normal) - length;
    constraint.far_stretch = rough - clamp(rough, -MAX_GAP / 2, MAX_GAP / 2);
    constraint.stretch = gap_along(constraint.offset, normal, length + constraint.far_stretch)
        + dot_q15(left_over, normal);

    var shares = vec2(ONE, 0);
    var most = product_of(link.strength, kind_of(first.tag).lightness);
    if !is_anchored {
        shares = vec2(share_in(pair_of(first.tag, second.tag).material), share_in(pair_of(second.tag, first.tag).material));
        most += product_of(link.strength, kind_of(second.tag).lightness);
    }
    constraint.shares = pack_pair(shares);
    let never_breaks = mantissa_of(link.strength) == 0 || most > MOST_BORNE / params.substeps;
    constraint.most = select(max(most, 1) * params.substeps, MOST_BORNE, never_breaks);
    constraint.state = ACTIVE;
    constraint.flags = link.flags;
    constraint.impulse = link.impulse;
    constraint.stiffness = link.stiffness;
    constraint.damping = link.damping;
    link_constraints[index] = constraint;

    count_link(constraint.slots.x, shares.x);
    count_link(constraint.slots.y, shares.y);
    pull_together(constraint.slots, constraint.shares, normal, link.impulse);
}

fn find(id: u32, last_slot: u32) -> u32 {
    if last_slot < state.count {
        if solver_bodies[last_slot].id == id && (solver_bodies[last_slot].tag & ALIVE) != 0u {
            return last_slot;
        }
    }
    return slot_with_id(id);
}

fn length_along(offset: Position2, normal: vec2i) -> i32 {
    let rough = dot_q15(offset, normal);
    return max(rough + to_position(vec2(gap_along(offset, normal, rough))).x, 0);
}

fn count_link(slot: u32, share: i32) {
    if slot != NO_SLOT {
        atomicAdd(&link_sums[slot].count, 1u);
        atomicAdd(&link_sums[slot].load, share);
    }
}

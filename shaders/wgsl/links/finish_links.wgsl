// Keeps each link's impulse for the next tick, or ends it if it broke or one of its bodies has gone.

import package::math::fixed::mix_hash;
import package::math::threads::thread_index;
import package::world::body::is_alive;
import package::world::directory::NO_SLOT;
import package::world::events::{LISTED, LinkBreak, tier_of};
import package::world::read::{bodies, solver_bodies, state, tick};
import package::world::scratch::{ACTIVE, ORPHANED, OVERLOADED, WAITING};
import package::world::types::{Link, ROPE, RUNNING, WORKGROUP};
import package::world::write::{link_breaks, link_constraints, links};

@compute @workgroup_size(WORKGROUP)
fn finish_links(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= tick.link_span || state.halted != RUNNING || link_constraints[index].state == WAITING {
        return;
    }
    let outcome = link_constraints[index].state;
    let slots = link_constraints[index].slots;
    var before = vec4(links[index].anchor, links[index].anchor);
    var ends = before;
    var has_both = outcome != ORPHANED;
    if slots.y != NO_SLOT {
        before = solver_bodies[slots.y].position.xyxy;
        ends = bodies[slots.y].position.xyxy;
        has_both &= is_alive(bodies[slots.y]);
    }
    if slots.x != NO_SLOT {
        let start = solver_bodies[slots.x].position;
        before = vec4(start, select(before.zw, start, outcome == ORPHANED));
        ends = vec4(bodies[slots.x].position, ends.zw);
        has_both &= is_alive(bodies[slots.x]);
    }
    if has_both && outcome == ACTIVE {
        let impulse = link_constraints[index].impulse;
        links[index].impulse = select(impulse, max(impulse, 0), (links[index].flags & ROPE) != 0u);
        links[index].ends_before = before;
        links[index].ends = ends;
        return;
    }
    let middle = (before.xy >> vec2(1u)) + (before.zw >> vec2(1u));
    let tier = tier_of(mix_hash(0u, links[index].id));
    let place = atomicAdd(&link_breaks.counts[tier], 1u);
    if place < LISTED {
        link_breaks.entries[tier * LISTED + place] = LinkBreak(middle, links[index].id, u32(outcome == OVERLOADED));
    }
    links[index] = Link();
}

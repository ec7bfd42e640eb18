// What zones make of the tick's movement.

import package::math::threads::thread_index;
import package::sensors::crossing_zones::{Sighting, add_to_zone, cross_zones, is_inside, list_crossing};
import package::sensors::vanishing::vanish;
import package::sleep::idle::is_idle;
import package::world::events::{HAS_ENTERED, IN_MOTION, REMOVED};
import package::world::read::{bodies, state, zones};
import package::world::types::{REMOVES, WORKGROUP};
import package::world::write::solver_bodies;

/// Before merging. Of several zones, the first takes the body.
@compute @workgroup_size(WORKGROUP)
fn remove_in_zones(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    let count = zones.count.x;
    if slot >= state.count || is_idle(slot) || solver_bodies[slot].twin == slot {
        return;
    }
    let body = Sighting(bodies[slot].position, bodies[slot].tag);
    var taker = count;
    for (var index = 0u; index < count; index++) {
        let area = zones.areas[2u * index + 1u];
        taker = min(taker, select(count, index, area.role == REMOVES && is_inside(area, body)));
    }
    if taker < count {
        list_crossing(taker, zones.areas[2u * taker + 1u].id, bodies[slot].id, body.tag, HAS_ENTERED | IN_MOTION);
        add_to_zone(taker, body.tag, REMOVED, 1u);
        vanish(slot);
    }
}

/// After merging, so that what has gone has left.
@compute @workgroup_size(WORKGROUP)
fn sense_zones(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot < state.count && !is_idle(slot) {
        let before = Sighting(solver_bodies[slot].position, solver_bodies[slot].tag);
        let after = Sighting(bodies[slot].position, bodies[slot].tag);
        cross_zones(solver_bodies[slot].id, before, after, IN_MOTION);
    }
}

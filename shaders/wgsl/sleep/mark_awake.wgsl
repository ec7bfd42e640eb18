// Marks where the awake bodies are, and how far those that stir may be felt.

import package::broad_phase::sweep::{sweep_of, swept_radius};
import package::math::threads::thread_index;
import package::sleep::maps::{NUDGING, OCCUPIED, WAKING, cells_around, halo_of, mark_cells, nudge_of};
import package::world::body::{is_alive, kind_of};
import package::world::read::{bodies, state, tick};
import package::world::types::{
    ASLEEP, BRACED, GHOST, NUDGES, RUNNING, SLEEP_WINDOW, STIRS, WORKGROUP,
};
import package::world::write::chunks;

@compute @workgroup_size(WORKGROUP)
fn mark_awake(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    let are_marks_read = state.asleep != 0u || (tick.number + 1u) % SLEEP_WINDOW == 0u;
    if slot >= tick.span || !are_marks_read || state.halted != RUNNING {
        return;
    }
    if chunks[slot / WORKGROUP].is_busy == 0u && tick.reorders == 0u {
        return;
    }
    let rest = bodies[slot].rest;
    if (rest & (ASLEEP | STIRS)) == ASLEEP {
        return;
    }
    let body = bodies[slot];
    let kind = kind_of(body.tag);
    if (kind.traits & GHOST) != 0u {
        return;
    }
    let sweep = sweep_of(body.position, body.velocity, kind.radius, 0u);
    // A body that this tick removed stirs from its vacant slot.
    if (rest & STIRS) != 0u {
        mark_cells(WAKING, halo_of(sweep));
    } else if is_alive(body) {
        mark_cells(OCCUPIED, cells_around(sweep.centre, swept_radius(sweep)));
        if (rest & (NUDGES | BRACED)) == NUDGES {
            mark_cells(NUDGING, nudge_of(sweep));
        }
    }
}

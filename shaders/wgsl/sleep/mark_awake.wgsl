// Marks where the awake bodies are, and how far those that stir may be felt.

import package::broad_phase::sweep::{Sweep, sweep_of, swept_radius};
import package::math::fixed::unpack_pair;
import package::math::threads::thread_index;
import package::sleep::maps::{NUDGING, OCCUPIED, WAKING, cells_around, halo_of, mark_cells, nudge_of};
import package::world::body::{is_alive, kind_of};
import package::world::read::{bodies, params, state, tick};
import package::world::slots::is_reordering;
import package::world::types::{
    ASLEEP, BRACED, GHOST, HAS_LEFT, NUDGES, RUNNING, SLEEP_WINDOW, STIRS, WORKGROUP,
};
import package::world::write::chunks;

@compute @workgroup_size(WORKGROUP)
fn mark_awake(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    let are_marks_read = state.asleep != 0u || (tick.number + 1u) % SLEEP_WINDOW == 0u;
    if slot >= tick.span || !are_marks_read || state.halted != RUNNING {
        return;
    }
    if chunks[slot / WORKGROUP].is_busy == 0u && !is_reordering() {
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
        if body.left != 0u {
            let cell = unpack_pair(body.left & ~HAS_LEFT);
            let half_cell = 1i << (params.sleep_cell - 1u);
            let centre = (cell << vec2(params.sleep_cell)) + half_cell;
            mark_cells(WAKING, halo_of(Sweep(centre, vec2(half_cell / 2), sweep.radius, 0u)));
        }
    } else if is_alive(body) {
        mark_cells(OCCUPIED, cells_around(sweep.centre, swept_radius(sweep)));
        if (rest & (NUDGES | BRACED)) == NUDGES {
            mark_cells(NUDGING, nudge_of(sweep));
        }
    }
}

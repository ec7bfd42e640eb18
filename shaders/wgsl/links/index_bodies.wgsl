// Fills the directory, in the ticks in which a link may not know where its bodies are.

import package::math::threads::thread_index;
import package::world::directory::enter_slot;
import package::world::read::{solver_bodies, state, tick};
import package::world::types::{ALIVE, WORKGROUP};

@compute @workgroup_size(WORKGROUP)
fn index_bodies(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    let is_needed = (state.has_reordered | tick.has_newcomers) != 0u;
    if slot < state.count && is_needed && (solver_bodies[slot].tag & ALIVE) != 0u {
        enter_slot(solver_bodies[slot].id, slot);
    }
}

// The two ways to dispatch the substeps. They give the same bits.

import package::math::threads::{backwards, thread_index};
import package::sleep::idle::is_idle;
import package::solver::substep::take_substep;
import package::world::read::{params, state, substep};
import package::world::types::WORKGROUP;

/// One substep, with a thread for each body.
@compute @workgroup_size(WORKGROUP)
fn solve(@builtin(global_invocation_id) id: vec3u) {
    let thread = select(thread_index(id), backwards(thread_index(id)), substep.index % 2u == 1u);
    if thread < state.count && !is_idle(thread) {
        take_substep(thread, substep.index);
    }
}

/// All the substeps in one workgroup, for a world so small that dispatches would take longer.
@compute @workgroup_size(WORKGROUP)
fn solve_all(@builtin(local_invocation_index) lane: u32) {
    for (var step = 0u; step < u32(params.substeps); step++) {
        for (var thread = lane; thread < state.count; thread += WORKGROUP) {
            if !is_idle(thread) {
                take_substep(thread, step);
            }
        }
        storageBarrier();
    }
}

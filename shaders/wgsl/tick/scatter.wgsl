// Packs the bodies in cell order, so that neighbours in space are neighbours in memory.

import package::sim::body::is_alive;
import package::sim::grid::{pack_sweep, sweep_of};
import package::sim::read::{bodies, cells, ledger, placements, tick};
import package::sim::threads::thread_index;
import package::sim::types::{RUNNING, WORKGROUP};
import package::sim::write::{reaches, sorted};

@compute @workgroup_size(WORKGROUP)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || ledger.halted != RUNNING {
        return;
    }
    let body = bodies[slot];
    if is_alive(body) {
        let placement = placements[slot];
        let sorted_slot = cells[placement.bucket] + placement.rank;
        sorted[sorted_slot] = body;
        reaches[sorted_slot] = pack_sweep(sweep_of(body, placement.traits));
    }
}

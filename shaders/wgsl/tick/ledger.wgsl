// Keeps the ledger: before the solver, whether the tick can go on; after it, who is left.

import package::sim::fixed::divide_wide;
import package::sim::grid::ghost_bucket;
import package::sim::read::{cells, rules, tick};
import package::sim::types::{MAX_FORCES, POOL_OVERFLOWED, RUNNING, TOO_CROWDED};
import package::sim::write::{ledger, report};

/// Up to here the tick has changed only scratch buffers, its commands aside. So if it halts, the
/// host can grow the pool and run it again without them.
@compute @workgroup_size(MAX_FORCES)
fn take_stock(@builtin(local_invocation_index) lane: u32) {
    if lane < tick.field_count {
        ledger.centroids[lane] = vec4(centroid(lane, 0u), centroid(lane, 2u), 0, 0);
    }
    if lane != 0u || ledger.halted != RUNNING {
        return;
    }
    ledger.admitted += min(tick.spawns_issued - ledger.admitted, rules.capacity - ledger.live);
    ledger.live = cells[ghost_bucket() + 1u];
    if atomicLoad(&report.crowded) != 0u {
        ledger.halted = TOO_CROWDED;
    } else if atomicLoad(&report.pool_claimed) > tick.pool {
        ledger.halted = POOL_OVERFLOWED;
    }
    ledger.count = select(0u, ledger.live, ledger.halted == RUNNING);
}

@compute @workgroup_size(1)
fn close_tick() {
    ledger.live -= atomicLoad(&report.vanished);
}

fn centroid(field: u32, word: u32) -> i32 {
    let low = atomicLoad(&report.centroids[field].sums[word]);
    let high = atomicLoad(&report.centroids[field].sums[word + 1u]);
    return i32(divide_wide(vec2(low, high), max(atomicLoad(&report.centroids[field].count), 1u)));
}

// Keeps `SimState` after the search: who takes part, and whether the tick can go on.

import package::math::fixed::divide_wide;
import package::math::formats::Position;
import package::world::read::{params, solver_bodies, spawns, tick};
import package::world::types::{
    CROWDING_SHIFT, MAX_FORCES, PAST_THE_LIMITS, POOL_OVERFLOWED, RUNNING, TOO_CROWDED, WORKGROUP,
};
import package::world::write::{report, state};

/// Up to here the tick has changed no state, its commands aside. So if it halts, the host can
/// make room in the pool and run it again without them.
@compute @workgroup_size(MAX_FORCES)
fn check_overflow(@builtin(local_invocation_index) lane: u32) {
    if lane < tick.field_count {
        state.centroids[lane] = vec4(centroid(lane, 0u), centroid(lane, 2u), 0, 0);
    }
    if lane != 0u || state.halted != RUNNING {
        return;
    }
    let reorders = (state.reorders | tick.reorders) != 0u;
    let admitted = min(tick.spawns_issued - state.admitted, params.capacity - state.live);
    let live = state.live + admitted - atomicLoad(&report.removed);
    state.slots = max(state.slots, state.live + admitted);
    state.admitted += admitted;
    state.live = live;
    state.asleep -= atomicLoad(&report.sleepers_removed);
    state.pool_used = select(state.pool_used, 0u, reorders) + atomicLoad(&report.pool_claimed);
    state.disorder = select(state.disorder + scattered_sleepers(), 0u, reorders)
        + atomicLoad(&report.moved);
    state.has_reordered = u32(reorders);
    state.first_waiting = select(spawns[state.admitted & tick.spawn_ring_mask].id, ~0u, state.admitted == tick.spawns_queued);

    let most_crowded = atomicLoad(&report.most_crowded);
    report.crowded_at = solver_bodies[most_crowded % (1u << CROWDING_SHIFT)].position;
    if most_crowded >> CROWDING_SHIFT == PAST_THE_LIMITS {
        state.halted = TOO_CROWDED;
    } else if state.pool_used > tick.pool {
        state.halted = POOL_OVERFLOWED;
    } else if reorders {
        state.slots = live;
    }
    state.count = select(0u, state.slots, state.halted == RUNNING);
    state.reorders = u32(should_reorder(reorders));
}

/// Whether the next tick should pack the bodies into cell order, and make every list anew.
fn should_reorder(has_reordered: bool) -> bool {
    // A list that outgrows its chunk takes a new one, and only reordering frees the old.
    let outgrown = select(atomicLoad(&report.pool_claimed), 0u, has_reordered);
    let is_short = state.pool_used + 2u * max(outgrown, atomicLoad(&report.moved)) > tick.pool;
    let is_sparse = state.slots - state.live > state.live / 8u;
    // Reordering takes in the sleepers too, and so must be worth more.
    return is_short || is_sparse || state.disorder > state.live / 4u + 2u * state.asleep;
}

/// A little disorder for each sleeper whose workgroup ran. In cell order, fewer might have.
fn scattered_sleepers() -> u32 {
    return (state.asleep - min(atomicLoad(&report.idle_chunks) * WORKGROUP, state.asleep)) / 64u;
}

fn centroid(field: u32, word: u32) -> Position {
    let low = atomicLoad(&report.centroids[field].sums[word]);
    let high = atomicLoad(&report.centroids[field].sums[word + 1u]);
    return i32(divide_wide(vec2(low, high), max(atomicLoad(&report.centroids[field].count), 1u)));
}

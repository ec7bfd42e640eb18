// Moves the proxy of each body that has left it, and counts the proxy into its cell of the grid.

import package::broad_phase::grid::{bucket_of, cell_of, ghost_bucket, level_of};
import package::broad_phase::regions::{DISTURBED, ENDANGERED, could_pass, mark_regions};
import package::broad_phase::sweep::{
    Sweep, body_sweep, encloses, pack_sweep, swept_radius, unpack_sweep, with_skin,
};
import package::math::fixed::{approx_length, scale};
import package::math::threads::thread_index;
import package::sleep::idle::is_idle;
import package::solver::forces::acts_on;
import package::world::body::is_alive;
import package::world::read::{bodies, params, state, tick};
import package::world::scratch::Placement;
import package::world::slots::is_reordering;
import package::world::types::{
    ATTRACTION, Body, GHOST, PASSES_OTHER_KINDS, RUNNING, UNCACHED, WORKGROUP,
};
import package::world::write::{cell_counts, grid_totals, placements, proxies, report};

/// One slot in this many is counted towards `Report.moved`, which steers only the reordering.
const SAMPLED = 8u;

@compute @workgroup_size(WORKGROUP)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || state.halted != RUNNING || is_idle(slot) {
        return;
    }
    let body = bodies[slot];
    if !is_alive(body) {
        return;
    }
    let sweep = body_sweep(body);
    let proxy = update_proxy(slot, sweep, body.cache == UNCACHED);
    var bucket = ghost_bucket();
    if (sweep.traits & GHOST) == 0u {
        let radius = swept_radius(proxy);
        let level = level_of(proxy);
        bucket = bucket_of(cell_of(proxy.centre, level), level);
        // Looking first keeps a million threads from queueing at one address.
        if radius > atomicLoad(&grid_totals.longest_reach[level]) {
            atomicMax(&grid_totals.longest_reach[level], radius);
        }
        warn_of_kick(sweep);
    }
    placements[slot] = Placement(bucket, atomicAdd(&cell_counts[bucket], 1u));
    if (sweep.traits & PASSES_OTHER_KINDS) != 0u {
        join_centroids(body);
    }
}

/// Neighbours read their cached impulses only after a search, so an uncached body forces one.
fn update_proxy(slot: u32, sweep: Sweep, is_uncached: bool) -> Sweep {
    let old = unpack_sweep(proxies[slot]);
    let has_moved = is_uncached || !encloses(old, sweep);
    if has_moved && slot % SAMPLED == 0u {
        atomicAdd(&report.moved, SAMPLED);
    }
    let renewed = with_skin(sweep);
    if is_reordering() {
        return renewed;
    }
    if !has_moved {
        return old;
    }
    proxies[slot] = pack_sweep(renewed);
    mark_regions(DISTURBED, renewed.centre, swept_radius(renewed));
    return renewed;
}

fn warn_of_kick(sweep: Sweep) {
    let kick = 4 * scale(approx_length(sweep.half_travel), params.half_kick);
    if could_pass(kick, params.smallest_radius) {
        mark_regions(ENDANGERED, sweep.centre, swept_radius(sweep) + 2 * kick);
        if kick > atomicLoad(&grid_totals.longest_kick) {
            atomicMax(&grid_totals.longest_kick, kick);
        }
    }
}

fn join_centroids(body: Body) {
    let fields = tick.field_count;
    for (var index = 0u; index < fields; index++) {
        if tick.fields[index].shape == ATTRACTION && acts_on(index, body.position, body.tag) {
            atomicAdd(&report.centroids[index].count, 1u);
            add_to_centroid(index, 0u, u32(body.position.x));
            add_to_centroid(index, 2u, u32(body.position.y));
        }
    }
}

fn add_to_centroid(index: u32, word: u32, value: u32) {
    let before = atomicAdd(&report.centroids[index].sums[word], value);
    if before + value < before {
        atomicAdd(&report.centroids[index].sums[word + 1u], 1u);
    }
}

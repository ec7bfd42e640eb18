// Decides whom each body meets in this tick, and counts it into its cell of the grid.

import package::sim::body::{is_alive, kind_of};
import package::sim::forces::{acts_on, passage};
import package::sim::grid::{bucket_of, cell_of, ghost_bucket, level_of, sweep_of, swept_radius};
import package::sim::read::{bodies, ledger, tick};
import package::sim::scratch::Placement;
import package::sim::threads::thread_index;
import package::sim::types::{ATTRACTION, Body, GHOST, RUNNING, WORKGROUP};
import package::sim::write::{cell_counts, placements, report};

@compute @workgroup_size(WORKGROUP)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || ledger.halted != RUNNING {
        return;
    }
    let body = bodies[slot];
    if !is_alive(body) {
        return;
    }
    let traits = kind_of(body.tag).traits | traits_from_fields(body);
    var bucket = ghost_bucket();
    if (traits & GHOST) == 0u {
        let sweep = sweep_of(body, traits);
        let radius = swept_radius(sweep);
        let level = level_of(sweep);
        bucket = bucket_of(cell_of(sweep.centre, level), level);
        // Looking first keeps a million threads from queueing at one address.
        if radius > atomicLoad(&report.longest_reach[level]) {
            atomicMax(&report.longest_reach[level], radius);
        }
    }
    let rank = atomicAdd(&cell_counts[bucket], 1u);
    placements[slot] = Placement(bucket, rank, traits);
    if (traits & GHOST) == 0u && rank >= atomicLoad(&report.fullest_cell) {
        atomicMax(&report.fullest_cell, rank + 1u);
    }
}

fn traits_from_fields(body: Body) -> u32 {
    var traits = 0u;
    for (var index = 0u; index < tick.field_count; index++) {
        let shape = tick.fields[index].shape;
        if passage(shape) != 0u && acts_on(index, body.position, body.tag) {
            traits |= passage(shape);
            if shape == ATTRACTION {
                atomicAdd(&report.centroids[index].count, 1u);
                add_to_centroid(index, 0u, u32(body.position.x));
                add_to_centroid(index, 2u, u32(body.position.y));
            }
        }
    }
    return traits;
}

fn add_to_centroid(index: u32, word: u32, value: u32) {
    let before = atomicAdd(&report.centroids[index].sums[word], value);
    if before + value < before {
        atomicAdd(&report.centroids[index].sums[word + 1u], 1u);
    }
}

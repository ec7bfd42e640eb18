// Turns the count in each bucket into its first entry: reduce, then scan.
//
// No workgroup waits on another, which can hang Apple and Mali GPUs.

import package::math::threads::sum_workgroup;
import package::world::read::params;
import package::world::types::{SCAN_RUN, WORKGROUP};
import package::world::write::{cell_runs, cell_totals, report};

const QUADS = SCAN_RUN / 4u;

@compute @workgroup_size(WORKGROUP)
fn total_cells(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let sum = sum_workgroup(lane, vec3(run_total(group.x * WORKGROUP + lane, QUADS), 0u, 0u));
    if lane == 0u {
        cell_totals[group.x] = sum.total.x;
    }
}

@compute @workgroup_size(WORKGROUP)
fn scan_cells(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    var earlier = 0u;
    for (var index = lane; index < group.x; index += WORKGROUP) {
        earlier += cell_totals[index];
    }
    scan_run(lane, group.x * WORKGROUP + lane, QUADS, earlier);
}

/// A small table needs one workgroup, and so no totals.
@compute @workgroup_size(WORKGROUP)
fn scan_all_cells(@builtin(local_invocation_index) lane: u32) {
    scan_run(lane, lane, params.first_entry / (4u * WORKGROUP), 0u);
}

/// `earlier` is this thread's part of the count in earlier workgroups.
fn scan_run(lane: u32, run: u32, quads: u32, earlier: u32) {
    let sum = sum_workgroup(lane, vec3(run_total(run, quads), earlier, 0u));
    var entry = sum.total.y + sum.before.x;
    var most = vec4u();
    for (var quad = run * quads; quad < (run + 1u) * quads; quad++) {
        let counts = cell_runs[quad];
        // Ghosts lie past the table.
        most = max(most, select(vec4u(), counts, 4u * quad < params.buckets));
        let pair = counts.x + counts.y;
        cell_runs[quad] = entry + vec4(0u, counts.x, pair, pair + counts.z);
        entry += pair + counts.z + counts.w;
    }
    let fullest = max(max(most.x, most.y), max(most.z, most.w));
    if fullest > atomicLoad(&report.fullest_cell) {
        atomicMax(&report.fullest_cell, fullest);
    }
}

fn run_total(run: u32, quads: u32) -> u32 {
    var sums = vec4u();
    for (var quad = run * quads; quad < (run + 1u) * quads; quad++) {
        sums += cell_runs[quad];
    }
    return sums.x + sums.y + sums.z + sums.w;
}

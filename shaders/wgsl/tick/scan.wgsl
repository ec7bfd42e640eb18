// Turns the count in each bucket into its first slot: reduce, then scan.
//
// No workgroup waits on another, which can hang Apple and Mali GPUs.

import package::sim::threads::sum_workgroup;
import package::sim::types::{SCAN_RUN, WORKGROUP};
import package::sim::write::{cell_runs, cell_totals};

const QUADS = SCAN_RUN / 4u;

@compute @workgroup_size(WORKGROUP)
fn total_cells(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let sum = sum_workgroup(lane, vec3(run_total(group.x * WORKGROUP + lane), 0u, 0u));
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
    let run = group.x * WORKGROUP + lane;
    let sum = sum_workgroup(lane, vec3(run_total(run), earlier, 0u));
    var slot = sum.total.y + sum.before.x;
    for (var quad = run * QUADS; quad < (run + 1u) * QUADS; quad++) {
        let counts = cell_runs[quad];
        let pair = counts.x + counts.y;
        cell_runs[quad] = slot + vec4(0u, counts.x, pair, pair + counts.z);
        slot += pair + counts.z + counts.w;
    }
}

fn run_total(run: u32) -> u32 {
    var sums = vec4u();
    for (var quad = 0u; quad < QUADS; quad++) {
        sums += cell_runs[run * QUADS + quad];
    }
    return sums.x + sums.y + sums.z + sums.w;
}

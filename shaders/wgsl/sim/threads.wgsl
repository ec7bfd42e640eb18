// Which item a thread works on, and sums across a workgroup.

import package::sim::types::{FOLD, WORKGROUP};

fn thread_index(id: vec3u) -> u32 {
    return id.x + id.y * (FOLD * WORKGROUP);
}

struct Sum {
    /// Over the threads before this one.
    before: u32,
    total: u32,
}

const BLOCK = 8u;
const BLOCKS = WORKGROUP / BLOCK;

var<workgroup> lane_sums: array<u32, WORKGROUP>;
var<workgroup> block_sums: array<u32, BLOCKS + 1u>;

/// Every thread of the workgroup must call this. It needs no subgroups and no atomics.
fn sum_workgroup(lane: u32, value: u32) -> Sum {
    lane_sums[lane] = value;
    workgroupBarrier();
    if lane < BLOCKS {
        var sum = 0u;
        for (var i = lane * BLOCK; i < (lane + 1u) * BLOCK; i++) {
            let next = sum + lane_sums[i];
            lane_sums[i] = sum;
            sum = next;
        }
        block_sums[lane + 1u] = sum;
    }
    workgroupBarrier();
    if lane == 0u {
        block_sums[0] = 0u;
        for (var i = 1u; i < BLOCKS; i++) {
            block_sums[i + 1u] += block_sums[i];
        }
    }
    workgroupBarrier();
    return Sum(block_sums[lane / BLOCK] + lane_sums[lane], block_sums[BLOCKS]);
}

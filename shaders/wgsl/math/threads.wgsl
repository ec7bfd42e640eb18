// Which item a thread works on, and sums across a workgroup.

import package::world::read::tick;
import package::world::types::{FOLD, WORKGROUP};

fn thread_index(id: vec3u) -> u32 {
    return id.x + id.y * (FOLD * WORKGROUP);
}

/// The same place in the workgroup that is as far from the end. A pass that runs the other way from
/// the one before starts on what that left in the cache. Past the last workgroup it wraps, out of range.
fn backwards(thread: u32) -> u32 {
    return ((tick.span - 1u) / WORKGROUP - thread / WORKGROUP) * WORKGROUP + thread % WORKGROUP;
}

struct Sum {
    /// Over the threads before this one.
    before: vec3u,
    total: vec3u,
}

const BLOCK = 8u;
const BLOCKS = WORKGROUP / BLOCK;

var<workgroup> lane_sums: array<vec3u, WORKGROUP>;
var<workgroup> block_sums: array<vec3u, BLOCKS + 1u>;

/// Every thread of the workgroup must call this. It needs no subgroups and no atomics.
fn sum_workgroup(lane: u32, value: vec3u) -> Sum {
    lane_sums[lane] = value;
    workgroupBarrier();
    if lane < BLOCKS {
        var sum = vec3u();
        for (var i = lane * BLOCK; i < (lane + 1u) * BLOCK; i++) {
            let next = sum + lane_sums[i];
            lane_sums[i] = sum;
            sum = next;
        }
        block_sums[lane + 1u] = sum;
    }
    workgroupBarrier();
    if lane == 0u {
        block_sums[0] = vec3u();
        for (var i = 1u; i < BLOCKS; i++) {
            block_sums[i + 1u] += block_sums[i];
        }
    }
    workgroupBarrier();
    return Sum(block_sums[lane / BLOCK] + lane_sums[lane], block_sums[BLOCKS]);
}

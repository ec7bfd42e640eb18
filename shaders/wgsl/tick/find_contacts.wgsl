// Finds each body's contacts, deals the bodies to threads, and packs the contacts into the pool.
//
// A warp loops until its busiest body is done, so within a workgroup bodies are dealt in the order
// of their number of contacts. The workgroup then claims one stretch of the pool for them all.

import package::sim::grid::ghost_bucket;
import package::sim::read::{cells, tick};
import package::sim::search::{SHORT_LIST, candidates, first, found, is_crowded, pop, search};
import package::sim::task::pack_task;
import package::sim::threads::{sum_workgroup, thread_index};
import package::sim::types::{BUNDLE, WORKGROUP};
import package::sim::write::{contacts, report, work};

/// Past any pool. Claims stop here, so that their sum cannot wrap.
const HOPELESS = 1u << 30u;
const BUNDLES = WORKGROUP / BUNDLE;

/// The number of contacts of the body that each thread is dealt.
var<workgroup> dealt: array<u32, WORKGROUP>;
/// The size of each bundle, and then where it starts.
var<workgroup> bundles: array<u32, BUNDLES>;
var<workgroup> claimed: u32;

@compute @workgroup_size(WORKGROUP)
fn find_contacts(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let slot = thread_index(id);
    let in_use = slot < cells[ghost_bucket() + 1u];
    if in_use {
        search(slot, false);
    }
    if is_crowded() {
        atomicStore(&report.crowded, 1u);
        found = 0u;
    }
    if tick.counts_candidates != 0u {
        atomicAdd(&report.candidates, candidates);
    }

    let tally = select(vec2u(), tally_of(found), in_use);
    let sum = sum_workgroup(lane, vec3(tally, found));
    let rank = select(lane, rank_of(tally, sum.before.xy, sum.total.xy), in_use);
    dealt[rank] = found;
    claim_pool(lane, sum.total.z);
    first = claimed + bundles[rank / BUNDLE] + rank % BUNDLE;
    if !in_use || first - rank % BUNDLE + found * BUNDLE > tick.pool {
        return;
    }

    work[slot - lane + rank].first = first;
    work[slot - lane + rank].task = pack_task(lane, found);
    if found > SHORT_LIST {
        search(slot, true);
        return;
    }
    for (var index = 0u; index < found; index++) {
        contacts[first + index * BUNDLE].link = pop();
    }
}

/// A byte for each of eight classes, with 1 in this body's. Summed, these are a histogram.
fn tally_of(count: u32) -> vec2u {
    let sort = clamp(count, 2u, 7u) - 2u + u32(count >= 9u) + u32(count >= 12u);
    let one = 1u << (8u * (sort % 4u));
    return select(vec2(one, 0u), vec2(0u, one), sort >= 4u);
}

/// The bodies in lower classes, and those before this one in its own.
fn rank_of(tally: vec2u, before: vec2u, total: vec2u) -> u32 {
    let lower = select(vec2(tally.x - 1u, 0u), vec2(~0u, tally.y - 1u), tally.x == 0u);
    let bytes = (total & lower) + (before & (tally * 0xffu));
    return ((bytes.x + bytes.y) * 0x01010101u) >> 24u;
}

fn claim_pool(lane: u32, ends: u32) {
    workgroupBarrier();
    if lane < BUNDLES {
        var most = 0u;
        for (var index = lane * BUNDLE; index < (lane + 1u) * BUNDLE; index++) {
            most = max(most, dealt[index]);
        }
        bundles[lane] = most * BUNDLE;
    }
    workgroupBarrier();
    if lane == 0u {
        var total = 0u;
        for (var index = 0u; index < BUNDLES; index++) {
            let size = bundles[index];
            bundles[index] = total;
            total += size;
        }
        claimed = HOPELESS;
        if atomicLoad(&report.pool_claimed) < HOPELESS {
            claimed = atomicAdd(&report.pool_claimed, total);
        }
        atomicAdd(&report.contacts, ends);
    }
    workgroupBarrier();
}

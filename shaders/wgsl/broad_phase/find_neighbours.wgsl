// Makes new neighbour lists for each workgroup that has a stale one, deals its bodies to threads,
// and packs the lists into its chunk of the pool.
//
// A warp loops until its busiest body is done, so within a workgroup bodies are dealt in the order
// of their number of neighbours.

import package::broad_phase::grid::ghost_bucket;
import package::broad_phase::search::{
    SHORT_LIST, TO_POOL, candidates, found, is_crowded, search, search_briefly, short_lists,
};
import package::math::threads::{sum_workgroup, thread_index};
import package::sleep::idle::is_idle;
import package::world::body::{cached_count, is_dormant};
import package::world::read::{grid, state, tick};
import package::world::scratch::NEW_LIST;
import package::world::slots::{is_reordering, slots_with_spawns};
import package::world::types::{
    ALIVE, BUNDLE, CROWDING_SHIFT, FOLD, PAST_THE_LIMITS, RUNNING, WORKGROUP,
};
import package::world::write::{chunks, constraints, report, solver_bodies, tasks};

/// Past any pool. Claims stop here, so that their sum cannot wrap.
const HOPELESS = 1u << 30u;
const BUNDLES = WORKGROUP / BUNDLE;
/// Room in a chunk for its lists to grow.
const SPARE = BUNDLE;

/// The number of neighbours of the body that each thread is dealt.
var<workgroup> dealt: array<u32, WORKGROUP>;
/// The size of each bundle, and then where it starts.
var<workgroup> bundles: array<u32, BUNDLES>;
var<workgroup> must_search: u32;
/// llvmpipe works a thread's index out anew at each use, with a division a lane. Read back from
/// here it stays in a register, which saves an eighth of the search.
var<workgroup> thread_indices: array<u32, WORKGROUP>;

@compute @workgroup_size(WORKGROUP)
fn find_neighbours(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    if is_idle((group.x + group.y * FOLD) * WORKGROUP) {
        return;
    }
    let slots = select(slots_with_spawns(), grid[ghost_bucket() + 1u], is_reordering());
    thread_indices[id.x % WORKGROUP] = thread_index(id);
    if id.x % WORKGROUP == 0u {
        let is_stale = is_reordering() || chunks[thread_index(id) / WORKGROUP].is_stale != 0u;
        must_search = u32(is_stale && thread_index(id) < slots && state.halted == RUNNING);
    }
    if workgroupUniformLoad(&must_search) == 0u {
        return;
    }

    let slot = thread_indices[id.x % WORKGROUP];
    let lane = slot % WORKGROUP;
    let in_use = slot < slots;
    var is_left_out = false;
    var cached = 0u;
    if in_use && (solver_bodies[slot].tag & ALIVE) != 0u {
        is_left_out = state.asleep != 0u && is_dormant(solver_bodies[slot].rest);
        if is_left_out {
            cached = cached_count(solver_bodies[slot].cache);
        } else {
            search_briefly(slot, lane);
        }
    }
    let crowding = select(min(found / 16u, PAST_THE_LIMITS - 1u), PAST_THE_LIMITS, is_crowded());
    if crowding > 0u {
        atomicMax(&report.most_crowded, (crowding << CROWDING_SHIFT) | slot);
        found = select(found, 0u, is_crowded());
    }
    if tick.counts_candidates != 0u {
        atomicAdd(&report.candidates, candidates);
    }

    let tally = select(vec2u(), tally_of(found), in_use);
    let sum = sum_workgroup(lane, vec3(tally, (found << 8u) | u32(is_left_out)));
    let dormant = sum.total.z & 0xffu;
    let rank = select(lane, rank_of(tally, sum.before.xy, sum.total.xy), in_use);
    let places = found + cached;
    dealt[rank] = places;
    lay_out_bundles(lane, slot / WORKGROUP, dormant);
    if lane == 0u {
        atomicAdd(&report.searchers, min(slots - slot, WORKGROUP) - dormant);
        atomicAdd(&report.neighbours, sum.total.z >> 8u);
    }
    let list_start = bundles[rank / BUNDLE] + rank % BUNDLE;
    if !in_use || list_start - rank % BUNDLE + places * BUNDLE > tick.pool {
        return;
    }

    let thread = slot - lane + rank;
    tasks[thread].first = list_start;
    tasks[thread].work = lane;
    tasks[thread].neighbours = found | NEW_LIST;
    if found > SHORT_LIST {
        search(slot, TO_POOL, list_start, is_reordering());
        return;
    }
    for (var index = 0u; index < found; index++) {
        constraints[list_start + index * BUNDLE].link = short_lists[lane + index * WORKGROUP];
    }
}

/// A byte for each of eight classes, with 1 in this body's. Summed, these are a histogram.
fn tally_of(count: u32) -> vec2u {
    let sort = u32(count > 0u) + clamp(count, 2u, 7u) - 2u + u32(count >= 10u);
    let one = 1u << (8u * (sort % 4u));
    return select(vec2(one, 0u), vec2(0u, one), sort >= 4u);
}

/// The bodies in lower classes, and those before this one in its own.
fn rank_of(tally: vec2u, before: vec2u, total: vec2u) -> u32 {
    let lower = select(vec2(tally.x - 1u, 0u), vec2(~0u, tally.y - 1u), tally.x == 0u);
    let bytes = (total & lower) + (before & (tally * 0xffu));
    return ((bytes.x + bytes.y) * 0x01010101u) >> 24u;
}

fn lay_out_bundles(lane: u32, group: u32, dormant: u32) {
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
            total += bundles[index];
        }
        var start = claim_chunk(group, total, SPARE + dormant / 2u);
        for (var index = 0u; index < BUNDLES; index++) {
            let size = bundles[index];
            bundles[index] = start;
            start += size;
        }
    }
    workgroupBarrier();
}

/// The workgroup keeps its chunk if that is large enough.
fn claim_chunk(group: u32, size: u32, spare: u32) -> u32 {
    if is_reordering() || group * WORKGROUP >= state.slots || size > chunks[group].size {
        var start = HOPELESS;
        if atomicLoad(&report.pool_claimed) < HOPELESS {
            let taken = select(state.pool_used, 0u, is_reordering());
            start = taken + atomicAdd(&report.pool_claimed, size + spare);
        }
        chunks[group].start = start;
        chunks[group].size = size + spare;
    }
    chunks[group].is_stale = 0u;
    return chunks[group].start;
}

// Finds the workgroups that the tick can leave out: all their bodies sleep, far from any mark.
//
// It only saves work. A dormant body is left as it is whether its workgroup runs or not.

import package::broad_phase::sweep::{MARGIN, SKIN};
import package::math::fixed::to_coarse;
import package::math::formats::Coarse;
import package::math::threads::thread_index;
import package::sleep::maps::{NUDGING, OCCUPIED, WAKING, any_marked, cells_between, nudging_cells};
import package::world::body::{is_alive, tick_travel};
import package::world::read::{bodies, params, state};
import package::world::slots::is_reordering;
import package::world::types::{BRACED, RUNNING, WORKGROUP};
import package::world::write::{chunks, idle_chunk_words, report};

/// A box of more words than this is taken to be marked.
const MOST_WORDS = 2048u;

var<workgroup> idle_bits: array<u32, WORKGROUP>;

@compute @workgroup_size(WORKGROUP)
fn select_chunks(@builtin(global_invocation_id) id: vec3u) {
    let chunk = thread_index(id);
    let lane = chunk % WORKGROUP;
    var is_idle = false;
    if chunk * WORKGROUP < state.slots && state.halted == RUNNING {
        is_idle = state.asleep != 0u && !is_reordering() && chunks[chunk].is_busy == 0u;
        if is_idle {
            is_idle = !is_approached(chunk);
        } else {
            chunks[chunk].is_bounded = 0u;
        }
        chunks[chunk].is_busy = 0u;
    }
    idle_bits[lane] = u32(is_idle) << (lane % 32u);
    workgroupBarrier();
    if lane % 32u == 0u {
        var word = 0u;
        for (var index = lane; index < lane + 32u; index++) {
            word |= idle_bits[index];
        }
        idle_chunk_words[chunk / 32u] = word;
        atomicAdd(&report.idle_chunks, countOneBits(word));
    }
}

fn is_approached(chunk: u32) -> bool {
    if chunks[chunk].is_bounded == 0u {
        bound(chunk);
    }
    let low = chunks[chunk].low;
    let high = chunks[chunk].high;
    if low.x > high.x {
        return false;
    }
    let cells = cells_between(low - search_range(), high + search_range());
    if (cells.z / 32u - cells.x / 32u + 1u) * (cells.w - cells.y + 1u) > MOST_WORDS {
        return true;
    }
    let may_be_nudged = chunks[chunk].has_loose != 0u && any_marked(NUDGING, nudging_cells(cells));
    return may_be_nudged || any_marked(WAKING, cells) || any_marked(OCCUPIED, cells);
}

fn bound(chunk: u32) {
    var low = vec2(1i << 30u);
    var high = vec2i();
    var loose = 0u;
    for (var slot = chunk * WORKGROUP; slot < min((chunk + 1u) * WORKGROUP, state.slots); slot++) {
        let body = bodies[slot];
        low = select(low, min(low, to_coarse(body.position)), is_alive(body));
        high = select(high, max(high, to_coarse(body.position)), is_alive(body));
        loose |= u32(is_alive(body) && (body.rest & BRACED) == 0u);
    }
    chunks[chunk].has_loose = loose;
    chunks[chunk].low = low;
    chunks[chunk].high = high;
    chunks[chunk].is_bounded = 1u;
}

/// How far from a mark the centre of a body may be that some search must find: as a neighbour of a
/// held body, or within the far reach of an awake one.
fn search_range() -> Coarse {
    let neighbour = 4 * (params.largest_radius + MARGIN + SKIN);
    let kick = 3 * to_coarse(tick_travel(vec2(params.max_speed, 0))).x;
    return max(neighbour, kick + 4 * MARGIN);
}

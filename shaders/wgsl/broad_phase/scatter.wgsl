// Enters each body in the grid, hands it to the solver, and notes whether it must search again.
//
// A tick that reorders hands the bodies over in cell order, so that neighbours in space are
// neighbours in memory.

import package::broad_phase::regions::{DISTURBED, ENDANGERED, could_pass, is_marked};
import package::broad_phase::sweep::{body_sweep, pack_sweep, swept_radius, unpack_sweep, with_skin};
import package::math::fixed::{pack_pair, to_coarse, to_coarse_above, unpack_pair};
import package::math::formats::{Coarse, Packed2, Position2};
import package::math::threads::{backwards, thread_index};
import package::sleep::idle::is_idle;
import package::sleep::waking::rest_in_tick;
import package::solver::task::prediction_index;
import package::world::body::{is_alive, is_dormant, kind_of};
import package::world::pairs::{TWIN_AND_REST, store_solver_body};
import package::world::read::{bodies, grid_summary, params, placements, state, tick};
import package::world::scratch::{NO_PARTNER, Prediction, SolverBody, WOKEN};
import package::world::slots::{is_reordering, slots_with_spawns};
import package::world::types::{ASLEEP, RUNNING, WORKGROUP};
import package::world::write::{chunks, grid, predictions, proxies, solver_body_pairs};

@compute @workgroup_size(WORKGROUP)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    var slot = backwards(thread_index(id));
    if slot >= slots_with_spawns() || state.halted != RUNNING || is_idle(slot) {
        return;
    }
    let body = bodies[slot];
    let rest = rest_in_tick(body);
    var is_stale = slot >= state.slots;
    var far_reach = 0;
    let radius = kind_of(body.tag).radius;
    if is_alive(body) {
        let placement = placements[slot];
        let entry = grid[placement.bucket] + placement.rank;
        if (rest & ASLEEP) == 0u {
            far_reach = far_reach_at(body.position, to_coarse_above(radius));
        }
        if is_reordering() {
            slot = entry;
            proxies[slot] = pack_sweep(with_skin(body_sweep(body)));
        } else {
            grid[params.first_entry + entry] = slot;
            // A dormant body keeps no list.
            let was_dormant = tick.sleeps != 0u && is_dormant(solver_body_pairs[slot][TWIN_AND_REST].y);
            if !is_dormant(rest) {
                let proxy = unpack_sweep(proxies[slot]);
                is_stale |= was_dormant || far_reach > 0
                    || is_marked(DISTURBED, proxy.centre, swept_radius(proxy));
            } else if was_dormant && (rest & WOKEN) == 0u {
                return;
            }
        }
        if tick.sleeps != 0u && (!is_dormant(rest) || (rest & WOKEN) != 0u || is_reordering()) {
            chunks[slot / WORKGROUP].is_busy = 1u;
        }
    } else if is_reordering() {
        return;
    }
    if is_stale {
        chunks[slot / WORKGROUP].is_stale = 1u;
    }
    store_solver_body(slot, SolverBody(
        body.position, body.id, body.tag, body.remainder, radius, body.cache,
        pack_pair(vec2(far_reach, unpack_pair(body.turning).x)), 0, 0, NO_PARTNER, rest,
        array<Packed2, 2>(),
    ));
    let prediction = Prediction(vec3(body.velocity, body.spin), NO_PARTNER);
    predictions[prediction_index(slot, 1u)] = prediction;
    if (rest & ASLEEP) != 0u {
        predictions[prediction_index(slot, 0u)] = prediction;
    }
}

fn far_reach_at(position: Position2, radius: Coarse) -> Coarse {
    let kick = grid_summary.longest_kick;
    if could_pass(kick, radius) && is_marked(ENDANGERED, to_coarse(position), 0) {
        return kick;
    }
    return 0;
}

// Lets waiting spawns into vacant slots, then applies this tick's removals and verbs.

import package::sim::body::{capped, is_alive, newborn, selects};
import package::sim::fixed::{polar, stretch};
import package::sim::read::{ledger, removals, rules, spawns, tick, verbs};
import package::sim::threads::thread_index;
import package::sim::types::{Body, CLEAR, KICK_OUTWARD, KIND, RUNNING, Verb, WORKGROUP};
import package::sim::write::{bodies, report};

@compute @workgroup_size(WORKGROUP)
fn apply_commands(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || ledger.halted != RUNNING {
        return;
    }
    var body = bodies[slot];
    if !is_alive(body) {
        body = next_spawn();
        if !is_alive(body) {
            return;
        }
    }
    if is_removed(body.id) {
        body = Body();
    }
    for (var index = 0u; index < tick.verb_count; index++) {
        let verb = verbs[index];
        let was_there = is_alive(body) && body.id < verb.first_spared;
        if was_there && selects(verb.whom, body.position, body.tag) {
            body = obey(body, verb);
        }
    }
    bodies[slot] = body;
}

/// Threads race for turns, but that decides only which slot each spawn gets.
fn next_spawn() -> Body {
    let turns = min(tick.spawns_issued - ledger.admitted, rules.capacity - ledger.live);
    if atomicLoad(&report.spawns_taken) >= turns {
        return Body();
    }
    let turn = atomicAdd(&report.spawns_taken, 1u);
    if turn >= turns {
        return Body();
    }
    let spawn = spawns[(ledger.admitted + turn) & tick.spawn_ring_mask];
    return newborn(spawn.id, spawn.kind, spawn.position, spawn.velocity, spawn.spin);
}

fn is_removed(id: u32) -> bool {
    var low = 0u;
    var high = tick.removal_count;
    while low < high {
        let middle = (low + high) / 2u;
        if removals[middle] < id {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low < tick.removal_count && removals[low] == id;
}

fn obey(body: Body, verb: Verb) -> Body {
    if verb.action == CLEAR {
        atomicAdd(&report.cleared_by_kind[body.tag & KIND], 1u);
        return Body();
    }
    var kick = verb.vector;
    if verb.action == KICK_OUTWARD {
        kick = stretch(polar(body.position - verb.vector).normal, verb.speed);
    }
    var kicked = body;
    kicked.velocity = capped(vec3(body.velocity + kick, 0), rules.max_speed).xy;
    return kicked;
}

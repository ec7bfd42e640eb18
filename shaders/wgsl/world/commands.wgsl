// Lets waiting spawns into vacant slots, then applies this tick's removals, verbs and edits.

import package::math::fixed::{polar, stretch};
import package::math::threads::thread_index;
import package::sensors::crossing_zones::{Sighting, cross_zones};
import package::world::body::{clamp_speed, is_alive, newborn, selects, stirring};
import package::world::edits::{apply_edit, first_edit};
import package::world::read::{edits, params, removals, spawns, state, tick, verbs};
import package::world::slots::{slots_with_spawns, spawns_admitted};
import package::world::types::{ASLEEP, Body, CLEAR, KICK_OUTWARD, KIND, RUNNING, Verb, WAKE, WORKGROUP};
import package::world::write::{bodies, chunks, report};

@compute @workgroup_size(WORKGROUP)
fn apply_commands(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || state.halted != RUNNING {
        return;
    }
    let is_vacant = !is_alive(bodies[slot]);
    if select(tick.removal_count + tick.verb_count + tick.edit_count + tick.zones_have_changed == 0u, slot >= slots_with_spawns(), is_vacant) {
        return;
    }
    var body = bodies[slot];
    let before = Sighting(body.position, body.tag);
    if is_vacant {
        body = next_spawn();
        if !is_alive(body) {
            return;
        }
    }
    let own_id = body.id;
    var has_changed = is_vacant;
    if is_removed(own_id) {
        body = removed(body);
        has_changed = true;
    }
    var next = first_edit(own_id);
    let counts = vec2(tick.edit_count, tick.verb_count);
    for (var index = 0u; index <= counts.y; index++) {
        if is_alive(body) && next < counts.x && edits[next].id == own_id && edits[next].verbs_before == index {
            body = apply_edit(body, edits[next]);
            has_changed = true;
            next++;
        }
        if index < counts.y {
            let verb = verbs[index];
            let was_there = is_alive(body) && own_id < verb.first_spared;
            if was_there && selects(verb.selection, body.position, body.tag) {
                body = apply_verb(body, verb);
                has_changed = true;
            }
        }
    }
    if has_changed || tick.zones_have_changed != 0u {
        cross_zones(own_id, before, Sighting(body.position, body.tag), 0u);
    }
    if has_changed {
        body.rest |= stirring();
        bodies[slot] = body;
        chunks[slot / WORKGROUP].is_busy = 1u;
    }
}

/// The vacant slot keeps the body's place and kind for this tick, to wake what rested on it.
fn removed(body: Body) -> Body {
    atomicAdd(&report.removed, 1u);
    if (body.rest & ASLEEP) != 0u {
        atomicAdd(&report.sleepers_removed, 1u);
    }
    var vacant: Body;
    vacant.position = body.position;
    vacant.tag = body.tag & KIND;
    vacant.left = body.left;
    return vacant;
}

/// Threads race for turns, but that decides only which slot each spawn gets.
fn next_spawn() -> Body {
    let turns = spawns_admitted();
    if atomicLoad(&report.spawns_taken) >= turns {
        return Body();
    }
    let turn = atomicAdd(&report.spawns_taken, 1u);
    if turn >= turns {
        return Body();
    }
    let spawn = spawns[(state.admitted + turn) & tick.spawn_ring_mask];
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

fn apply_verb(body: Body, verb: Verb) -> Body {
    if verb.action == CLEAR {
        atomicAdd(&report.cleared_by_kind[body.tag & KIND], 1u);
        return removed(body);
    }
    if verb.action == WAKE {
        return body;
    }
    var kick = verb.vector;
    if verb.action == KICK_OUTWARD {
        kick = stretch(polar(body.position - verb.vector).normal, verb.speed);
    }
    var kicked = body;
    kicked.velocity = clamp_speed(body.velocity + kick, params.max_speed);
    return kicked;
}

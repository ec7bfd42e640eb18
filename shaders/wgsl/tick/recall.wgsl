// Gives each contact the impulses that it ended the last tick with, and each body its load.

import package::sim::body::{kind_of, memory_range, pair_of};
import package::sim::contact::{is_surface, other_of, share_in};
import package::sim::fixed::ONE;
import package::sim::read::{ledger, memories, rules, sorted};
import package::sim::scratch::{KEEPS_MEMORY, STANDBY};
import package::sim::surface::surface_key;
import package::sim::task::unpack_task;
import package::sim::threads::thread_index;
import package::sim::types::{BUNDLE, WORKGROUP};
import package::sim::write::{contacts, work};

const NOT_FOUND = ~0u;

@compute @workgroup_size(WORKGROUP)
fn recall(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= ledger.count {
        return;
    }
    let task = unpack_task(thread, work[thread]);
    let slot = task.slot;
    let body = sorted[slot];
    let radius = kind_of(body.tag).radius;
    var load = 0u;
    for (var index = task.first; index < task.end; index += BUNDLE) {
        let link = contacts[index].link;
        var is_keeper = true;
        var kept = body.memory;
        var key: u32;
        if is_surface(link) {
            key = surface_key(other_of(link));
            load += select(u32(ONE), 0u, (link & STANDBY) != 0u);
        } else {
            // The smaller body keeps the memory, since it has room for few larger neighbours.
            let other = sorted[other_of(link)];
            let other_radius = kind_of(other.tag).radius;
            is_keeper = radius < other_radius || (radius == other_radius && body.id < other.id);
            kept = select(other.memory, kept, is_keeper);
            key = select(body.id, other.id, is_keeper);
            load += u32(share_in(pair_of(body.tag, other.tag).material));
        }
        contacts[index].link = link | select(0u, KEEPS_MEMORY, is_keeper);
        let place = look_up(kept, key);
        let is_known = place != NOT_FOUND;
        let memory = memories[select(0u, place, is_known)];
        contacts[index].normal = select(0, memory.normal, is_known);
        contacts[index].tangent = select(0, memory.tangent, is_known);
        if rules.any_rolling_resistance != 0u {
            let rolling = memories[select(0u, place, is_known)].rolling;
            contacts[index].rolling = select(0, select(-rolling, rolling, is_keeper), is_known);
        }
    }
    work[slot].load = load;
}

fn look_up(kept: u32, key: u32) -> u32 {
    let range = memory_range(kept);
    var place = NOT_FOUND;
    for (var index = range.x; (index < range.y) & (place == NOT_FOUND); index += BUNDLE) {
        place = select(NOT_FOUND, index, memories[index].key == key);
    }
    return place;
}

// Gives each contact the impulses that it ended the last tick with, and each body its load.

import package::sim::body::{kind_of, memory_range, pair_of};
import package::sim::contact::{is_surface, other_of, share_in};
import package::sim::fixed::ONE;
import package::sim::read::{ledger, memories, sorted};
import package::sim::surface::surface_key;
import package::sim::threads::thread_index;
import package::sim::types::{Body, Contact, KEEPS_MEMORY, Memory, STANDBY, WORKGROUP};
import package::sim::write::{contacts, work};

@compute @workgroup_size(WORKGROUP)
fn recall(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= ledger.count {
        return;
    }
    let body = sorted[slot];
    let radius = kind_of(body.tag).radius;
    let end = work[slot].end;
    var load = 0u;
    for (var index = work[slot].first; index < end; index++) {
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
        let memory = look_up(kept, key);
        let rolling = select(-memory.rolling, memory.rolling, is_keeper);
        let flags = select(0u, KEEPS_MEMORY, is_keeper);
        contacts[index] = Contact(link | flags, memory.normal, memory.tangent, rolling);
    }
    work[slot].load = load;
}

fn look_up(kept: u32, key: u32) -> Memory {
    let range = memory_range(kept);
    var index = range.x;
    while index < range.y && memories[index].key != key {
        index++;
    }
    if index < range.y {
        return memories[index];
    }
    return Memory();
}

// Lets new links into vacant places, and takes removed ones out.

import package::math::threads::thread_index;
import package::world::read::{link_removals, new_links, state, tick};
import package::world::types::{IN_USE, Link, RUNNING, WORKGROUP};
import package::world::write::{link_breaks, links, report};

@compute @workgroup_size(WORKGROUP)
fn change_links(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= tick.link_span || state.halted != RUNNING {
        return;
    }
    // Threads race for turns, but that decides only which place each link gets.
    if (links[index].flags & IN_USE) == 0u && atomicLoad(&report.links_taken) < tick.new_link_count {
        let turn = atomicAdd(&report.links_taken, 1u);
        if turn < tick.new_link_count {
            links[index] = new_links[turn];
        }
    }
    if (links[index].flags & IN_USE) != 0u && is_removed(links[index].id) {
        links[index] = Link();
        atomicAdd(&link_breaks.totals[0], 1u);
    }
}

fn is_removed(id: u32) -> bool {
    let count = tick.link_removal_count;
    var index = 0u;
    for (var step = 1u << firstLeadingBit(count | 1u); step > 0u; step = step >> 1u) {
        index += select(0u, step, index + step < count && link_removals[index + step] <= id);
    }
    return index < count && link_removals[index] == id;
}

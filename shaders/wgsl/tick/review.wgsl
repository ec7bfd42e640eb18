// Reads each body's contacts a last time: what it struck, whether it has landed, which twin it
// would merge with, and which impulses to remember.

import package::sim::body::kind_of;
import package::sim::contact::{is_surface, other_of};
import package::sim::read::{contacts, ledger, rules, solved, sorted, work};
import package::sim::scratch::{
    FIRST_OBSTACLE, FIRST_SIDE, Geometry, NO_PARTNER, REMEMBERED_HERE, Verdict,
};
import package::sim::surface::{FLOOR, surface_key};
import package::sim::task::unpack_task;
import package::sim::threads::thread_index;
import package::sim::types::{
    BUNDLE, KIND, LANDED, MAX_MEMORIES, MEMORY_SHIFT, NEVER_MERGES, TANK_HITS, TANK_HITS_SHIFT,
    WAIT_SHIFT, WORKGROUP,
};
import package::sim::write::{geometry, report, verdicts};

@compute @workgroup_size(WORKGROUP)
fn review(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= ledger.count {
        return;
    }
    let task = unpack_task(thread, work[thread]);
    let slot = task.slot;
    let tag = solved[slot].tag;
    let may_merge = kind_of(tag).becomes != NEVER_MERGES && !is_waiting(tag);
    let strongest = atomicLoad(&report.impact_speed);

    var flags = tag & LANDED;
    var partner = NO_PARTNER;
    var partner_gap = 0;
    var partner_id = 0u;
    var remembered = 0u;
    for (var index = task.first; index < task.end; index += BUNDLE) {
        let contact = contacts[index];
        let shape = geometry[index];
        // Bodies touch if they overlap, or if they pressed on each other at any time in the tick.
        if shape.gap > 0 && shape.approach == 0 {
            continue;
        }
        if shape.approach == strongest && strongest > 0 {
            atomicMax(&report.impact_id, ~sorted[slot].id);
        }
        let other = other_of(contact.link);
        var key: u32;
        if is_surface(contact.link) {
            key = surface_key(other);
            flags |= surface_flags(other, shape.approach);
        } else {
            key = sorted[other].id;
            if may_merge || (flags & LANDED) == 0u {
                let other_tag = sorted[other].tag;
                flags |= other_tag & LANDED;
                let is_twin = ((tag ^ other_tag) & KIND) == 0u && !is_waiting(other_tag);
                let wins_tie = shape.gap == partner_gap && key < partner_id;
                let is_deeper = shape.gap < partner_gap || wins_tie;
                if may_merge && is_twin && (partner == NO_PARTNER || is_deeper) {
                    partner = other;
                    partner_gap = shape.gap;
                    partner_id = key;
                }
            }
        }
        if (shape.material & REMEMBERED_HERE) != 0u && contact.normal > 0 {
            // A `Memory`, written over geometry that this loop has already read.
            let rolling = select(0, contact.rolling, rules.any_rolling_resistance != 0u);
            geometry[task.first + remembered * BUNDLE] =
                Geometry(key, contact.normal, bitcast<u32>(contact.tangent), rolling);
            remembered++;
        }
    }
    // Keeping only some would let the order of contacts into the result.
    let memory = (task.first << MEMORY_SHIFT) | select(remembered, 0u, remembered > MAX_MEMORIES);
    let wait = select(0u, 1u << WAIT_SHIFT, is_waiting(tag));
    verdicts[slot] = Verdict(partner, ((tag & ~TANK_HITS) | flags) - wait, memory);
}

fn is_waiting(tag: u32) -> bool {
    return (tag >> WAIT_SHIFT) != 0u;
}

fn surface_flags(other: u32, approach: i32) -> u32 {
    if other >= FIRST_OBSTACLE {
        return LANDED;
    }
    let side = other - FIRST_SIDE;
    return select(0u, LANDED, side == FLOOR) | (u32(approach > 0) << (TANK_HITS_SHIFT + side));
}

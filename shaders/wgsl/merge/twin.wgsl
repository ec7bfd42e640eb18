// Which of the twins that a body touches it would merge with.

import package::math::formats::{FINE_BITS, Fine};
import package::world::body::kind_of;
import package::world::scratch::NO_PARTNER;
import package::world::types::{ANNIHILATES, KIND, NEVER_MERGES, WAIT_SHIFT};

/// Overlaps are compared in steps of a quarter unit. Otherwise a row in which each is a hair deeper
/// than the last would merge one pair a tick.
const DEPTH_SHIFT = FINE_BITS - 2u;

struct Twin {
    slot: u32,
    depth: i32,
    /// The two ids, XORed. Both agree on it, and a row with ids in order pairs off at once.
    tie_break: u32,
}

fn is_waiting(tag: u32) -> bool {
    return (tag >> WAIT_SHIFT) != 0u;
}

fn may_merge(tag: u32) -> bool {
    return kind_of(tag).becomes != NEVER_MERGES && !is_waiting(tag);
}

/// Whether its merge leaves less than it took, so that its child cannot wake all that it touched.
fn leaves_hole(tag: u32) -> bool {
    let kind = kind_of(tag);
    return kind.becomes == ANNIHILATES || kind_of(kind.becomes).radius < kind.radius;
}

fn is_twin(tag: u32, other_tag: u32) -> bool {
    return ((tag ^ other_tag) & KIND) == 0u && !is_waiting(other_tag);
}

fn deeper_twin(best: Twin, slot: u32, gap: Fine, ids: u32) -> Twin {
    let depth = max(-gap, 0) >> DEPTH_SHIFT;
    let wins_tie = depth == best.depth && ids < best.tie_break;
    if best.slot == NO_PARTNER || depth > best.depth || wins_tie {
        return Twin(slot, depth, ids);
    }
    return best;
}

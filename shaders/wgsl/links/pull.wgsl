// Hands a link's impulse to its bodies. Integer sums commute, so the order of threads does not enter.

import package::math::fixed::{scale, stretch, unpack_unsigned_pair};
import package::math::formats::{Fine, Normal, Packed2};
import package::world::directory::NO_SLOT;
import package::world::write::link_sums;

/// `normal` points from the second end to the first.
fn pull_together(slots: vec2u, packed_shares: Packed2, normal: Normal, tension: Fine) {
    let shares = unpack_unsigned_pair(packed_shares);
    add_push(slots.x, stretch(normal, -scale(tension, shares.x)));
    if slots.y != NO_SLOT {
        add_push(slots.y, stretch(normal, scale(tension, shares.y)));
    }
}

fn add_push(slot: u32, push: vec2i) {
    atomicAdd(&link_sums[slot].x, push.x);
    atomicAdd(&link_sums[slot].y, push.y);
}

// What a surface took in a tick, beyond the impulses that the tick ends with and the cache keeps.

import package::math::fixed::{compose, signed_product, unpack_pair};
import package::math::formats::Fine2;
import package::solver::contact::{MAX_IMPULSE, other_of};
import package::world::body::kind_of;
import package::world::scratch::{ContactConstraint, FIRST_SIDE};
import package::world::write::{report, solver_bodies};

/// A contact's impulses have become `pushes` by `change`, which the `step` substeps before did not bear.
/// A pile's hum is left out, or every body on the floor would contend for one sum.
fn add_swing(slot: u32, constraint: ContactConstraint, step: u32, pushes: Fine2, change: Fine2) {
    if step != 0u && abs(change.x) + abs(change.y) > (pushes.x >> 6u) + 2 {
        let most = vec2(MAX_IMPULSE / i32(step));
        add_blow(slot, constraint.link, compose(clamp(change, -most, most) * i32(step), unpack_pair(constraint.normal)));
    }
}

fn add_blow(slot: u32, link: u32, push: Fine2) {
    let mass = kind_of(solver_bodies[slot].tag).mass;
    for (var axis = 0u; axis < 2u; axis++) {
        let word = 4u * (other_of(link) - FIRST_SIDE) + 2u * axis;
        let value = signed_product(push[axis], mass);
        let before = atomicAdd(&report.blows[word], value.x);
        atomicAdd(&report.blows[word + 1u], value.y + u32(before + value.x < before));
    }
}

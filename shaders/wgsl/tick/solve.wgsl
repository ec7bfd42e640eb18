// The first pass of a substep: soft contacts push overlapping bodies apart.

import package::sim::body::capped;
import package::sim::contact::{
    changed_by, effect_of, end_of, impulse_of, is_surface, other_of, resolve, share_in,
};
import package::sim::fixed::{ONE, scale};
import package::sim::impulses::store_impulse;
import package::sim::read::{driven, ledger, rules, work};
import package::sim::surface::surface_motion;
import package::sim::threads::thread_index;
import package::sim::types::{Motion, WORKGROUP};
import package::sim::write::{contacts, geometry, solved};

// A contact is a spring of angular frequency ω and damping ratio ζ, stepped implicitly by h. With
// ωh = 1 and ζ = 10, it removes ωh / (2ζ + ωh) of its overlap in a substep, and lets go of
// 1 / (1 + ωh (2ζ + ωh)) of its impulse.
const BIAS_RATE = ONE / 21;
const LEAK = ONE / 22;

@compute @workgroup_size(WORKGROUP)
fn solve(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= ledger.count {
        return;
    }
    let own = driven[slot];
    let last = work[slot].end;
    var effect = vec3i();
    for (var index = work[slot].first; index < last; index++) {
        let contact = contacts[index];
        let shape = geometry[index];
        var other: Motion;
        if is_surface(contact.link) {
            other = surface_motion(other_of(contact.link), share_in(shape.material));
        } else {
            other = driven[other_of(contact.link)];
        }
        let end = end_of(contact.link, shape, own, other);
        let held = impulse_of(contact);

        // Across a gap the two may close by just that much, and the contact is rigid.
        let overlaps = shape.gap <= 0;
        let push_out = min(scale(-shape.gap, BIAS_RATE), rules.max_push_out);
        var push = scale(select(-shape.gap, push_out, overlaps) - end.parting, end.gain);
        push -= select(0, scale(held.x + push, LEAK), overlaps);

        let impulse = resolve(end, held, push);
        store_impulse(index, end, held, impulse);
        effect += effect_of(end, impulse - held);
    }
    solved[slot] = capped(changed_by(own, effect), rules.max_speed);
}

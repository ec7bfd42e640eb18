// The first pass of a substep: soft contacts push overlapping bodies apart.

import package::sim::body::capped;
import package::sim::contact::{effect_of, resolve, rigid_push};
import package::sim::fixed::{ONE, scale};
import package::sim::read::{driven, ledger, rules, work};
import package::sim::scratch::Motion;
import package::sim::task::{Task, unpack_task};
import package::sim::threads::thread_index;
import package::sim::touch::{Touch, other_slot, store_impulse, touch_at};
import package::sim::types::{BUNDLE, WORKGROUP};
import package::sim::write::{contacts, solved};

// A contact is a spring of angular frequency ω and damping ratio ζ, stepped implicitly by h. With
// ωh = 1 and ζ = 10, it closes its overlap in (2ζ + ωh) / ωh substeps. Each pass blends what a
// rigid contact would do with what the spring wants, giving the spring 1 / (1 + ωh (2ζ + ωh)).
const SUBSTEPS_TO_CLOSE = 21;
const SOFTNESS = ONE / 22;
/// In a crowd, the speeds at which neighbours part add up from its middle to its edge. So the cap
/// on pushing out falls with the gain, to this share. A hundred bodies at one point then leave at
/// about the full cap, and not at four times it.
const CROWDED_PUSH_OUT = ONE / 4;

@compute @workgroup_size(WORKGROUP)
fn solve(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= ledger.count {
        return;
    }
    let task = unpack_task(thread, work[thread]);
    var motion: Motion;
    if rules.any_rolling_resistance != 0u {
        motion = solve_contacts(task, true);
    } else {
        motion = solve_contacts(task, false);
    }
    solved[task.slot].motion = capped(motion, task.top_speed);
}

fn solve_contacts(task: Task, rolls: bool) -> Motion {
    let own = driven[task.slot];
    var motion = own.motion;
    for (var index = task.first; index < task.end; index += BUNDLE) {
        let contact = contacts[index];
        let other = driven[other_slot(contact.link, task.slot)];
        let touch = touch_at(index, contact, own, other, rolls);
        let impulse = resolve(touch.end, touch.held, push_of(touch));
        store_impulse(index, touch, impulse, rolls);
        motion += effect_of(touch.end, impulse - touch.held);
    }
    return motion;
}

fn push_of(touch: Touch) -> i32 {
    let gain = touch.end.gain;
    let rigid = rigid_push(touch.end, touch.gap);
    // The cap on pushing out also caps the load that a contact bears, and so what a jam can store.
    let deepest = SUBSTEPS_TO_CLOSE * rules.max_push_out;
    let unmet = scale(min(-touch.gap, deepest), gain) - touch.held.x;
    let spring = min(unmet, scale(scale(deepest, max(gain, CROWDED_PUSH_OUT)), gain));
    return rigid + select(0, scale(spring - rigid, SOFTNESS), touch.gap <= 0);
}

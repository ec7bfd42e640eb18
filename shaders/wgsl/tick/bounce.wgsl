// Restitution: each contact that was struck in this tick gives back its share of the approach.
//
// This impulse stays out of the warm start, or the next tick would apply it again.

import package::sim::body::{capped, pair_of};
import package::sim::contact::{effect_of, end_of, is_surface, other_of, share_in};
import package::sim::fixed::{ONE, fraction, scale};
import package::sim::read::{contacts, driven, geometry, ledger, poses, rules, tick, work};
import package::sim::scratch::{FIRST_OBSTACLE, Motion, Mover};
import package::sim::surface::surface_motion;
import package::sim::task::{top_speed, unpack_task};
import package::sim::threads::thread_index;
import package::sim::types::{BUNDLE, WORKGROUP};
import package::sim::write::{solved, strikes};

@compute @workgroup_size(WORKGROUP)
fn bounce(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= ledger.count {
        return;
    }
    let task = unpack_task(thread, work[thread]);
    let slot = task.slot;
    let own = driven[slot];
    let load = work[slot].load;
    var motion = own.motion;
    for (var index = task.first; load != 0u && index < task.end; index += BUNDLE) {
        if geometry[index].approach > 0 {
            motion += rebound(index, own, load);
        }
    }
    solved[slot].motion = capped(motion, top_speed(task));
}

fn rebound(index: u32, own: Mover, own_load: u32) -> Motion {
    let link = contacts[index].link;
    let shape = geometry[index];
    var other: Motion;
    var restitution = rules.tank_restitution;
    var loads = own_load;
    var boost = 0;
    if is_surface(link) {
        other = surface_motion(other_of(link), share_in(shape.material));
        if other_of(link) >= FIRST_OBSTACLE {
            let obstacle = other_of(link) - FIRST_OBSTACLE;
            restitution = poses[obstacle].restitution;
            boost = poses[obstacle].boost;
            if boost != 0 {
                strikes[obstacle] = tick.number + 1u;
            }
        }
    } else {
        other = driven[other_of(link)].motion;
        restitution = pair_of(own.tag, driven[other_of(link)].tag).restitution;
        loads += work[other_of(link)].load;
    }
    let end = end_of(link, shape, own.motion, other);
    var push = 0;
    if shape.approach >= rules.bounce_threshold {
        // Masses are split in full here: overshooting would make energy.
        let gain = fraction(u32(ONE), max(loads, u32(ONE)));
        push = max(scale(scale(shape.approach, restitution) - end.parting, gain), 0);
    }
    return effect_of(end, vec3(push + boost, 0, 0));
}

// Restitution: each contact that was struck in this tick gives back its share of the approach.
//
// This impulse stays out of the warm start, or the next tick would apply it again.

import package::sim::body::{capped, pair_of};
import package::sim::contact::{MAX_IMPULSE, effect_of, end_of, is_surface, other_of, share_in};
import package::sim::fixed::{ONE, fraction, scale, stretch, unpack_pair};
import package::sim::read::{contacts, driven, geometry, ledger, poses, rules, tick, work};
import package::sim::scratch::{FIRST_OBSTACLE, Motion, Mover};
import package::sim::surface::surface_motion;
import package::sim::task::unpack_task;
import package::sim::threads::thread_index;
import package::sim::types::{BUNDLE, WORKGROUP};
import package::sim::write::{solved, strikes};

/// The boosts of bumpers are summed this many bits coarser, so that a nest of them cannot wrap.
const BOOST_SHIFT = 6u;

var<private> boosts: vec2i;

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
    let most = vec2(MAX_IMPULSE >> BOOST_SHIFT);
    motion += vec3(clamp(boosts, -most, most) << vec2(BOOST_SHIFT), 0);
    solved[slot].motion = capped(motion, task.top_speed);
}

fn rebound(index: u32, own: Mover, own_load: u32) -> Motion {
    let link = contacts[index].link;
    let shape = geometry[index];
    var other: Motion;
    var restitution = rules.tank_restitution;
    var loads = own_load;
    if is_surface(link) {
        other = surface_motion(other_of(link), share_in(shape.material));
        if other_of(link) >= FIRST_OBSTACLE {
            let obstacle = other_of(link) - FIRST_OBSTACLE;
            restitution = poses[obstacle].restitution;
            let boost = poses[obstacle].boost;
            if boost != 0 {
                boosts += stretch(unpack_pair(shape.normal), boost >> BOOST_SHIFT);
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
    return effect_of(end, vec3(push, 0, 0));
}

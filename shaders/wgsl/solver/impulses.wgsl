// The impulses of one end of a contact. Both ends hold the same, but for the sign of rolling.
//
// An impulse is kept as the change that it makes to the relative velocity. Within a tick, a normal
// impulse below zero is no pull: it is the gap that has yet to close, times the gain.

import package::math::fixed::{pack_pair, shift_down};
import package::math::formats::{DRAWN_BITS, FINE_BITS, Fine, Fine2};
import package::world::read::tick;
import package::world::write::impulses;

/// Whether any kind has rolling resistance. It is fixed when a stage is compiled, so that a scene
/// without any pays for none of its loads.
override ROLLS: bool = true;

/// Likewise: whether anything needs the speed at which a contact was struck, and the rest of a touch.
override TRACKS_SPEEDS: bool = true;
override TRACKS_TOUCHES: bool = true;

// Further planes: that speed, the tick's normal impulses, and how far the body had come by then.
const SPEED_PLANE = 0u;
const SUM_PLANE = 1u;
const TRAVEL_PLANE = 2u;

/// Normal, tangent and rolling, all fine.
alias Impulse = vec3i;

fn load_impulse(index: u32) -> Impulse {
    var impulse = vec3(impulses[index], impulses[tick.pool + index], 0);
    if ROLLS {
        impulse.z = impulses[2u * tick.pool + index];
    }
    return impulse;
}

fn store_impulse(index: u32, impulse: Impulse) {
    impulses[index] = impulse.x;
    impulses[tick.pool + index] = impulse.y;
    if ROLLS {
        impulses[2u * tick.pool + index] = impulse.z;
    }
}

fn tracked_index(plane: u32, index: u32) -> u32 {
    return (2u + u32(ROLLS) + plane) * tick.pool + index;
}

fn tracked(plane: u32, index: u32) -> i32 {
    return impulses[tracked_index(plane, index)];
}

fn start_tracking(index: u32) {
    if TRACKS_SPEEDS {
        impulses[tracked_index(SPEED_PLANE, index)] = 0;
    }
    if TRACKS_TOUCHES {
        impulses[tracked_index(SUM_PLANE, index)] = 0;
        impulses[tracked_index(TRAVEL_PLANE, index)] = 0;
    }
}

fn track_impulse(index: u32, normal_impulse: Fine) {
    if TRACKS_TOUCHES {
        let sum = u32(tracked(SUM_PLANE, index)) + u32(normal_impulse);
        impulses[tracked_index(SUM_PLANE, index)] = i32(min(sum, 1u << 30u));
    }
}

/// Keeps the hardest strike of the tick.
fn track_strike(index: u32, approach: Fine, travel: Fine2) {
    if TRACKS_SPEEDS {
        if approach > tracked(SPEED_PLANE, index) {
            impulses[tracked_index(SPEED_PLANE, index)] = approach;
            if TRACKS_TOUCHES {
                let packed = pack_pair(shift_down(travel, FINE_BITS - DRAWN_BITS));
                impulses[tracked_index(TRAVEL_PLANE, index)] = bitcast<i32>(packed);
            }
        }
    }
}

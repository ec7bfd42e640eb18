// What a tick tells of whether a body is at rest.
//
// Tolerances are shares of what a body bears: the impulses of other bodies on it in a substep. A
// push travels about one contact a substep, so a speed and a change of load are the same measure.
// A loose body bears nothing, and so the least motion counts.

import package::math::fixed::approx_length;
import package::math::formats::{Fine, Fine2, Motion, Position2};
import package::solver::forces::acts_on;
import package::world::read::{params, tick};
import package::world::scratch::WOKEN;
import package::world::types::{HEADINGS_SHIFT, NUDGES, STIRS};

/// In the last bits of a velocity: how fast rounding alone keeps a body at rest humming, and how
/// fast it can make one creep.
const HUM = 64;
const CREEP = 4;
// Each as a power of two: the share of its bearing at which...
/// ...a body's speed is a nudge.
const NUDGE = 4u;
/// ...a held sleeper's unbalanced load wakes it.
const UNBALANCED = 4u;
/// ...a body's speed is too low to have a heading.
const STILL = 10u;

/// `Body.rest` of an awake body, after a tick that it ended with `motion`.
fn rest_after(rest: u32, motion: Motion, travel: Fine2, bearing: Fine, may_rest: bool) -> u32 {
    let speed = approx_length(motion.xy);
    let is_fast = speed > params.stirring_speed;
    let nudges = select(0u, NUDGES, speed > (bearing >> NUDGE) + HUM);
    if is_fast && nudges != 0u {
        return STIRS;
    }
    if is_fast || (rest & STIRS) != 0u || !may_rest {
        return nudges;
    }
    // The hum cancels over a tick, so a heading is that of the travel.
    let still = ((bearing >> STILL) + vec3(CREEP, CREEP, HUM)) * params.substeps;
    let way = vec3(travel, motion.z * params.substeps);
    let forwards = select(vec3u(), vec3(1u, 2u, 4u), way >= -still);
    let headings = forwards | select(vec3u(), vec3(8u, 16u, 32u), way <= still);
    let kept = rest & ~(WOKEN | NUDGES);
    return kept | nudges | ((headings.x | headings.y | headings.z) << HEADINGS_SHIFT);
}

/// Whether a held sleeper must wake, which would have gained `motion` in the tick.
fn is_unbalanced(motion: Motion, bearing: Fine, touches_awake: bool) -> bool {
    let gained = max(approx_length(motion.xy), abs(motion.z) >> 1u);
    // What an awake body bore may be far less than the hum, and so may the body's whole weight.
    let rounding = min(select(HUM, CREEP / 2, touches_awake), approx_length(tick.gravity) / 2);
    return gained > ((bearing >> UNBALANCED) + rounding) * params.substeps;
}

/// Whether a body that nothing pushes on could lie where it is for ever. A force may be too weak to
/// show in any one tick.
fn may_float(motion: Motion, position: Position2, tag: u32) -> bool {
    var is_free = tick.has_gravity == 0u && all(motion == Motion());
    let fields = tick.field_count;
    for (var index = 0u; index < fields; index++) {
        is_free &= !acts_on(index, position, tag);
    }
    return is_free;
}

// A body's own motion in a substep: semi-implicit Euler, under the speed cap.

import package::math::fixed::{approx_length, fraction, length_of, polar, scale_vector};
import package::math::formats::{Fine, Fine2, Motion};
import package::solver::contact::other_of;
import package::world::body::clamp_speed;
import package::world::read::params;
import package::world::scratch::{LONE, NO_PARTNER, Prediction, SLOWED_SHIFT};

/// Keeps the difference of two predictions within 32 bits.
const MAX_PREDICTION = 1i << 29u;

/// `motion` after a substep of the forces. The cap refuses what they would add past it, and so
/// turns nothing.
fn apply_forces(motion: Motion, change: Motion) -> Motion {
    // A little under the cap, so that rounding never brings `clamp_speed` into it.
    let top_speed = params.max_speed - (params.max_speed >> 11u);
    var allowed = change.xy;
    if u32(approx_length(motion.xy + allowed)) > u32(top_speed) {
        let before = i32(length_of(polar(motion.xy)));
        let after = i32(length_of(polar(motion.xy + allowed)));
        if after > max(top_speed, before) {
            let room = u32(max(top_speed - before, 0));
            allowed = scale_vector(allowed, fraction(room, u32(after - before)));
        }
    }
    return motion + vec3(allowed, change.z);
}

/// The bits of `Task.work` that stop contacts from speeding a body up past `top_speed`.
fn encode_top_speed(top_speed: Fine) -> u32 {
    let step = u32(max(params.max_speed >> 8u, 1));
    let shortfall = u32(max(params.max_speed - top_speed, 0));
    return min((shortfall + step - 1u) / step, 0xffu) << SLOWED_SHIFT;
}

/// `free` is the velocity that the body would have with no contacts, whose speed it may keep.
fn limit_speed(motion: Motion, free: Fine2, work: u32) -> Motion {
    var top_speed = params.max_speed;
    let slowed = i32((work >> SLOWED_SHIFT) & 0xffu);
    if slowed != 0 {
        let lowered = top_speed - slowed * (top_speed >> 8u);
        top_speed = clamp(i32(length_of(polar(free))), lowered, top_speed);
    }
    let spin = clamp(motion.z, -params.max_speed, params.max_speed);
    return vec3(clamp_speed(motion.xy, top_speed), spin);
}

/// w = v + θ a. A body that proposes a collision shows its true velocity, which keeps that exact.
fn predict(motion: Motion, acceleration: Motion, work: u32, proposal: u32) -> Prediction {
    let part = 3 * (abs(acceleration) >> vec3(4u)) * sign(acceleration);
    var ahead = select(part, acceleration, (work & LONE) != 0u);
    ahead = select(ahead, Motion(), other_of(proposal) != NO_PARTNER);
    let predicted = clamp(motion + ahead, vec3(-MAX_PREDICTION), vec3(MAX_PREDICTION));
    return Prediction(predicted, proposal);
}

// Where an obstacle is, as a function of its age in ticks.

import package::sim::fixed::{
    ONE, QUARTER_TURN, WHOLE, cosine, fraction, multiply_wide, rotate, scale_finely,
    scale_vector_finely, sine,
};
import package::sim::types::{AXIS_BITS, OPENS, Obstacle, SLIDES, SPINS, SWINGS, SWING_BITS};

struct Capsule {
    start: vec2i,
    axis: vec2i,
    length: i32,
}

fn capsule_at(obstacle: Obstacle, age: u32) -> Capsule {
    let phase = age * obstacle.rate.y + multiply_wide(age, obstacle.rate.x).y;
    var capsule = Capsule(obstacle.anchor, obstacle.axis, obstacle.length);
    if obstacle.path == SLIDES {
        capsule.start += scale_vector_finely(obstacle.travel, WHOLE / 2 - (cosine(phase) >> 1u));
    } else if obstacle.path == OPENS {
        capsule.length = scale_finely(obstacle.length, closure(phase));
    } else if obstacle.path == SPINS || obstacle.path == SWINGS {
        let swung = bitcast<u32>(scale_finely(obstacle.swing, sine(phase))) << (32u - SWING_BITS);
        let angle = select(phase, swung, obstacle.path == SWINGS);
        capsule.axis = rotate(obstacle.axis, vec2(cosine(angle), sine(angle)));
    }
    return capsule;
}

/// Closed, easing open, open and easing closed, a quarter of the cycle each. WHOLE is closed.
fn closure(phase: u32) -> i32 {
    let quarter = phase >> AXIS_BITS;
    let t = i32(phase & (QUARTER_TURN - 1u));
    let square = scale_finely(t, t);
    let eased = select(0, square + 2 * (square - scale_finely(square, t)), (quarter & 1u) == 1u);
    return select(eased, WHOLE - eased, quarter < 2u);
}

fn point_along(capsule: Capsule, distance: i32) -> vec2i {
    return capsule.start + scale_vector_finely(capsule.axis, distance);
}

/// As a share.
fn growth_at(obstacle: Obstacle, age: u32) -> i32 {
    return select(ONE, fraction(age, obstacle.growing_ticks), age < obstacle.growing_ticks);
}

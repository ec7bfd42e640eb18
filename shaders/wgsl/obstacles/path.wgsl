// Where an obstacle is, as a function of its age in ticks.

import package::math::fixed::{
    ONE, ONE_Q30, QUARTER_TURN, cosine, fraction, multiply_wide, rotate, scale_q30,
    scale_vector_q30, sine,
};
import package::math::formats::{AXIS_BITS, Axis, Position, Position2, Q15, Q30, SWING_BITS, Turns};
import package::world::types::{OPENS, Obstacle, SLIDES, SPINS, SWINGS};

struct Capsule {
    start: Position2,
    axis: Axis,
    length: Position,
    radius: Position,
}

fn capsule_at(obstacle: Obstacle, age: u32) -> Capsule {
    let phase = age * obstacle.rate.y + multiply_wide(age, obstacle.rate.x).y;
    var capsule = Capsule(obstacle.anchor, obstacle.axis, obstacle.length, obstacle.radius);
    if age < obstacle.arrives {
        capsule = Capsule(obstacle.old_anchor, obstacle.old_axis, obstacle.old_length, obstacle.old_radius);
    } else if obstacle.path == SLIDES {
        capsule.start += scale_vector_q30(obstacle.travel, ONE_Q30 / 2 - (cosine(phase) >> 1u));
    } else if obstacle.path == OPENS {
        capsule.length = scale_q30(obstacle.length, closure(phase));
    } else if obstacle.path == SPINS || obstacle.path == SWINGS {
        let swung = bitcast<u32>(scale_q30(obstacle.swing, sine(phase))) << (32u - SWING_BITS);
        let angle = select(phase, swung, obstacle.path == SWINGS);
        let turn = vec2(cosine(angle), sine(angle));
        capsule.axis = rotate(obstacle.axis, turn);
        capsule.start += rotate(obstacle.travel, turn);
    }
    return capsule;
}

/// Closed, easing open, open and easing closed, a quarter of the cycle each. ONE_Q30 is closed.
fn closure(phase: Turns) -> Q30 {
    let quarter = phase >> AXIS_BITS;
    let t = i32(phase & (QUARTER_TURN - 1u));
    let square = scale_q30(t, t);
    let eased = select(0, square + 2 * (square - scale_q30(square, t)), (quarter & 1u) == 1u);
    return select(eased, ONE_Q30 - eased, quarter < 2u);
}

fn point_along(capsule: Capsule, distance: Position) -> Position2 {
    return capsule.start + scale_vector_q30(capsule.axis, distance);
}

fn growth_at(obstacle: Obstacle, age: u32) -> Q15 {
    return select(ONE, fraction(age, obstacle.growing_ticks), age < obstacle.growing_ticks);
}

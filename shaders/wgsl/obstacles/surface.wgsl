// The things that bodies meet and cannot move: the four sides of the tank, and obstacles.

import package::math::fixed::{
    ALMOST_ONE, UNIT, fraction, rotate_back, scale, scale_vector, scale_vector_q30, stretch,
};
import package::math::formats::{Fine2, Motion, Normal, Position, Position2, Q15};
import package::world::body::tick_travel;
import package::world::read::{params, poses};
import package::world::scratch::{FIRST_OBSTACLE, FIRST_SIDE};
import package::world::types::{FIRST_SIDE_KEY, Pose};

const FLOOR = 0u;
const SIDES = 4u;
/// Beyond any body's radius and a tick's travel of both it and an obstacle.
const OUT_OF_PLAY = 1024 * UNIT;

/// Sides are the floor, the left wall, the right wall and the top.
///
/// Written with vectors, this trips lavapipe 22's inlining of uniforms: it then compiles the
/// stage again for every dispatch, and leaks a megabyte each time.
fn side_distance(position: Position2, side: u32) -> Position {
    switch side {
        case FLOOR: { return position.y; }
        case 1u: { return position.x; }
        case 2u: { return params.tank.x - position.x; }
        default: { return params.tank.y - position.y; }
    }
}

fn side_normal(side: u32) -> Normal {
    let inward = select(ALMOST_ONE, -ALMOST_ONE, side >= 2u);
    return select(vec2(inward, 0), vec2(0, inward), side == FLOOR || side == 3u);
}

/// How far from a surface a body has a contact with it: as far as top speed could carry it, since
/// it may be struck mid-tick.
fn surface_range() -> Position {
    return tick_travel(vec2(params.max_speed, 0)).x + UNIT;
}

fn surface_key(other: u32) -> u32 {
    if other >= FIRST_OBSTACLE {
        return poses[other - FIRST_OBSTACLE].key;
    }
    return FIRST_SIDE_KEY + other - FIRST_SIDE;
}

/// `place` is the share of the way along an obstacle's axis.
fn surface_motion(other: u32, place: Q15, normal: Normal) -> Motion {
    if other < FIRST_OBSTACLE {
        return Motion();
    }
    let pose = poses[other - FIRST_OBSTACLE];
    return vec3(velocity_at(pose, place) + stretch(normal, pose.swell), pose.belt);
}

fn velocity_at(pose: Pose, place: Q15) -> Fine2 {
    return pose.from_velocity + scale_vector(pose.to_velocity - pose.from_velocity, place);
}

fn place_of(pose: Pose, abscissa: Position) -> Q15 {
    let from_start = clamp(abscissa, -pose.half_length, pose.half_length) + pose.half_length;
    return min(fraction(u32(from_start), 2u * u32(pose.half_length)), ALMOST_ONE);
}

/// A box test, which also keeps `to_local` from overflowing.
fn is_in_play(pose: Pose, position: Position2) -> bool {
    let extent = abs(scale_vector_q30(pose.axis, pose.half_length)) + pose.radius + OUT_OF_PLAY;
    return all(abs(position - pose.centre) <= extent);
}

fn to_local(pose: Pose, position: Position2) -> Position2 {
    return rotate_back(position - pose.centre, pose.axis);
}

/// How near the axis a body's centre can be without touching. The body's own radius grows in
/// with the obstacle's, or a new capsule would start deep inside whatever lay across it.
fn clearance(pose: Pose, radius: Position) -> Position {
    return scale(pose.radius + radius, pose.grown);
}

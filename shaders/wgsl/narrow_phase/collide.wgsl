// Whether a body has a contact with one of its neighbours in this tick, and its normal and gap.

import package::broad_phase::sweep::{is_within, may_touch, sweep_of};
import package::math::fixed::{
    ALMOST_ONE, MAX_GAP, approx_length, dot_q15, pack_pair, rotate, rotate_back, stretch, to_coarse,
    to_fine, unpack_pair, within,
};
import package::math::formats::{Fine2, Normal};
import package::narrow_phase::impulse_cache::caches;
import package::narrow_phase::shapes::{collide_capsule, from_axis};
import package::obstacles::surface::{
    clearance, is_in_play, place_of, side_distance, side_normal, surface_range, to_local,
    velocity_at,
};
import package::world::body::{far_reach_of, pair_of, tick_travel};
import package::world::read::{params, poses};
import package::world::scratch::{
    CACHED_HERE, ContactConstraint, FAR, FIRST_OBSTACLE, FIRST_SIDE, FRICTION_SHIFT, SolverBody,
};
import package::world::types::{ALIVE, Pose};

struct Collision {
    exists: bool,
    constraint: ContactConstraint,
    /// Of the other side, when the tick began.
    velocity: Fine2,
}

fn collide_bodies(
    body: SolverBody,
    velocity: Fine2,
    other_slot: u32,
    other: SolverBody,
    other_velocity: Fine2,
) -> Collision {
    let sweep = sweep_of(body.position, velocity, body.radius, 0u);
    let is_near = may_touch(sweep, sweep_of(other.position, other_velocity, other.radius, 0u));
    let offset = to_coarse(body.position) - to_coarse(other.position);
    let far_reach = min(far_reach_of(body), far_reach_of(other));
    let is_far = far_reach > 0 && is_within(offset, far_reach);
    if (other.tag & ALIVE) == 0u || !(is_near || is_far) {
        return Collision();
    }
    // A far pair meets only after a blow has changed its course, so its present one says nothing.
    let travel = select(vec2i(), tick_travel(velocity - other_velocity), is_near);
    let reach = body.radius + other.radius;
    let ids = vec2(body.id, other.id);
    let manifold = collide_capsule(body.position - other.position, travel, 0, reach, ids);
    let left_over = unpack_pair(body.remainder) - unpack_pair(other.remainder);
    let constraint = ContactConstraint(
        other_slot | select(FAR, 0u, is_near),
        pack_pair(manifold.normal),
        pair_of(body.tag, other.tag).material | select(0u, CACHED_HERE, caches(body, other)),
        manifold.gap + dot_q15(left_over, manifold.normal),
    );
    return Collision(true, constraint, other_velocity);
}

fn collide_side(body: SolverBody, side: u32) -> Collision {
    let normal = side_normal(side);
    let distance = side_distance(body.position, side) - body.radius;
    let gap = to_fine(clamp(distance, -MAX_GAP, MAX_GAP))
        + dot_q15(unpack_pair(body.remainder), normal);
    let material = (u32(params.tank_friction) << FRICTION_SHIFT) | CACHED_HERE;
    let constraint = ContactConstraint(FIRST_SIDE + side, pack_pair(normal), material, gap);
    return Collision(distance <= surface_range(), constraint, vec2i());
}

fn collide_obstacle(body: SolverBody, velocity: Fine2, link: u32) -> Collision {
    let pose = poses[link - FIRST_OBSTACLE];
    if !is_in_play(pose, body.position) {
        return Collision();
    }
    let offset = to_local(pose, body.position);
    let surface_velocity = velocity_at(pose, place_of(pose, offset.x));
    let reach = clearance(pose, body.radius);
    let range = reach + approx_length(tick_travel(surface_velocity)) + tick_travel(vec2(max(pose.swell, 0))).x + surface_range();
    if !within(from_axis(offset, pose.half_length), u32(range)) {
        return Collision();
    }
    let travel = rotate_back(tick_travel(velocity - surface_velocity), pose.axis);
    let keys = vec2(body.id, pose.key);
    let manifold = collide_capsule(offset, travel, pose.half_length, reach, keys);
    let normal = to_world_normal(pose, manifold.normal);
    let gap = manifold.gap + dot_q15(unpack_pair(body.remainder), normal);
    // A blade is faster further out, so its flank is judged where the body will end the tick.
    let on_flank = abs(manifold.abscissa) < pose.half_length;
    let place = place_of(pose, select(manifold.abscissa, offset.x + travel.x, on_flank));
    let material = (u32(pose.friction) << FRICTION_SHIFT) | CACHED_HERE | u32(place);
    let constraint = ContactConstraint(link, pack_pair(normal), material, gap);
    return Collision(true, constraint, surface_velocity + stretch(normal, pose.swell));
}

fn to_world_normal(pose: Pose, normal: Normal) -> Normal {
    return clamp(rotate(normal, pose.axis), vec2(-ALMOST_ONE), vec2(ALMOST_ONE));
}

// Fixes each contact's normal, gap and gain for the tick, and starts the first substep.

import package::sim::body::{kind_of, pair_of, tick_travel};
import package::sim::contact::{effect_of, encode_gain, end_of, other_of, rolling_of};
import package::sim::fixed::{
    ALMOST_ONE, MAX_GAP, ONE, along, pack_pair, rotate, rotate_back, to_fine, unpack_pair,
};
import package::sim::forces::forces_on;
import package::sim::pinch::{is_pinched, make_slippery, squeeze_of, top_speed_under};
import package::sim::read::{ledger, poses, rules, sorted};
import package::sim::scratch::{
    FIRST_OBSTACLE, FIRST_SIDE, FRICTION_SHIFT, Geometry, KEEPS_MEMORY, Motion, Mover,
    REMEMBERED_HERE, RESTING, STANDBY,
};
import package::sim::shapes::meet;
import package::sim::surface::{
    clearance, in_frame_of, place_of, side_distance, side_normal, velocity_at,
};
import package::sim::task::unpack_task;
import package::sim::threads::thread_index;
import package::sim::types::{BUNDLE, Body, Pose, WORKGROUP};
import package::sim::write::{contacts, driven, geometry, solved, work};

@compute @workgroup_size(WORKGROUP)
fn prepare(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= ledger.count {
        return;
    }
    let task = unpack_task(thread, work[thread]);
    let slot = task.slot;
    let body = sorted[slot];
    let radius = kind_of(body.tag).radius;
    let load = work[slot].load;
    let own = Mover(vec3(body.velocity, body.spin), body.tag);
    var motion = own.motion + forces_on(own.motion, body.position, body.tag);
    var meets_obstacle = false;
    var squeeze = vec3i();
    for (var index = task.first; index < task.end; index += BUNDLE) {
        let contact = contacts[index];
        let other = other_of(contact.link);
        var shape: Geometry;
        var other_load = select(0u, u32(ONE), (contact.link & STANDBY) != 0u);
        var other_tag = 0u;
        if other >= FIRST_OBSTACLE {
            shape = against_obstacle(body, radius, poses[other - FIRST_OBSTACLE]);
            meets_obstacle = true;
        } else if other >= FIRST_SIDE {
            shape = against_side(body, radius, other - FIRST_SIDE);
        } else {
            let other_body = sorted[other];
            shape = against_body(body, radius, other_body);
            other_load = work[other].load;
            other_tag = other_body.tag;
        }
        squeeze += squeeze_of(shape);
        shape.material |= select(0u, REMEMBERED_HERE, (contact.link & KEEPS_MEMORY) != 0u);
        shape.approach = select(0, RESTING, contact.normal > 0);
        let link = other | encode_gain(load + other_load);
        contacts[index].link = link;
        geometry[index] = shape;
        var end = end_of(link, shape, Motion(), Motion());
        var held = vec3(contact.normal, contact.tangent, 0);
        if rules.any_rolling_resistance != 0u {
            end.rolling = rolling_of(link, own, Mover(Motion(), other_tag));
            held.z = contacts[index].rolling;
        }
        motion += effect_of(end, held);
    }
    work[slot].travel = unpack_pair(body.remainder);
    driven[slot] = Mover(motion, body.tag);
    solved[slot].tag = body.tag;
    var top_speed = top_speed_under(squeeze, body.velocity);
    if meets_obstacle && is_pinched(task) {
        top_speed = rules.max_pinched_speed;
        make_slippery(task);
    }
    work[thread].top_speed = top_speed;
}

fn against_body(body: Body, radius: i32, other: Body) -> Geometry {
    let travel = tick_travel(body.velocity - other.velocity);
    let reach = radius + kind_of(other.tag).radius;
    let meeting = meet(body.position - other.position, travel, 0, reach, vec2(body.id, other.id));
    let left_over = unpack_pair(body.remainder) - unpack_pair(other.remainder);
    let gap = meeting.gap + along(left_over, meeting.normal);
    return Geometry(pack_pair(meeting.normal), gap, pair_of(body.tag, other.tag).material, 0);
}

fn against_side(body: Body, radius: i32, side: u32) -> Geometry {
    let normal = side_normal(side);
    let gap = to_fine(clamp(side_distance(body.position, side) - radius, -MAX_GAP, MAX_GAP))
        + along(unpack_pair(body.remainder), normal);
    return Geometry(pack_pair(normal), gap, u32(rules.tank_friction) << FRICTION_SHIFT, 0);
}

fn against_obstacle(body: Body, radius: i32, pose: Pose) -> Geometry {
    let offset = in_frame_of(pose, body.position);
    let relative = body.velocity - velocity_at(pose, place_of(pose, offset.x));
    let travel = rotate_back(tick_travel(relative), pose.axis);
    let reach = clearance(pose, radius);
    let meeting = meet(offset, travel, pose.half_length, reach, vec2(body.id, pose.key));
    let normal = clamp(rotate(meeting.normal, pose.axis), vec2(-ALMOST_ONE), vec2(ALMOST_ONE));
    let gap = meeting.gap + along(unpack_pair(body.remainder), normal);
    // A blade is faster further out, so its flank is judged where the body will end the tick.
    let on_flank = abs(meeting.station) < pose.half_length;
    let station = select(meeting.station, offset.x + travel.x, on_flank);
    let material = (u32(pose.friction) << FRICTION_SHIFT) | u32(place_of(pose, station));
    return Geometry(pack_pair(normal), gap, material, 0);
}

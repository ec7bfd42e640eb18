// Works out where each obstacle is in this tick, and how its ends move.

import package::math::fixed::{divide, vector_to_fine};
import package::obstacles::path::{capsule_at, growth_at, point_along};
import package::world::read::{obstacles, params, state, tick};
import package::world::types::{Pose, RUNNING, WORKGROUP};
import package::world::write::poses;

@compute @workgroup_size(WORKGROUP)
fn move_obstacles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tick.obstacle_count || state.halted != RUNNING {
        return;
    }
    let obstacle = obstacles[id.x];
    // Between ticks, an obstacle that has yet to see its first is shown standing.
    let next_age = tick.number + 1u - obstacle.born;
    let age = max(next_age, 1u) - 1u;
    let now = capsule_at(obstacle, age);
    let next = capsule_at(obstacle, next_age);

    var pose: Pose;
    pose.ends_before = vec4(now.start, point_along(now, now.length));
    pose.ends = vec4(next.start, point_along(next, next.length));
    let travel = pose.ends - pose.ends_before;
    pose.from_velocity = divide(vector_to_fine(travel.xy), u32(params.substeps));
    pose.to_velocity = divide(vector_to_fine(travel.zw), u32(params.substeps));
    pose.half_length = now.length >> 1u;
    pose.centre = point_along(now, pose.half_length);
    pose.axis = now.axis;
    pose.radius = now.radius;
    pose.swell = divide(vector_to_fine(vec2(next.radius - now.radius)), u32(params.substeps)).x;
    pose.id = obstacle.id;
    pose.grown = growth_at(obstacle, next_age);
    pose.key = obstacle.key;
    pose.belt = obstacle.belt;
    pose.boost = obstacle.boost;
    pose.friction = obstacle.friction;
    pose.restitution = obstacle.restitution;
    pose.look = obstacle.look;
    pose.kicked_at = poses[id.x].kicked_at;
    pose.since_struck = select(tick.number + 1u - pose.kicked_at, ~0u, pose.kicked_at == 0u);
    poses[id.x] = pose;
}

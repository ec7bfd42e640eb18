// A body as a vertex shader meets it. Other programs are handed this file as it stands, so it
// imports nothing.

struct BodyInstance {
    @location(0) position: vec2i,
    @location(1) moved: vec2i,
    @location(2) turning: vec2i,
    @location(3) radius: f32,
    @location(4) id: u32,
    @location(5) tag: u32,
}

/// The centre, in units from `origin`, which is in whole units. `blend` runs from 0, a tick ago,
/// to 1, now.
fn body_centre(body: BodyInstance, origin: vec2i, blend: f32) -> vec2f {
    return vec2f(body.position - origin * 4096) / 4096.0 - body_movement(body) * (1.0 - blend);
}

/// How far it moved in the last tick, in units.
fn body_movement(body: BodyInstance) -> vec2f {
    return vec2f(body.moved) / 256.0;
}

/// In radians, anticlockwise.
fn body_angle(body: BodyInstance, blend: f32) -> f32 {
    return (f32(body.turning.x) - f32(body.turning.y) * (1.0 - blend)) * (6.2831853 / 65536.0);
}

/// In units. It is 0 for an instance that holds no body.
fn body_radius(body: BodyInstance) -> f32 {
    return body.radius;
}

/// The place of its kind in the order of their names.
fn body_kind(body: BodyInstance) -> u32 {
    return body.tag & 255u;
}

/// The same for as long as the body lives, which its instance index is not.
fn body_id(body: BodyInstance) -> u32 {
    return body.id;
}

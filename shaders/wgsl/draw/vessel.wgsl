// The tank's shape and the colour of its light, for its walls and for their glow.

import package::draw::view::{view};

const FEVER_LIGHT = vec3f(1.0, 0.6, 0.16);
const DANGER_LIGHT = vec3f(1.0, 0.13, 0.2);

/// In pixels: 10 units, while that is neither a hairline nor a slab on the screen.
fn wall_thickness() -> f32 {
    return clamp(10.0 * view.pixels_per_unit, 2.5 * view.grain, 12.0 * view.grain);
}

/// How far a point is outside the tank, in pixels; below 0 inside. An open tank has no top.
fn outside_tank(pixels: vec2f) -> f32 {
    let above = select(-1e9, pixels.y - view.tank.w, view.lid > 0.5);
    let beyond = vec2f(max(view.tank.x - pixels.x, pixels.x - view.tank.z), max(view.tank.y - pixels.y, above));
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}

/// From 0 on the floor to 1 at the top.
fn height_in_tank(pixels: vec2f) -> f32 {
    return (pixels.y - view.tank.y) / max(view.tank.w - view.tank.y, 1.0);
}

fn wall_light(height: f32) -> vec3f {
    let up = saturate(height);
    let calm = mix(vec3f(0.56, 0.36, 1.0), vec3f(0.25, 0.78, 1.0), up);
    let warm = mix(vec3f(1.0, 0.3, 0.36), FEVER_LIGHT, sqrt(up));
    // By way of pink, since blue and gold mix to grey.
    let light = mix(mix(calm, warm, view.fever), vec3f(1.0, 0.4, 0.85), 3.0 * view.fever * (1.0 - view.fever));
    return mix(light, DANGER_LIGHT, saturate(3.0 * view.danger) * smoothstep(0.0, 0.3, up - 0.65 + 0.45 * view.danger));
}

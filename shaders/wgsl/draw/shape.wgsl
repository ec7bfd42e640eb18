// Small geometry shared by the layers.

/// A corner of the square from -1 to 1, as a strip of four.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

/// The same, as a list of six.
fn listed_corner(vertex: u32) -> vec2f {
    return quad_corner(vertex % 3u + vertex / 3u % 2u);
}

/// `v` turned by the unit vector `turn`.
fn rotate(v: vec2f, turn: vec2f) -> vec2f {
    return vec2f(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

fn heading(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

/// The direction of `v`, or +x if it has none.
fn direction(v: vec2f) -> vec2f {
    let size = length(v);
    return select(vec2f(1.0, 0.0), v / max(size, 1e-6), size > 1e-6);
}

/// How much of a pixel lies inside an edge that is `inside` pixels beyond its centre.
fn coverage(inside: f32) -> f32 {
    return saturate(inside + 0.5);
}

/// 1 up to `near`, easing to 0 at `far`.
fn fade(near: f32, far: f32, x: f32) -> f32 {
    return 1.0 - smoothstep(near, far, x);
}

fn squared(x: f32) -> f32 {
    return x * x;
}

/// Towards the lamp that lights every solid thing: up, to the left and in front.
const LAMP = vec3f(-0.46, 0.56, 0.69);

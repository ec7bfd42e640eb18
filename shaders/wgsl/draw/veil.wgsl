// Dims the whole picture, so that an overlay stands out from it.

import package::draw::shape::quad_corner;

const OPACITY = 0.8;

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(quad_corner(vertex), 0.0, 1.0);
}

@fragment
fn shade() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, OPACITY);
}

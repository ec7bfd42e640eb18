// Copies one texture over the whole of another.

import package::draw::shape::{quad_corner};

@group(0) @binding(0) var original: texture_2d<f32>;
@group(0) @binding(1) var original_sampler: sampler;

struct Texel {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Texel {
    let corner = quad_corner(vertex);
    return Texel(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

@fragment
fn shade(texel: Texel) -> @location(0) vec4f {
    return textureSampleLevel(original, original_sampler, texel.point, 0.0);
}

/// For a target that takes linear light.
@fragment
fn decode_srgb(texel: Texel) -> @location(0) vec4f {
    let encoded = textureSampleLevel(original, original_sampler, texel.point, 0.0).rgb;
    let curve = pow((encoded + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, encoded / 12.92, encoded <= vec3f(0.04045)), 1.0);
}

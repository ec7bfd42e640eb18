// Bloom. The bright parts of the picture are halved again and again, and each size is blurred
// into the next larger. The filters are those of Bjørge, "Bandwidth-Efficient Rendering", 2015.

import package::draw::shape::{quad_corner, squared};
import package::draw::source::{dither, source, source_at, texture_point};

/// Nothing darker blooms, which spares the sky and the shaded sides of bodies.
const THRESHOLD = 0.66;
/// The share of each size that comes from the smaller ones. More makes a wider glow.
const SCATTER = 0.7;
const STRENGTH = 0.8;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Point {
    let corner = quad_corner(vertex);
    return Point(vec4f(corner, 0.0, 1.0), texture_point(corner));
}

fn tap(at: Point, texels: vec2f) -> vec3f {
    return source_at(at.point + texels / vec2f(textureDimensions(source))).rgb;
}

/// A glow is deeper in colour than what sheds it.
fn bright(color: vec3f) -> vec3f {
    return color * color * squared(saturate((max(color.r, max(color.g, color.b)) - THRESHOLD) / (1.0 - THRESHOLD)));
}

fn corners(at: Point, texels: f32) -> vec3f {
    return tap(at, vec2f(texels)) + tap(at, vec2f(-texels)) + tap(at, vec2f(texels, -texels)) + tap(at, vec2f(-texels, texels));
}

@fragment
fn pick(at: Point) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
        sum += bright(tap(at, quad_corner(i)));
    }
    return vec4f(sum / 4.0, 1.0);
}

@fragment
fn halve(at: Point) -> @location(0) vec4f {
    return vec4f((4.0 * tap(at, vec2f(0.0)) + corners(at, 1.0)) / 8.0, 1.0);
}

@fragment
fn spread(at: Point) -> @location(0) vec4f {
    return vec4f(corners(at, 0.75) / 4.0, 1.0) * SCATTER;
}

@fragment
fn shade(at: Point) -> @location(0) vec4f {
    return vec4f(STRENGTH * source_at(at.point).rgb + dither(at.clip.xy), 0.0);
}

// Layers that cover the whole picture.

import package::draw::shape::{direction, quad_corner, squared};
import package::draw::source::{source_at, texture_point};
import package::draw::view::{view};

/// How far a shock bends the picture, in its own widths. Past 0.5 the picture would fold over.
const REFRACTION = 0.42;
/// Red is bent this much less than green, and blue this much more.
const DISPERSION = 0.07;
const SHOCK_LIGHT = vec3f(0.2, 0.22, 0.28);

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Point {
    let corner = quad_corner(vertex);
    return Point(vec4f(corner, 0.0, 1.0), texture_point(corner));
}

/// The source, stretched. It is the one layer that touches every pixel, so it does nothing else.
@fragment
fn shade(at: Point) -> @location(0) vec4f {
    return vec4f(source_at(at.point).rgb, 1.0);
}

/// The source, seen through the ring of a shock, which is a lens.
@fragment
fn refract_shock(at: Point) -> @location(0) vec4f {
    let to_pixels = view.size * vec2f(1.0, -1.0);
    let offset = (at.point - 0.5) * to_pixels - view.shock_centre;
    // From -1 at the ring's inner edge to 1 at its outer.
    let across = 2.0 * (length(offset) - view.shock_radius) / view.shock_width;
    if abs(across) >= 1.0 {
        return vec4f(source_at(at.point).rgb, 1.0);
    }
    let lens = view.shock_strength * squared(1.0 - squared(across));
    let bend = direction(offset) * REFRACTION * view.shock_width * across * lens / to_pixels;
    let color = vec3f(
        source_at(at.point - bend * (1.0 - DISPERSION)).r,
        source_at(at.point - bend).g,
        source_at(at.point - bend * (1.0 + DISPERSION)).b,
    );
    // The light rises slowly from behind, and falls sharply at the front.
    let front = squared(smoothstep(-0.4, 0.6, across)) * (1.0 - smoothstep(0.6, 0.85, across));
    return vec4f(color + (1.0 - color) * SHOCK_LIGHT * view.shock_strength * front, 1.0);
}

/// The source, with its own opacity.
@fragment
fn lay_over(at: Point) -> @location(0) vec4f {
    return source_at(at.point);
}

/// As it fades it leaves the edges first, and turns blue.
@fragment
fn flash(at: Point) -> @location(0) vec4f {
    let from_middle = at.point - 0.5;
    let light = view.flash * (1.0 - 1.2 * (1.0 - view.flash) * dot(from_middle, from_middle));
    return vec4f(mix(vec3f(0.72, 0.8, 1.0), vec3f(1.0), light) * light, 0.0);
}

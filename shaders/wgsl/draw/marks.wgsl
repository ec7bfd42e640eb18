// An overlay's marks. Where they cross, the brightest wins, so their order does not matter.

import package::draw::mark::FRAME;
import package::draw::shape::{coverage, direction, quad_corner, rotate};
import package::draw::view::{to_clip, to_pixels, view};

/// Half the width of the thinnest line, in pixels.
const HAIRLINE = 0.6;
/// How bright the inside of a frame is.
const TINT = 0.22;

struct Figure {
    @builtin(position) clip: vec4f,
    /// From its middle in pixels, with x along a capsule.
    @location(0) point: vec2f,
    /// In pixels: half the sides of the box at its core, and its radius round that.
    @location(1) @interpolate(flat, either) shape: vec3f,
    @location(2) @interpolate(flat, either) color: vec3f,
}

@vertex
fn place(
    @builtin(vertex_index) vertex: u32,
    @location(0) start: vec2f,
    @location(1) end: vec2f,
    @location(2) radius: f32,
    @location(3) color: vec4f,
) -> Figure {
    let arm = 0.5 * (end - start) * view.pixels_per_unit;
    var shape = vec3f(length(arm), 0.0, max(radius * view.pixels_per_unit, HAIRLINE));
    var turn = direction(arm);
    if radius == FRAME {
        shape = vec3f(arm, 0.0);
        turn = vec2f(1.0, 0.0);
    }
    let point = quad_corner(vertex) * (shape.xy + shape.z + 0.5);
    return Figure(to_clip(to_pixels(start) + arm + rotate(point, turn)), point, shape, color.rgb);
}

@fragment
fn shade(figure: Figure) -> @location(0) vec4f {
    let past = abs(figure.point) - figure.shape.xy;
    let capsule = coverage(figure.shape.z - length(max(past, vec2f())));
    let frame = max(TINT, coverage(1.0 + max(past.x, past.y)));
    return vec4f(figure.color * select(capsule, frame, figure.shape.z == 0.0), 1.0);
}

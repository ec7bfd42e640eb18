// A heat map: one value a cell, smoothed, with a contour at each quarter.

import package::draw::shape::{quad_corner, squared};
import package::draw::source::{source, source_at};
import package::draw::view::{to_clip, view};

const CONTOURS = 4.0;

struct HeatLook {
    /// Its left, bottom, right and top, in pixels.
    @location(0) box: vec4f,
    /// Its colour and its opacity.
    @location(1) color: vec4f,
}

struct Map {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, heat: HeatLook) -> Map {
    let corner = select(heat.box.xy, heat.box.zw, quad_corner(vertex) > vec2f(0.0));
    let pixels = clamp(corner, -view.size / 2.0, view.size / 2.0);
    return Map(to_clip(pixels), (pixels - heat.box.xy) / (heat.box.zw - heat.box.xy), heat.color);
}

/// A cubic B-spline from four linear samples (Sigg and Hadwiger, GPU Gems 2).
fn smoothed(point: vec2f) -> f32 {
    let cells = vec2f(textureDimensions(source));
    let cell = floor(point * cells - 0.5);
    let f = point * cells - 0.5 - cell;
    let second = (4.0 - 6.0 * f * f + 3.0 * f * f * f) / 6.0;
    let lower = (1.0 - f) * (1.0 - f) * (1.0 - f) / 6.0 + second;
    let low = (cell - 0.5 + second / lower) / cells;
    let high = (cell + 1.5 + f * f * f / 6.0 / (1.0 - lower)) / cells;
    let below = mix(source_at(vec2f(high.x, low.y)).r, source_at(low).r, lower.x);
    let above = mix(source_at(high).r, source_at(vec2f(low.x, high.y)).r, lower.x);
    return mix(above, below, lower.y);
}

@fragment
fn shade(map: Map) -> @location(0) vec4f {
    let heat = smoothed(map.point);
    let step = fwidth(heat) * CONTOURS * view.grain;
    let from_contour = abs(fract(heat * CONTOURS + 0.5) - 0.5);
    let contour = saturate(1.0 - from_contour / max(step, 1e-5)) * saturate(step * 1e3) * smoothstep(0.1, 0.2, heat);
    let color = mix(map.color.rgb, vec3f(1.0), 0.5 * squared(squared(heat)));
    return vec4f(color, 0.8) * saturate(heat + 0.35 * contour) * map.color.a;
}

// The zones: a tint inside an outline. One that removes is hatched, so that colour is not its only sign.

import package::draw::shape::{coverage, quad_corner};
import package::draw::view::{from_anchor, to_clip, to_pixels, view};

struct ZoneLook {
    /// The low corner and the high one of the box that holds it.
    @location(0) bounds: vec4i,
    @location(1) is_disc: u32,
    @location(2) removes: u32,
}

struct Area {
    @builtin(position) clip: vec4f,
    @location(0) pixels: vec2f,
    @location(1) @interpolate(flat, either) bounds: vec4f,
    @location(2) @interpolate(flat, either) traits: vec2u,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, zone: ZoneLook) -> Area {
    let bounds = vec4f(to_pixels(from_anchor(zone.bounds.xy)), to_pixels(from_anchor(zone.bounds.zw)));
    let corner = select(bounds.xy - 1.0, bounds.zw + 1.0, quad_corner(vertex) > vec2f(0.0));
    let pixels = clamp(corner, -view.size / 2.0, view.size / 2.0);
    return Area(to_clip(pixels), pixels, bounds, vec2u(zone.is_disc, zone.removes));
}

@fragment
fn shade(zone: Area) -> @location(0) vec4f {
    let within = min(zone.pixels - zone.bounds.xy, zone.bounds.zw - zone.pixels);
    let radius = (zone.bounds.z - zone.bounds.x) / 2.0;
    let inside = select(min(within.x, within.y), radius - distance(zone.pixels, zone.bounds.xy + radius), zone.traits.x != 0u);
    let removes = zone.traits.y != 0u;
    let hatch = select(0.0, smoothstep(0.5, 0.9, sin((zone.pixels.x + zone.pixels.y) * 0.35 / view.grain)), removes);
    let opacity = max(0.12 + 0.25 * hatch, 0.8 * coverage(1.5 * view.grain - inside)) * coverage(inside);
    return vec4f(select(vec3f(0.35, 0.90, 0.85), vec3f(1.0, 0.40, 0.38), removes), 1.0) * opacity;
}

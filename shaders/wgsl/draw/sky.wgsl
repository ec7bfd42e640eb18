// The nebula and the tank: the one layer that touches every pixel.

import package::draw::atlas::{SKY, atlas, atlas_point, atlas_sampler};
import package::draw::shape::{coverage, quad_corner, squared};
import package::draw::view::{view};

const GLASS = vec3f(0.012, 0.02, 0.055);
const WALL = vec3f(0.62, 0.8, 1.0);
const WALL_GLOW = vec3f(0.13, 0.24, 0.55);
/// In units, while that is neither a hairline nor a slab on the screen.
const WALL_THICKNESS = 4.0;

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) pixels: vec2f,
    @location(1) nebula: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Sky {
    let corner = quad_corner(vertex);
    let cropped = corner * view.size / max(view.size.x, view.size.y);
    let nebula = atlas_point(SKY, 0.9 * cropped + 0.08 * sin(3.0 * view.parallax));
    return Sky(vec4f(corner, 0.0, 1.0), corner * view.size / 2.0, nebula);
}

@fragment
fn shade(sky: Sky) -> @location(0) vec4f {
    var color = textureSampleLevel(atlas, atlas_sampler, sky.nebula, 0.0).rgb / 4.0;

    let thickness = clamp(WALL_THICKNESS * view.pixels_per_unit, 1.5, 8.0);
    let above = sky.pixels.y - view.tank.w;
    let beside = max(view.tank.x - sky.pixels.x, sky.pixels.x - view.tank.z);
    let beyond = vec2f(beside, max(view.tank.y - sky.pixels.y, select(-1e9, above, view.lid > 0.5)));
    let outside = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
    // An open tank's walls go on above its top, faintly.
    let solid = max(view.lid, squared(saturate(1.0 - above / (24.0 * thickness))));

    color = mix(color, 0.6 * color + GLASS, coverage(-outside) * solid);
    let from_wall = abs(outside - thickness / 2.0);
    color += WALL_GLOW * solid * squared(squared(saturate(1.0 - from_wall / (11.0 * thickness))));
    color = mix(color, WALL, coverage(thickness / 2.0 - from_wall) * (0.1 + 0.8 * solid));

    // Half a level of ordered noise hides the bands in dark gradients.
    let dither = fract(dot(sky.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(color + dither / 255.0, 1.0);
}

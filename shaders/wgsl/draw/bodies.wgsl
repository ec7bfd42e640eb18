// The bodies: a square for each, with a lit and turning ball in it.

import package::draw::atlas::{atlas, atlas_point, atlas_sampler, tile_texels};
import package::draw::instance::{BodyInstance, body_angle, body_centre, body_kind, body_radius};
import package::draw::look::{looks};
import package::draw::shape::{LAMP, heading, quad_corner, rotate, squared};
import package::draw::view::{NOWHERE, to_clip, to_pixels, view};

/// In pixels. A smaller body is drawn this large and fainter, or it would shimmer as it moved.
const LEAST_RADIUS = 1.0;
/// Half the width of the soft edge, in pixels.
const EDGE = 0.7;
/// However small, a lone body leaves a mark in eight bits.
const LEAST_OPACITY = 0.04;
/// Between these radii, in pixels, a flat dot turns into a ball.
const DOT_RADIUS = 1.5;
const BALL_RADIUS = 3.5;

const NIGHT = vec3f(0.36, 0.37, 0.55);
const DAY = vec3f(1.1, 1.07, 1.02);

struct Disc {
    @builtin(position) clip: vec4f,
    /// From the centre in radii, and then in the atlas.
    @location(0) point: vec4f,
    /// Its colour and its opacity.
    @location(1) @interpolate(flat, either) color: vec4f,
    /// Its radius in pixels, its level of the atlas, its glow and its haze.
    @location(2) @interpolate(flat, either) traits: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, body: BodyInstance) -> Disc {
    let look = looks[body_kind(body)];
    let true_radius = body_radius(body) * view.pixels_per_unit;
    let radius = max(true_radius, LEAST_RADIUS);
    let opacity = max(squared(true_radius / radius), LEAST_OPACITY);
    let point = quad_corner(vertex) * (1.0 + EDGE / radius);
    let centre = to_pixels(body_centre(body, view.anchor, view.blend));

    let level = clamp(log2(tile_texels() / (2.0 * radius)) - 0.3, 0.0, log2(tile_texels()) - 2.0);
    // Stay a texel inside the tile, clear of its neighbours.
    let inset = 1.0 - 4.0 * exp2(level) / (tile_texels() + 4.0 * exp2(level));
    let turned = rotate(point, heading(-body_angle(body, view.blend)));
    return Disc(
        select(NOWHERE, to_clip(centre + point * radius), true_radius > 0.0),
        vec4f(point, atlas_point(look.tile, turned * inset)),
        vec4f(look.color, opacity),
        vec4f(radius, level, look.glow, look.haze),
    );
}

fn ball(disc: Disc) -> vec3f {
    let paint = textureSampleLevel(atlas, atlas_sampler, disc.point.zw, disc.traits.y);
    let surface = paint.rgb + paint.a * disc.color.rgb;
    let normal = vec3f(disc.point.xy, sqrt(saturate(1.0 - dot(disc.point.xy, disc.point.xy))));
    let daylight = smoothstep(-0.25, 0.95, dot(normal, LAMP));
    let light = mix(mix(NIGHT, DAY, daylight), vec3f(1.0), disc.traits.z);
    let haze = disc.traits.w * squared(1.0 - normal.z) * (0.45 + 0.55 * daylight);
    let lit = surface * light;
    return max(lit, mix(lit, 0.7 * disc.color.rgb + 0.42, haze));
}

@fragment
fn shade(disc: Disc) -> @location(0) vec4f {
    let radius = disc.traits.x;
    let opacity = disc.color.a * smoothstep(-EDGE, EDGE, (1.0 - length(disc.point.xy)) * radius);
    var color = 0.9 * disc.color.rgb;
    if radius > DOT_RADIUS && opacity > 0.0 {
        color = mix(color, saturate(ball(disc)), saturate((radius - DOT_RADIUS) / (BALL_RADIUS - DOT_RADIUS)));
    }
    return vec4f(color, 1.0) * opacity;
}

// The bodies: a square for each, with a lit and turning ball in it.

import package::draw::atlas::{COMET, EMBLEMS, EMBLEMS_ACROSS, MOON, STAR, atlas, atlas_point, atlas_sampler, tile_texels};
import package::draw::blot::{blot_of, corner_of, edge_opacity, flat_color, with_birth_glow};
import package::draw::detail::{BALL_RADIUS, DOT_RADIUS};
import package::draw::figure::{BodyProp, Figure, figure_of_body, figure_of_prop, is_in_sight};
import package::draw::instance::{BodyInstance};
import package::draw::look::{deepened, looks};
import package::draw::shape::{LAMP, heading, rotate, squared};
import package::draw::view::{NOWHERE, to_clip, view};

/// Between these radii, in pixels, a family's emblem appears.
const PLAIN_RADIUS = 4.0;
const EMBLEM_RADIUS = 7.0;
/// Half the side of an emblem's square, in radii.
const EMBLEM_SIZE = 0.72;
/// In radii. Where the paint is darker this far towards the lamp, the ground is taken to face it.
const RELIEF_STEP = 0.05;

const NIGHT = vec3f(0.25, 0.25, 0.46);
const DAY = vec3f(1.12, 1.08, 1.03);
/// The tank's light, which catches the edge that the lamp leaves dark.
const BACKLIGHT = vec3f(0.34, 0.36, 0.8);
/// Halfway between the lamp and the eye.
const GLINT = normalize(LAMP + vec3f(0.0, 0.0, 1.0));

struct Disc {
    @builtin(position) clip: vec4f,
    /// From the centre in radii, and then in the atlas.
    @location(0) point: vec4f,
    /// Its colour and its opacity.
    @location(1) @interpolate(flat, either) color: vec4f,
    /// Its radius in pixels, its level of the atlas, its glow and its haze.
    @location(2) @interpolate(flat, either) traits: vec4f,
    /// Its gloss, its newness, its exposure and its emblem.
    @location(3) @interpolate(flat, either) state: vec4f,
    /// A short step in the atlas towards the lamp if its surface has relief, or else 0. Then how
    /// much its hue deepens where its paint is dark: fully, for a star. Then its fire.
    @location(4) @interpolate(flat, either) finish: vec4f,
}

/// The level of the atlas at which a tile is a little sharper than `pixels` across.
fn level_for(pixels: f32) -> f32 {
    return clamp(log2(tile_texels() / pixels) - 0.3, 0.0, log2(tile_texels()) - 2.0);
}

fn disc_of(figure: Figure, vertex: u32) -> Disc {
    var disc: Disc;
    disc.clip = NOWHERE;
    let blot = blot_of(figure, vertex);
    let radius = blot.radius;
    if !is_in_sight(figure, blot.reach) {
        return disc;
    }
    let look = looks[figure.kind];
    let point = blot.point;
    let level = level_for(2.0 * radius);
    // Stay a texel inside the tile, clear of its neighbours.
    let inset = 1.0 - 4.0 * exp2(level) / (tile_texels() + 4.0 * exp2(level));
    let turn = heading(-figure.angle);
    let lampward = atlas_point(look.tile, rotate(RELIEF_STEP * LAMP.xy, turn)) - atlas_point(look.tile, vec2f(0.0));
    return Disc(
        to_clip(figure.centre + corner_of(blot)),
        vec4f(point, atlas_point(look.tile, rotate(point, turn) * inset)),
        vec4f(look.color, blot.opacity),
        vec4f(radius, level, look.glow, look.haze),
        vec4f(look.gloss, figure.newness, look.exposure, f32(look.emblem)),
        vec4f(lampward * f32(look.tile == MOON || look.tile == COMET), select(0.2, 1.0, look.tile == STAR), figure.fire),
    );
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, body: BodyInstance) -> Disc {
    return disc_of(figure_of_body(body), vertex);
}

@vertex
fn place_prop(@builtin(vertex_index) vertex: u32, prop: BodyProp) -> Disc {
    return disc_of(figure_of_prop(prop), vertex);
}

fn ball(disc: Disc) -> vec3f {
    let paint = textureSampleLevel(atlas, atlas_sampler, disc.point.zw, disc.traits.y);
    let coolness = saturate(7.0 * (1.0 - paint.a - paint.r)) * disc.finish.z;
    var surface = paint.rgb + paint.a * mix(disc.color.rgb, deepened(disc.color.rgb), coolness);
    let normal = vec3f(disc.point.xy, sqrt(saturate(1.0 - dot(disc.point.xy, disc.point.xy))));
    if any(disc.finish.xy != vec2f(0.0)) {
        let beside = textureSampleLevel(atlas, atlas_sampler, disc.point.zw + disc.finish.xy * normal.z, disc.traits.y);
        surface *= 1.0 + 1.5 * (paint.a + 1.3 * paint.g - beside.a - 1.3 * beside.g);
    }
    let daylight = smoothstep(-0.1, 1.0, dot(normal, LAMP));
    let light = mix(mix(NIGHT, DAY, daylight), vec3f(1.0), disc.traits.z);
    let grazing = squared(1.0 - normal.z);
    let lit = surface * light + BACKLIGHT * grazing * (1.0 - daylight) * (1.0 - disc.traits.z);
    let hazy = max(lit, mix(lit, 0.7 * disc.color.rgb + 0.42, disc.traits.w * grazing * (0.4 + 0.6 * daylight)));
    let glint = squared(squared(saturate(7.0 * dot(normal, GLINT) - 6.0)));
    return hazy + disc.state.x * glint * (0.4 + 0.6 * paint.a);
}

fn opacity_of(disc: Disc) -> f32 {
    return disc.color.a * edge_opacity(disc.point.xy, disc.traits.x);
}

fn color_of(disc: Disc, opacity: f32) -> vec3f {
    let radius = disc.traits.x;
    var color = flat_color(disc.color.rgb);
    if radius > DOT_RADIUS && opacity > 0.0 {
        color = mix(color, saturate(ball(disc)), saturate((radius - DOT_RADIUS) / (BALL_RADIUS - DOT_RADIUS)));
    }
    return with_birth_glow(color, disc.color.rgb, disc.state.y, disc.finish.w);
}

@fragment
fn shade(disc: Disc) -> @location(0) vec4f {
    let opacity = opacity_of(disc);
    return vec4f(saturate(color_of(disc, opacity) * disc.state.z), 1.0) * opacity;
}

/// With its family's emblem, which stays upright.
@fragment
fn shade_with_emblem(disc: Disc) -> @location(0) vec4f {
    let opacity = opacity_of(disc);
    var color = color_of(disc, opacity);
    let point = disc.point.xy / EMBLEM_SIZE;
    if disc.traits.x > PLAIN_RADIUS && dot(point, point) < 0.9 {
        let across = f32(EMBLEMS_ACROSS);
        let cell = vec2f(disc.state.w % across, floor(disc.state.w / across));
        let in_tile = (2.0 * cell + 1.0 + point) / across - 1.0;
        let level = level_for(2.0 * EMBLEM_SIZE * disc.traits.x * across);
        let paint = textureSampleLevel(atlas, atlas_sampler, atlas_point(EMBLEMS, in_tile), level);
        color = mix(color, color * (1.0 - paint.a) + paint.rgb, smoothstep(PLAIN_RADIUS, EMBLEM_RADIUS, disc.traits.x));
    }
    return vec4f(saturate(color * disc.state.z), 1.0) * opacity;
}

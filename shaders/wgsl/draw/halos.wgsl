// The light round bodies: coronas, the tails of those that move fast, and a neutron star's beams.
// It has a layer of its own, under the bodies, since their order changes from tick to tick.

import package::draw::atlas::{NEUTRON_STAR, STAR};
import package::draw::blot::{fire_color};
import package::draw::detail::{DOT_RADIUS, LONGEST_TAIL};
import package::draw::figure::{BodyProp, Figure, figure_of_body, figure_of_prop, is_in_sight};
import package::draw::instance::{BodyInstance};
import package::draw::look::{deepened, looks};
import package::draw::shape::{direction, heading, quad_corner, rotate, squared};
import package::draw::view::{NOWHERE, TAU, to_clip, view};

/// A halo fades in between a dot's radius and this one, in pixels.
const FULL_RADIUS = 4.0;
/// Slower bodies, in units a tick, have no tail, so that a jostling pile stays calm.
const TAIL_SPEED = 1.5;
/// How far a newborn's glow reaches past its edge, in radii.
const BIRTH_HALO = 1.1;
/// A streak's tail, in lengths of the streak.
const STREAK_TAIL = 3.0;
const BEAM = vec3f(0.8, 1.15, 1.3);

struct Halo {
    @builtin(position) clip: vec4f,
    /// From the centre in radii: with x along its path, and then turning with the body.
    @location(0) point: vec4f,
    @location(1) @interpolate(flat, either) color: vec3f,
    /// The reach of its corona and of its tail, in radii, and the strength of its beams and its flames.
    @location(2) @interpolate(flat, either) traits: vec4f,
}

fn halo_of(figure: Figure, vertex: u32) -> Halo {
    var halo: Halo;
    halo.clip = NOWHERE;
    if figure.radius <= DOT_RADIUS || !is_in_sight(figure, LONGEST_TAIL * figure.radius) {
        return halo;
    }
    let look = looks[figure.kind];
    let path = look.tail * max(length(figure.movement) - TAIL_SPEED, 0.0);
    let tail = min(max(path * view.pixels_per_unit, STREAK_TAIL * figure.streak) / figure.radius, LONGEST_TAIL);
    let corona = mix(look.halo, BIRTH_HALO, sqrt(figure.newness));

    let corner = quad_corner(vertex);
    let reach = 1.0 + corona;
    let point = vec2f(select(reach, -max(reach, tail), corner.x < 0.0), corner.y * reach);
    let offset = rotate(point, direction(figure.movement));
    let strength = smoothstep(DOT_RADIUS, FULL_RADIUS, figure.radius) * figure.opacity;
    let shown = (corona > 0.0 || tail > 1.0) && look.exposure >= 1.0;
    return Halo(
        select(NOWHERE, to_clip(figure.centre + offset * figure.radius), shown),
        vec4f(point, rotate(offset, heading(-figure.angle))),
        mix(look.color + 0.4 * figure.newness, fire_color(0.6 * figure.newness), figure.fire * sqrt(figure.newness)) * strength,
        vec4f(corona, tail, f32(look.tile == NEUTRON_STAR) * strength, f32(look.tile == STAR)),
    );
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, body: BodyInstance) -> Halo {
    return halo_of(figure_of_body(body), vertex);
}

@vertex
fn place_prop(@builtin(vertex_index) vertex: u32, prop: BodyProp) -> Halo {
    return halo_of(figure_of_prop(prop), vertex);
}

/// From -1 to 1 round a star: tongues that lick to and fro.
fn flames(point: vec2f) -> f32 {
    let angle = atan2(point.y, point.x + 1e-6);
    let time = TAU * view.sky_seconds / 6.0;
    return 0.5 * sin(13.0 * angle + time + 1.5 * sin(4.0 * angle - time)) + 0.5 * sin(23.0 * angle - 2.0 * time) * sin(3.0 * angle + time);
}

@fragment
fn shade(halo: Halo) -> @location(0) vec4f {
    let nearness = saturate(1.0 - (length(halo.point.xy) - 1.0) / max(halo.traits.x, 1e-3));
    var corona = halo.color * squared(nearness) * (0.25 + 0.45 * nearness) * saturate(3.0 * halo.traits.x);
    if halo.traits.w > 0.0 && nearness < 1.0 {
        let tongue = squared(saturate(1.0 - (1.0 - nearness) / (0.62 + 0.3 * flames(halo.point.zw))));
        corona = 0.5 * deepened(corona) + 0.62 * tongue * mix(deepened(halo.color), halo.color, tongue);
    }

    let left = saturate(1.0 + halo.point.x / max(halo.traits.y, 1e-3)) * f32(halo.point.x < 0.0);
    let tail = left * saturate(1.0 - squared(halo.point.y / (0.25 + 0.75 * left)));

    let beam = halo.traits.z * nearness * squared(saturate(1.0 - abs(halo.point.z) / (0.17 * abs(halo.point.w) + 1e-3)));
    return vec4f(corona + 0.6 * halo.color * tail + BEAM * beam, 0.0);
}

// The soft disc that a body covers, as a ball or as a dot.

import package::draw::figure::{Figure};
import package::draw::look::{looks};
import package::draw::shape::{direction, quad_corner, squared};

/// In pixels. A smaller body is drawn this large and fainter, or it would shimmer as it moved.
const LEAST_RADIUS = 1.0;
/// Half the width of the soft edge, in pixels.
const EDGE = 0.7;
/// Faint dots blend as if they lay over each other at random, which would let the sky through half
/// of a pile. Bodies lie side by side, so each counts this many times.
const LAYERS = 2.5;
/// However small, a lone body leaves a mark in eight bits.
const LEAST_OPACITY = 0.04;
/// The colours that a long glow cools through.
const WHITE_HOT = vec3f(1.0, 0.97, 0.86);
const GOLD = vec3f(1.0, 0.68, 0.2);

struct Blot {
    /// A corner of its square, from the centre in radii.
    point: vec2f,
    /// In pixels.
    radius: f32,
    opacity: f32,
    /// The way that it moves, and its length that way over its width.
    path: vec2f,
    stretch: f32,
    /// How far it reaches from the body's centre, in pixels.
    reach: f32,
}

fn blot_of(figure: Figure, vertex: u32) -> Blot {
    let radius = max(figure.radius, LEAST_RADIUS);
    // A fire shows however small the body is.
    let least = max(figure.fire * fire_share(figure.newness), LEAST_OPACITY);
    let clear = max(1.0 - squared(figure.radius / radius), 1e-6);
    let opacity = max(1.0 - pow(clear, LAYERS), least) * figure.opacity;
    let stretch = 1.0 + 0.5 * figure.streak / (radius + EDGE);
    let reach = radius + EDGE + figure.streak;
    return Blot(quad_corner(vertex) * (1.0 + EDGE / radius), radius, opacity, direction(figure.movement), stretch, reach);
}

/// Where a blot's corner lies, in pixels from the body's centre. Its front stays on the body's.
fn corner_of(blot: Blot) -> vec2f {
    return (blot.point + blot.path * (blot.stretch - 1.0) * (dot(blot.point, blot.path) - 1.0 - EDGE / blot.radius)) * blot.radius;
}

/// The inverse: the point of a blot, in radii, that lies `offset` pixels from the body's centre.
fn point_at(blot: Blot, offset: vec2f) -> vec2f {
    let point = offset / blot.radius;
    return point - blot.path * (1.0 - 1.0 / blot.stretch) * (dot(point, blot.path) - 1.0 - EDGE / blot.radius);
}

fn edge_opacity(point: vec2f, radius: f32) -> f32 {
    return smoothstep(-EDGE, EDGE, (1.0 - length(point)) * radius);
}

/// About the mean of a lit ball of this kind's colour.
fn flat_color(own: vec3f) -> vec3f {
    return 0.9 * own;
}

/// How much of a body's own colour its fire hides.
fn fire_share(newness: f32) -> f32 {
    return newness * (2.0 - newness);
}

fn fire_color(newness: f32) -> vec3f {
    return mix(GOLD, WHITE_HOT, squared(newness));
}

fn with_birth_glow(color: vec3f, own: vec3f, newness: f32, fire: f32) -> vec3f {
    if newness == 0.0 {
        return color;
    }
    let glow = mix(0.3 * own + 0.75, fire_color(newness), fire);
    return mix(color, glow, mix(0.85 * newness, fire_share(newness), fire));
}

fn dot_color(figure: Figure) -> vec3f {
    let own = looks[figure.kind].color;
    return saturate(with_birth_glow(flat_color(own), own, figure.newness, figure.fire) * looks[figure.kind].exposure);
}

// Particles, as light.

import package::draw::shape::{direction, quad_corner, rotate, squared};
import package::draw::view::{NOWHERE, from_anchor, to_clip, to_pixels, view};
import package::particles::particle::{INFALL, RING, SPIRAL, SPIRAL_TURN};

/// A particle's glow reaches this many times its size.
const GLOW = 2.2;
/// In pixels. A smaller glow is drawn this large and fainter, or it would shimmer.
const LEAST_GLOW = 1.5;
/// A moving particle is drawn out over this much of its path, in seconds.
const SMEAR = 0.04;
/// The same for a spiral, as a share of its life.
const SPIRAL_SMEAR = 0.035;

struct ParticleInstance {
    @location(0) position: vec2i,
    @location(1) velocity: vec2f,
    @location(2) left: f32,
    @location(3) size: f32,
    @location(4) paint: vec4u,
}

struct Glow {
    @builtin(position) clip: vec4f,
    /// From the centre, in widths of the glow.
    @location(0) point: vec2f,
    /// Its colour and its brightness.
    @location(1) @interpolate(flat, either) color: vec4f,
    /// The radius of the ring that glows, in the same widths: 0 for a point.
    @location(2) @interpolate(flat, either) ring: f32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, particle: ParticleInstance) -> Glow {
    let left = particle.left;
    var size = particle.size * GLOW * (0.35 + 0.65 * left);
    var brightness = saturate(2.0 * left);
    var ring = 0.0;
    var smear = particle.velocity * SMEAR;
    if particle.paint.a == RING {
        size *= 0.7;
        brightness = left * (2.0 - left);
        ring = particle.velocity.x * (1.0 - left * left * left);
        smear = vec2f(0.0);
    } else if particle.paint.a == INFALL {
        size = particle.size * GLOW;
        brightness = saturate(3.0 * (1.0 - left));
        smear *= 2.0 * (1.0 - left);
    } else if particle.paint.a == SPIRAL {
        let age = 1.0 - left;
        let arm = particle.velocity;
        size = particle.size * GLOW;
        brightness = saturate(4.0 * age) * saturate(8.0 * left);
        smear = SPIRAL_SMEAR * 2.0 * age * (SPIRAL_TURN * (1.0 - age * age) * vec2f(-arm.y, arm.x) - arm);
    }

    let true_width = size * view.pixels_per_unit;
    let width = max(true_width, LEAST_GLOW);
    let rings = ring * view.pixels_per_unit / width;
    let point = quad_corner(vertex) * (1.0 + rings);
    let stretch = vec2f(width + length(smear) * view.pixels_per_unit, width);
    let pixels = to_pixels(from_anchor(particle.position)) + rotate(point * stretch, direction(smear));
    // A line that is drawn too wide spreads its light one way, and a point both ways.
    let thinning = select(squared(true_width / width), true_width / width, rings > 1.0);
    let color = vec4f(vec3f(particle.paint.rgb) / 255.0, brightness * thinning);
    return Glow(select(NOWHERE, to_clip(pixels), left > 0.0), point, color, rings);
}

@fragment
fn shade(glow: Glow) -> @location(0) vec4f {
    let off = length(glow.point) - glow.ring;
    let nearness = saturate(1.0 - abs(off));
    let core = squared(squared(nearness));
    // The middle burns white while it is bright, and cools to its colour, not to grey.
    let heat = 0.9 * squared(core * glow.color.a);
    // A ring is the front of a wave, with a faint wake inside it.
    let wake = 0.09 * squared(squared(saturate(1.0 + off / max(0.9 * glow.ring, 1e-3)))) * f32(off < 0.0);
    let light = min(1.1 * core + max(0.6 * squared(nearness), wake), 1.0);
    return vec4f(saturate(glow.color.rgb * light + heat) * glow.color.a, 0.0);
}

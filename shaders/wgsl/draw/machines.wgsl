// What each type of obstacle looks like. Each has a colour and a pattern of its own.

import package::draw::noise::{lattice};
import package::draw::shape::{coverage, heading, rotate, squared};

/// A point on a capsule. Lengths are in its radii.
struct Spot {
    /// x runs along the axis from its first end, and y points to its upper side.
    point: vec2f,
    length: f32,
    /// From the axis: 1 at the surface.
    out: f32,
    /// How much the lamp lights it, taken as round: about 0 to 1.
    light: f32,
    /// Pixels in one radius.
    scale: f32,
}

/// 1 where `inside` is positive, with a smooth edge.
fn within(spot: Spot, inside: f32) -> f32 {
    return coverage(inside * spot.scale);
}

/// Stripes across `x` that cover `share` of each `period`, and blur to that when too fine to see.
fn stripes(spot: Spot, x: f32, period: f32, share: f32) -> f32 {
    let sharp = within(spot, (share / 2.0 - abs(fract(x / period) - 0.5)) * period);
    return mix(share, sharp, smoothstep(2.5, 5.0, period * spot.scale));
}

fn metal(spot: Spot, color: vec3f) -> vec3f {
    return color * (0.4 + 0.7 * spot.light) + 0.3 * pow(saturate(spot.light), 14.0);
}

/// A bolt at the first end, on which the rest turns or slides.
fn with_hub(spot: Spot, color: vec3f, cap: vec3f) -> vec3f {
    let r = length(spot.point);
    let hub = mix(metal(spot, vec3f(0.2, 0.23, 0.32)), cap, within(spot, 0.5 - r));
    return mix(color, hub, within(spot, 1.0 - r));
}

/// Flat facets with cracks between them, so that nobody takes it for a body.
fn rock(spot: Spot) -> vec3f {
    const FACETS_A_RADIUS = 1.6;
    let p = spot.point * FACETS_A_RADIUS;
    var nearest = vec2f(9.0);
    var facet = vec3f(0.0);
    for (var i = 0u; i < 9u; i++) {
        let cell = floor(p) + vec2f(vec2u(i % 3u, i / 3u)) - 1.0;
        let jitter = lattice(vec3f(cell, 2.0));
        let apart = distance(p, cell + jitter.xy);
        facet = select(facet, jitter, apart < nearest.x);
        nearest = vec2f(min(nearest.x, apart), min(nearest.y, max(nearest.x, apart)));
    }
    let crack = within(spot, 0.025 - (nearest.y - nearest.x) / FACETS_A_RADIUS);
    let relief = (0.5 * (facet.z - 0.5) - 0.3 * crack) * smoothstep(2.0, 8.0, spot.scale);
    let edge = within(spot, spot.out - 0.9);
    return vec3f(0.55, 0.44, 0.38) * mix(0.55 + 0.4 * spot.light + relief, 0.6 + 0.9 * spot.light, edge);
}

fn wall(spot: Spot) -> vec3f {
    let face = within(spot, 0.68 - spot.out);
    let seam = stripes(spot, spot.point.x - spot.length / 2.0, 5.0, 0.025) * f32(spot.length > 0.0);
    return mix(metal(spot, vec3f(0.5, 0.6, 0.8)), vec3f(0.3, 0.38, 0.56) * (1.0 - 0.5 * seam), face);
}

const NEON = vec3f(1.0, 0.25, 0.62);

/// `flash` falls from 1, when it is struck.
fn bumper(spot: Spot, flash: f32) -> vec3f {
    let tube = within(spot, spot.out - 0.7);
    let eye = within(spot, 0.36 - spot.out);
    // Its rim is barred like a lifebuoy, so that it is not taken for a body.
    let at = spot.point;
    let bars = within(spot, 0.5 * at.x * at.y * (at.x * at.x - at.y * at.y));
    let lit = mix(NEON, vec3f(1.0), bars);
    let color = mix(mix(NEON * (0.2 + 0.3 * spot.out), lit, tube), vec3f(1.0, 0.85, 0.93), eye);
    return mix(color, vec3f(1.0, 0.97, 0.85), flash);
}

fn pole(spot: Spot) -> vec3f {
    let hazard = stripes(spot, spot.point.x + spot.point.y, 2.2, 0.5);
    return metal(spot, mix(vec3f(0.14, 0.13, 0.16), vec3f(1.0, 0.8, 0.12), hazard));
}

fn platform(spot: Spot) -> vec3f {
    let studs = stripes(spot, spot.point.x, 1.0, 0.45) * within(spot, abs(spot.point.y) - 0.45);
    let groove = within(spot, 0.12 - spot.out);
    return mix(metal(spot, vec3f(0.95, 0.5, 0.2) * (1.0 - 0.6 * studs)), vec3f(1.0, 0.9, 0.7), groove);
}

fn blade(spot: Spot) -> vec3f {
    let bevel = mix(vec3f(0.56, 0.6, 0.7), vec3f(0.93, 0.96, 1.0), within(spot, spot.point.y));
    let edge = within(spot, spot.out - 0.7);
    return with_hub(spot, mix(bevel, vec3f(1.0, 0.27, 0.25), edge), vec3f(1.0, 0.35, 0.3));
}

fn gate(spot: Spot) -> vec3f {
    const BEAM = vec3f(0.3, 1.0, 0.5);
    // The bars are fixed to the moving end, so they slide into the post.
    let bars = stripes(spot, spot.point.x - spot.length, 1.5, 0.4);
    let frame = within(spot, spot.out - 0.74);
    return with_hub(spot, BEAM * mix(0.16, 0.95, max(bars, frame)), BEAM);
}

/// `run` is how far its surface has gone, and `way` is 1 or -1 along the axis.
fn belt(spot: Spot, run: f32, way: f32) -> vec3f {
    let arrows = stripes(spot, (spot.point.x - run) * way + 1.2 * abs(spot.point.y), 2.6, 0.3);
    var color = mix(vec3f(0.07, 0.12, 0.17), vec3f(0.25, 0.95, 0.95), arrows);

    let from_axle = spot.point - vec2f(select(0.0, spot.length, 2.0 * spot.point.x > spot.length), 0.0);
    let spoke = abs(rotate(from_axle, heading(run)));
    let wheel = mix(vec3f(0.2, 0.26, 0.36), vec3f(0.75, 0.83, 0.92), within(spot, 0.13 - min(spoke.x, spoke.y)));
    color = mix(color, wheel, within(spot, 0.75 - length(from_axle)));

    let tread = stripes(spot, spot.point.x - run * sign(spot.point.y), 1.3, 0.5);
    return mix(color, metal(spot, vec3f(0.36, 0.46, 0.56) + 0.2 * tread), within(spot, spot.out - 0.7));
}

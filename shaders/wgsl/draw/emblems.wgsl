// The marks that tell families apart without colour, as paint for one tile of the atlas.

import package::draw::atlas::{EMBLEMS_ACROSS};
import package::draw::shape::{fade, heading, rotate};

/// How far `p` lies outside a regular polygon that stands on a side.
fn polygon(p: vec2f, sides: f32, inradius: f32) -> f32 {
    let sector = radians(360.0) / sides;
    let angle = atan2(p.x, 1e-6 - p.y);
    return cos(angle - sector * round(angle / sector)) * length(p) - inradius;
}

fn bar(p: vec2f, half_sides: vec2f) -> f32 {
    let past = abs(p) - half_sides;
    return max(past.x, past.y);
}

fn plus(p: vec2f) -> f32 {
    return min(bar(p, vec2f(0.66, 0.18)), bar(p, vec2f(0.18, 0.66)));
}

fn five_points(p: vec2f) -> f32 {
    let sector = radians(72.0);
    let angle = atan2(p.x, p.y + 1e-6);
    let folded = length(p) * heading(abs(angle - sector * round(angle / sector)));
    return dot(folded - vec2f(0.76, 0.0), heading(radians(68.0)));
}

/// How far `p`, from -1 to 1, lies outside an emblem.
fn emblem(index: u32, p: vec2f) -> f32 {
    let slanted = rotate(p, heading(radians(45.0)));
    let mirrored = vec2f(abs(p.x), p.y);
    switch index {
        case 0u: { return abs(length(p) - 0.48) - 0.15; }
        case 1u: { return polygon(p + vec2f(0.0, 0.06), 3.0, 0.36); }
        case 2u: { return bar(p, vec2f(0.47)); }
        case 3u: { return plus(p); }
        case 4u: { return five_points(p); }
        case 5u: { return max(length(p) - 0.64, 0.52 - distance(p, vec2f(0.34, 0.12))); }
        case 6u: { return dot(abs(p), vec2f(0.85, 0.53)) - 0.38; }
        case 7u: { return bar(vec2f(p.x, abs(p.y) - 0.3), vec2f(0.56, 0.15)); }
        case 8u: { return min(distance(mirrored, vec2f(0.37, -0.24)), distance(p, vec2f(0.0, 0.4))) - 0.25; }
        case 9u: { return max(abs(dot(mirrored, vec2f(-0.7, 0.71)) + 0.22) - 0.17, mirrored.x - 0.56); }
        case 10u: { return plus(slanted); }
        default: { return max(dot(abs(p), vec2f(0.74, -0.67)) - 0.05, abs(p.y) - 0.54); }
    }
}

/// Premultiplied: white, with a dark edge that sets it off from any surface.
fn emblems(point: vec2f) -> vec4f {
    let grid = (0.5 * point + 0.5) * f32(EMBLEMS_ACROSS);
    let p = 2.0 * fract(grid) - 1.0;
    let outside = max(emblem(u32(grid.x) + EMBLEMS_ACROSS * u32(grid.y), p), length(p) - 0.76);
    return vec4f(vec3f(fade(-0.012, 0.012, outside)), max(fade(-0.012, 0.012, outside), 0.8 * fade(0.1, 0.16, outside)));
}

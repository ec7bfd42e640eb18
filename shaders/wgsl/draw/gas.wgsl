// Paints the gas: four fields of noise that repeat, which the backdrop makes nebula and cloud of.

import package::draw::noise::{loop_start, random3};
import package::draw::shape::{quad_corner};

/// Turns and shrinks each octave of heaps, which hides their lattice. Whole numbers keep the repeat.
const TURN = mat2x2f(2.0, 1.0, -1.0, 2.0);

struct Texel {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Texel {
    let corner = quad_corner(vertex);
    return Texel(vec4f(corner, 0.0, 1.0), 0.5 * corner + 1.5);
}

/// Two fields of gradient noise about 0, with `period` features to the repeat. `p` is above 0.
fn ripples(p: vec2f, period: u32, seed: u32) -> vec2f {
    let f = fract(p * f32(period));
    let t = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
    var sum = vec2f(0.0);
    for (var i = loop_start; i < 4u; i++) {
        let corner = vec2u(i & 1u, i >> 1u);
        let slope = 2.0 * random3(vec3u((vec2u(p * f32(period)) + corner) % period, seed + period)) - 1.0;
        let weight = mix(1.0 - t, t, vec2f(corner));
        let away = f - vec2f(corner);
        sum += vec2f(dot(slope.xy, away), dot(slope.zx * vec2f(1.0, -1.0), away)) * weight.x * weight.y;
    }
    return sum;
}

/// Round heaps that meet in creases: about 0 on average, and highest in the middle of each.
fn heaps(p: vec2f, period: u32) -> f32 {
    var nearest = 9.0;
    for (var i = loop_start; i < 9u; i++) {
        let cell = vec2u(p * f32(period)) + vec2u(i % 3u, i / 3u) - 1u;
        let away = vec2f(cell) + random3(vec3u(cell % period, period)).xy - p * f32(period);
        nearest = min(nearest, dot(away, away));
    }
    return 0.22 - nearest;
}

/// Red and green are wisps, blue is bright along filaments, and alpha is billows.
@fragment
fn shade(texel: Texel) -> @location(0) vec4f {
    loop_start = u32(texel.point.x) >> 8u;
    let warp = 0.11 * ripples(texel.point, 3u, 100u) + 0.045 * ripples(texel.point, 7u, 200u);
    var fields = vec4f(0.5, 0.5, 1.0, 0.55);
    var turned = texel.point + 0.2 * warp;
    var weight = 0.55;
    for (var octave = loop_start; octave < 6u; octave++) {
        let shift = 0.137 * f32(octave);
        let wisps = ripples(texel.point + warp + shift, 3u << octave, 300u);
        let folds = abs(ripples(texel.point + 0.35 * warp + shift, 4u << octave, 700u).x);
        let heaped = heaps(turned, 5u) * saturate(1.0 - 0.22 * f32(octave));
        fields += weight * vec4f(wisps, -2.0 * folds, 1.1 * heaped);
        turned = fract(TURN * turned) + 1.0;
        weight *= 0.56;
    }
    return fields;
}

// All that is soft and far, at a fraction of the picture's size: the nebula, the storm, and the
// glow of the tank. Its alpha is the share of starlight that gets through.
//
// Lengths are in the picture's longer sides. Each speed is a multiple of 1/400 of the gas a
// second, so nothing jumps when the clock starts again.

import package::draw::shape::{fade, quad_corner, rotate, squared};
import package::draw::source::{dither, source_at};
import package::draw::vessel::{DANGER_LIGHT, height_in_tank, outside_tank, wall_light, wall_thickness};
import package::draw::view::{view};

const BANKS = 3u;
/// In seconds, for each bank.
const LIGHTNING_PERIOD = 6.0;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) pixels: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Point {
    let corner = quad_corner(vertex);
    return Point(vec4f(corner, 0.0, 1.0), corner * view.size / 2.0);
}

/// From 0 towards 1, with no flat top.
fn thicken(amount: f32) -> f32 {
    let some = max(amount, 0.0);
    return some * inverseSqrt(0.8 + some * some);
}

/// Two sheets of gas slide over each other, and the far one bends the near one.
fn nebula(p: vec2f) -> vec4f {
    let far = source_at(0.62 * p + 0.1 * view.parallax + vec2f(0.0025 * view.sky_seconds + 0.3, 0.15));
    let bent = rotate(p + 0.3 * view.parallax, vec2f(1.0, 0.6)) + 0.1 * far.gr;
    let near = source_at(bent + vec2f(0.005, 0.0025) * view.sky_seconds);

    let across = dot(p, vec2f(-0.62, 0.78)) - 0.1 + 0.6 * (far.r - 0.5);
    let lane = squared(1.0 / (1.0 + 11.0 * across * across));
    let gas = thicken(0.6 * lane + 1.4 * (near.r - 0.5) + 0.8 * (far.g - 0.5) + 0.1);
    let mist = thicken(0.46 - 0.4 * lane + 1.6 * (near.g - 0.5) - 1.2 * (far.g - 0.5));
    let threads = squared(squared(near.b));

    let deep = mix(vec3f(0.17, 0.08, 0.52), vec3f(0.62, 0.08, 0.46), view.fever);
    let rose = mix(deep, mix(vec3f(0.72, 0.2, 0.6), vec3f(1.2, 0.58, 0.1), view.fever), gas);
    let teal = mix(mix(vec3f(0.02, 0.14, 0.48), vec3f(0.04, 0.48, 0.62), mist), vec3f(0.75, 0.14 + 0.36 * mist, 0.36 - 0.25 * mist), view.fever);
    var color = mix(vec3f(0.024, 0.028, 0.1), vec3f(0.12, 0.03, 0.13), view.fever);
    color += rose * gas * (0.42 + 0.95 * threads) + teal * mist * (0.48 + 1.0 * threads);
    color += vec3f(0.5, 0.42, 0.25) * squared(squared(gas)) * (0.3 + threads);
    let dust = smoothstep(0.48, 0.68, 0.5 * near.g + 0.25 * (far.a + near.a)) * lane;
    return vec4f(color * (1.0 - vec3f(0.66, 0.66, 0.5) * dust), 1.0 - 0.7 * dust);
}

/// How high the cloud is heaped at `at`, and how steeply it faces the light from below.
fn billows(at: vec2f) -> vec2f {
    let height = source_at(at).a;
    return vec2f(height, height - source_at(at + vec2f(-0.006, -0.014)).a);
}

/// One bank of cloud over `sky`. `nearness` is 0 for the one that leads, and 2 for the last.
fn with_bank(sky: vec4f, p: vec2f, nearness: f32) -> vec4f {
    let half_height = 0.5 * view.size.y / max(view.size.x, view.size.y);
    let front = mix(half_height + 0.06 + 0.06 * nearness, half_height * (0.5 * nearness - 0.45), view.storm * (1.5 - 0.5 * view.storm));
    if p.y < front - 0.2 {
        return sky;
    }
    // The wind fades in a sheet that always runs at one speed, so a change of wind moves nothing.
    let gale = smoothstep(0.0, 0.4, abs(view.wind));
    let at = vec2f(p.x, p.y - front) * (1.35 - 0.25 * nearness) + vec2f(0.37, 0.29) * nearness;
    let run = (1.0 + nearness) * view.sky_seconds;
    var cloud = vec2f(0.0);
    if gale < 1.0 {
        cloud += (1.0 - gale) * billows(at * vec2f(0.9, 1.1) + vec2f(0.005, 0.0025) * run);
    }
    if gale > 0.0 {
        cloud += gale * billows(vec2f(0.65 * at.x + sign(view.wind) * (0.45 * at.y - 0.055 * run), 1.2 * at.y));
    }
    let inside = p.y - front + 0.2 * (cloud.x - 0.55);
    let cover = smoothstep(-0.01, 0.018, inside) * saturate(10.0 * view.storm);
    let shadow = 0.35 * smoothstep(-0.09, 0.0, inside) * saturate(4.0 * view.storm);

    // Sheet lightning swells and dies over about a second, in one patch, and is never bright.
    let strike = view.sky_seconds / LIGHTNING_PERIOD + 0.37 * nearness;
    let from_strike = vec2f(p.x - 0.3 * sin(40.0 * floor(strike)), inside - 0.07);
    let lightning = fade(0.0, 0.1, abs(fract(strike) - 0.5)) * fade(0.0, 0.22, length(from_strike));

    let lining = squared(saturate(1.0 - inside / 0.2));
    let shaping = 0.3 * squared(cloud.x) + (1.7 + 0.8 * lining) * cloud.y;
    let lit = thicken(0.05 + shaping + 0.4 * lining + 0.5 * squared(squared(lining)) + 0.35 * lightning * cloud.x);
    // Its hollows keep the night's blue, or a warm colour would turn to mud there.
    let hollow = mix(vec3f(0.05, 0.04, 0.17), vec3f(0.26, 0.04, 0.2), view.fever);
    let tint = mix(view.storm_color * view.storm_color, view.storm_color, lit);
    let color = hollow * (1.0 + 3.5 * lit) * (1.0 - lit) + 1.15 * tint * lit + 0.35 * squared(squared(lit));
    return mix(sky * (1.0 - shadow), vec4f(color, 0.0), (0.76 + 0.08 * nearness) * cover);
}

/// Smoked glass, so that bodies stand out from any sky, and the light that the walls shed on it.
fn with_tank(sky: vec4f, pixels: vec2f) -> vec4f {
    let thickness = wall_thickness();
    let outside = outside_tank(pixels) / thickness;
    let height = height_in_tank(pixels);
    let below_top = max(view.lid, fade(-5.0, 9.0, (pixels.y - view.tank.w) / thickness));
    let within = saturate(0.7 - outside);
    let glass = within * max(view.lid, fade(0.7, 1.12, height));
    let light = wall_light(height);

    let across = (pixels.x - view.tank.x) / max(view.tank.z - view.tank.x, 1.0);
    let slant = across - 0.22 * height;
    let sheen = 0.06 * fade(0.0, 0.11, abs(slant));
    var color = mix(sky.rgb, (0.52 + 0.2 * height) * sky.rgb + light * (0.02 + 0.13 * squared(saturate(1.0 - 2.2 * height)) + sheen * height), glass);
    let glow = 0.3 * squared(squared(saturate(1.0 - abs(outside - 0.4) / 5.0))) + 0.12 * squared(saturate(1.0 - abs(outside) / 13.0));
    color += light * glow * below_top * (1.0 + 0.5 * view.fever);

    let near_wall = squared(saturate(1.0 - abs(outside) / 14.0));
    let alarm = sqrt(view.danger) * squared(smoothstep(0.45, 1.0, height)) * mix(0.7, 0.85 + 0.5 * near_wall, below_top * within);
    color = mix(color, vec3f(0.5, 0.0, 0.15) * color + DANGER_LIGHT * (0.28 + 0.5 * color.b), saturate(alarm));
    return vec4f(color, sky.a * (1.0 - 0.4 * glass));
}

@fragment
fn shade(point: Point) -> @location(0) vec4f {
    let p = point.pixels / max(view.size.x, view.size.y);
    var sky = nebula(p);
    if view.storm > 0.0 {
        for (var bank = 0u; bank < BANKS; bank++) {
            sky = with_bank(sky, p, f32(bank));
        }
    }
    let from_middle = point.pixels / view.size;
    sky = with_tank(vec4f(sky.rgb * (1.0 - 0.8 * dot(from_middle, from_middle)), sky.a), point.pixels);
    return vec4f(sky.rgb + dither(point.clip.xy), sky.a);
}

// All that is soft and far, at a fraction of the picture's size: the nebula, the storm, and the
// glow of the tank. Its alpha is the share of starlight that gets through.
//
// Lengths are in the picture's longer sides. Each speed is a multiple of 1/400 of the gas a
// second, so nothing jumps when the clock starts again.

import package::draw::shape::{fade, quad_corner, rotate, squared};
import package::draw::source::{dither, source_at};
import package::draw::vessel::{DANGER_LIGHT, height_in_tank, outside_tank, wall_light, wall_thickness};
import package::draw::view::{view};

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) pixels: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Point {
    let corner = quad_corner(vertex);
    return Point(vec4f(corner, 0.0, 1.0), corner * view.size / 2.0);
}

/// Two sheets of gas slide over each other, and the far one bends the near one.
fn nebula(p: vec2f) -> vec4f {
    let far = source_at(0.62 * p + 0.1 * view.parallax + vec2f(0.0025 * view.sky_seconds + 0.3, 0.15));
    let bent = rotate(p + 0.3 * view.parallax, vec2f(1.0, 0.6)) + 0.1 * far.gr;
    let near = source_at(bent + vec2f(0.005, 0.0025) * view.sky_seconds);

    let across = dot(p, vec2f(-0.62, 0.78)) - 0.1 + 0.6 * (far.r - 0.5);
    let lane = squared(1.0 / (1.0 + 11.0 * across * across));
    let gas = saturate(lane * 0.62 + 1.5 * (near.r - 0.5) + 0.9 * (far.g - 0.5) + 0.08);
    let mist = saturate(0.42 - 0.45 * lane + 1.6 * (near.g - 0.5) - 1.2 * (far.g - 0.5));
    let threads = squared(squared(near.b));

    let rose = mix(vec3f(0.25, 0.09, 0.5), vec3f(0.66, 0.2, 0.52), gas);
    let teal = mix(vec3f(0.03, 0.16, 0.42), vec3f(0.05, 0.42, 0.56), mist);
    var color = vec3f(0.022, 0.026, 0.09) + rose * gas * (0.5 + 0.75 * threads) + teal * mist * (0.55 + 0.8 * threads);
    color += vec3f(0.3, 0.24, 0.13) * squared(squared(gas));
    let dust = smoothstep(0.42, 0.72, 0.55 * far.a + 0.55 * near.a) * lane;
    color *= 1.0 - 0.72 * dust;

    let ember = dot(color, vec3f(0.75, 0.6, 0.35)) + 0.12 * saturate(0.6 - p.y);
    color = mix(color, ember * vec3f(1.15, 0.3 + 0.6 * ember, 0.24), 0.85 * view.fever);
    return vec4f(color, 1.0 - 0.7 * dust);
}

/// A front that rolls down from the top, lit along its edge.
fn with_storm(sky: vec4f, p: vec2f) -> vec4f {
    const LIGHT_STEP = vec2f(0.004, -0.011);
    let gale = smoothstep(0.0, 0.6, abs(view.wind));
    let still = p * vec2f(0.62, 0.9) + vec2f(0.005, 0.0125) * view.sky_seconds;
    // The wind fades in a sheet that always runs at one speed, so a change of wind moves nothing.
    let blown = vec2f(0.3 * p.x - 0.1 * sign(view.wind) * view.sky_seconds, 1.5 * p.y + 0.2 * p.x * sign(view.wind));
    let billows = source_at(still);
    let streams = source_at(blown + 0.05 * billows.rg);
    let relief = (billows.a - source_at(still + LIGHT_STEP).a) * (1.0 - 0.6 * gale);
    let depth = mix(billows.a, streams.a, 0.6 * gale);

    let half_height = 0.5 * view.size.y / max(view.size.x, view.size.y);
    let front = mix(half_height + 0.12, -half_height - 0.1, view.storm);
    let inside = p.y - front + 0.34 * (depth - 0.45) + 0.25 * (billows.r - 0.5);
    let cover = smoothstep(-0.015, 0.04, inside) * saturate(8.0 * view.storm);
    let edge = squared(fade(0.0, 0.2, inside));

    // Sheet lightning swells and dies over about a second, in one patch, and is never bright.
    let charge = squared(saturate(3.0 * sin(0.4 * radians(180.0) * view.sky_seconds + 9.0 * billows.g) - 2.0));
    let lit = 0.05 + 0.5 * squared(depth) + 1.1 * relief + 0.3 * edge + 0.22 * gale * squared(squared(streams.b)) + 0.2 * charge * depth;
    let cloud = vec3f(0.02, 0.02, 0.05) + view.storm_color * max(lit, 0.0);
    return mix(sky, vec4f(cloud + 0.12 * sky.rgb + 0.6 * view.fever * sky.rgb, 0.08), 0.92 * cover);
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
    let sheen = 0.035 * fade(0.02, 0.07, abs(slant - 0.03)) + 0.022 * fade(0.0, 0.03, abs(slant - 0.14));
    var color = mix(sky.rgb, 0.5 * sky.rgb + light * (0.02 + 0.13 * squared(saturate(1.0 - 2.2 * height))) + sheen * height, glass);
    let glow = 0.3 * squared(squared(saturate(1.0 - abs(outside - 0.4) / 5.0))) + 0.12 * squared(saturate(1.0 - abs(outside) / 13.0));
    color += light * glow * below_top * (1.0 + 0.5 * view.fever);

    let alarm = view.danger * smoothstep(0.45, 0.98, height) * mix(0.55, 1.0, within * below_top);
    color = mix(color, 0.4 * color + 0.4 * DANGER_LIGHT, alarm);
    return vec4f(color, sky.a * (1.0 - 0.4 * glass));
}

@fragment
fn shade(point: Point) -> @location(0) vec4f {
    let p = point.pixels / max(view.size.x, view.size.y);
    var sky = nebula(p);
    if view.storm > 0.0 {
        sky = with_storm(sky, p);
    }
    let from_middle = point.pixels / view.size;
    sky = with_tank(vec4f(sky.rgb * (1.0 - 0.8 * dot(from_middle, from_middle)), sky.a), point.pixels);
    return vec4f(sky.rgb + dither(point.clip.xy), sky.a);
}

// The stars, one an instance. The brighter are nearer: they drift faster, and slide further as the
// camera moves. The first is a shooting star.

import package::draw::noise::{random3};
import package::draw::shape::{heading, quad_corner, rotate, squared};
import package::draw::source::{source_at, texture_point};
import package::draw::view::{NOWHERE, TAU, to_clip, view};

/// The slowest drift, in the picture's longer sides a second. A whole number of them pass before
/// the clock starts again.
const DRIFT = vec2f(-4.0, -2.0) / 3600.0;
/// In seconds, from one shooting star to the next, and of its flight.
const METEOR_PERIOD = 9.0;
const METEOR_FLIGHT = 0.9;

struct Star {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    /// Its colour, and how strong its spikes are. That is below 0 for the shooting star.
    @location(1) @interpolate(flat, either) light: vec4f,
}

/// The share of a star's light that gets through dust, cloud and glass.
fn clearness(pixels: vec2f) -> f32 {
    return source_at(texture_point(to_clip(pixels).xy)).a;
}

fn shooting_star(corner: vec2f, side: f32) -> Star {
    let turn = view.sky_seconds / METEOR_PERIOD;
    let chance = random3(vec3u(u32(turn), 3u, 0u));
    let flown = (fract(turn) - 0.5) * METEOR_PERIOD / METEOR_FLIGHT;
    let way = heading(radians(200.0 + 25.0 * chance.z));
    let centre = (chance.xy - vec2f(0.3, 0.4)) * view.size * 0.8 + way * flown * 0.4 * side;
    let light = vec3f(0.7, 0.85, 1.0) * 4.0 * flown * (1.0 - flown) * clearness(centre);
    let pixels = centre + rotate(corner * vec2f(0.06 * side, 1.6 * view.grain), way);
    return Star(select(NOWHERE, to_clip(pixels), flown > 0.0 && flown < 1.0), corner, vec4f(light, -1.0));
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Star {
    let corner = quad_corner(vertex);
    let side = max(view.size.x, view.size.y);
    if index == 0u {
        return shooting_star(corner, side);
    }
    let spot = random3(vec3u(index, 1u, 0u));
    let nature = random3(vec3u(index, 2u, 0u));
    // The nearest come first, so that a shorter list loses only the faintest.
    let nearness = 1.0 / (1.0 + f32(index) / 34.0);
    let drift = DRIFT * view.sky_seconds * round(1.0 + 4.0 * sqrt(nearness) * (0.6 + 0.4 * spot.z));
    let centre = (fract(spot.xy + drift - view.parallax * (0.3 + 0.7 * nearness)) - 0.5) * side * 1.05;
    let radius = (1.4 + 0.8 * spot.z) * sqrt(view.grain) + (2.5 * nearness + 15.0 * squared(nearness) * spot.z) * view.grain;

    let twinkle = 0.75 + 0.25 * sin(TAU * (view.sky_seconds * round(8.0 + 22.0 * nature.y) / 60.0 + nature.z));
    let hue = mix(vec3f(0.6, 0.76, 1.0), vec3f(1.0, 0.82, 0.66), squared(nature.x));
    let light = hue * twinkle * (0.15 + 0.6 * squared(spot.z) + 0.9 * sqrt(nearness)) * clearness(centre);
    return Star(to_clip(centre + corner * radius), corner, vec4f(light, nearness));
}

@fragment
fn shade(star: Star) -> @location(0) vec4f {
    let falloff = saturate(1.0 - length(star.point));
    let core = squared(saturate(1.0 - length(star.point) * (1.0 + 3.2 * star.light.a)));
    let spikes = squared(falloff) * saturate(1.0 - 13.0 * min(abs(star.point.x), abs(star.point.y)));
    let fixed = 1.4 * core + star.light.a * (spikes + 0.3 * squared(falloff) * falloff);
    let streak = squared(0.5 + 0.5 * star.point.x) * saturate(20.0 * (1.0 - star.point.x)) * (1.0 - abs(star.point.y));
    return vec4f(star.light.rgb * select(fixed, streak, star.light.a < 0.0), 0.0);
}

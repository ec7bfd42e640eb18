// The far stars, one an instance. The brighter are nearer, and slide more as the camera moves.

import package::draw::noise::{random3};
import package::draw::shape::{quad_corner, squared};
import package::draw::view::{TAU, to_clip, view};

struct Star {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    /// Its colour, and how strong its spikes are.
    @location(1) @interpolate(flat, either) light: vec4f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Star {
    let spot = random3(vec3u(index, 1u, 0u));
    let nature = random3(vec3u(index, 2u, 0u));
    let nearness = pow(spot.z, 14.0);
    let side = max(view.size.x, view.size.y);
    let centre = (fract(spot.xy - view.parallax * (0.3 + 0.7 * nearness)) - 0.5) * side * 1.05;
    let radius = (2.4 + 8.0 * squared(nearness)) * max(1.0, side / 1400.0);

    let twinkle = 0.85 + 0.15 * sin(view.seconds * (0.8 + 2.0 * nature.y) + TAU * nature.z);
    let hue = mix(vec3f(0.62, 0.76, 1.0), vec3f(1.0, 0.86, 0.72), squared(nature.x));
    let light = hue * twinkle * (0.14 + 0.4 * squared(spot.z) + 0.35 * nearness);
    let corner = quad_corner(vertex);
    return Star(to_clip(centre + corner * radius), corner, vec4f(light, nearness));
}

@fragment
fn shade(star: Star) -> @location(0) vec4f {
    let falloff = saturate(1.0 - length(star.point));
    let core = squared(saturate(1.0 - length(star.point) * (1.0 + 1.8 * star.light.a)));
    let spikes = squared(falloff) * saturate(1.0 - 9.0 * min(abs(star.point.x), abs(star.point.y)));
    return vec4f(star.light.rgb * (1.4 * core + star.light.a * (spikes + 0.2 * squared(falloff))), 0.0);
}

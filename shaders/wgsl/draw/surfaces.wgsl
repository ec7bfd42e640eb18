// What each style of body looks like, as paint for the atlas. `n` is a point on the near half of
// a unit sphere. Light and shade come later, so that they stay put while the body turns.

import package::draw::noise::{cells, fractal3, loop_start, random3};
import package::draw::shape::{fade, heading, rotate, squared};

const WHITE = vec4f(1.0, 1.0, 1.0, 0.0);

/// The kind's colour: darker below 1, and paler above it, up to white at 2.
fn tone(level: f32) -> vec4f {
    return mix(vec4f(0.0, 0.0, 0.0, saturate(level)), WHITE, saturate(level - 1.0));
}

fn pigment(color: vec3f) -> vec4f {
    return vec4f(color, 0.0);
}

fn mote(n: vec3f) -> vec4f {
    let r = length(n.xy);
    let dust = fractal3(n * 2.6, 3u).x;
    let ball = tone(0.6 + 0.85 * squared(fade(0.0, 1.1, r)) + 0.8 * (dust - 0.5) + 0.6 * smoothstep(0.78, 1.0, r));
    // An astroid, longer one way than the other.
    let arms = sqrt(abs(n.xy) / vec2f(0.62, 0.92));
    let sparkle = fade(0.86, 1.0, arms.x + arms.y);
    let specks = fade(0.05, 0.1, distance(n.xy, vec2f(0.48, 0.46))) + fade(0.03, 0.075, distance(n.xy, vec2f(-0.52, -0.36)));
    return mix(ball, WHITE, saturate(sparkle + 0.8 * specks));
}

/// Cut ice: flat facets, with fine bright fractures between them.
fn comet(n: vec3f) -> vec4f {
    let rough = fractal3(n * 3.0, 3u) - 0.5;
    let facet = cells(n * vec3f(1.7, 2.3, 1.6) + 0.05 * rough + 3.0);
    let streaks = fractal3(n * vec3f(0.9, 14.0, 2.0), 3u).x - 0.5;
    let ice = tone(0.5 + 0.62 * facet.shade + 0.16 * streaks + 0.42 * (0.55 - facet.nearest) + 0.2 * n.z);
    let frost = smoothstep(0.55, 1.05, n.x + 1.1 * streaks + 0.4 * rough.y);
    return mix(ice, WHITE, saturate(0.5 * fade(0.008, 0.035, facet.border) + 0.8 * frost));
}

/// The brightness that a crater adds, at `x` of its radius from its centre.
fn crater(x: f32) -> f32 {
    let bowl = 0.27 * fade(0.62, 1.0, x);
    let lip = smoothstep(0.8, 1.02, x) * fade(1.02, 1.45, x);
    return 0.12 * lip - bowl;
}

fn moon(n: vec3f) -> vec4f {
    let rough = fractal3(n * 1.7 + 11.0, 6u);
    let seas = smoothstep(0.48, 0.62, rough.x);
    var level = 0.96 - 0.23 * seas + 0.35 * (rough.y - 0.5);
    for (var i = loop_start; i < 34u; i++) {
        // A sunflower spiral keeps craters off each other. Every seventh is large.
        let chance = random3(vec3u(i, 3u, 5u));
        let across = heading(f32(i) * 2.39996) * sqrt((f32(i) + 0.5) / 35.0) + 0.06 * (chance.yz - 0.5);
        let centre = vec3f(across, sqrt(saturate(1.0 - dot(across, across))));
        let radius = select(0.035 + 0.055 * squared(chance.x), 0.16 + 0.07 * chance.x, i % 7u == 3u);
        level += crater(distance(n, centre) / radius + 0.25 * (rough.z - 0.5)) * (0.55 + 1.7 * radius);
    }
    return tone(level);
}

fn planet(n: vec3f) -> vec4f {
    let ground = fractal3(n * 1.9 + vec3f(4.0, 1.0, 8.0), 6u);
    let height = ground.x - 0.505;
    let sea = mix(tone(0.88 + 1.1 * height), tone(1.1) + vec4f(0.0, 0.16, 0.0, -0.1), smoothstep(-0.05, 0.0, height));
    let grass = mix(vec3f(0.42, 0.76, 0.33), vec3f(0.14, 0.48, 0.26), smoothstep(0.0, 0.09, height));
    let soil = mix(grass, vec3f(0.85, 0.74, 0.45), smoothstep(0.52, 0.64, ground.y));
    var paint = mix(sea, pigment(soil), smoothstep(0.0, 0.006, height));
    paint = mix(paint, pigment(vec3f(0.92, 0.97, 1.0)), smoothstep(0.86, 0.88, abs(n.y) + 0.45 * (ground.z - 0.5)));
    let cloud = fractal3(n * vec3f(1.3, 3.8, 1.6) + 1.3 * ground.zyx, 4u).x;
    return mix(paint, WHITE, 0.9 * smoothstep(0.53, 0.68, cloud));
}

fn giant(n: vec3f) -> vec4f {
    const STORM = vec2f(0.3, -0.3);
    let from_storm = (n.xy - STORM) / vec2f(0.27, 0.17);
    let eye = length(from_storm);
    let eddies = fractal3(n * vec3f(3.5, 7.0, 3.5), 4u) - 0.5;
    // The bands bow as on a tilted globe, and part around the storm.
    let latitude = n.y + 0.16 * n.z + 0.11 * eddies.x - 0.12 * from_storm.y * exp(-0.55 * eye * eye);
    let fine = fractal3(vec3f(latitude * 13.0, 0.5, 0.5), 3u).x - 0.5;
    let band = smoothstep(-0.55, 0.55, sin(latitude * 13.0 + 0.6) + 1.8 * fine);
    let cream = mix(tone(1.55), pigment(vec3f(1.0, 0.93, 0.78)), 0.5);
    let gas = mix(tone(0.79 + 0.9 * fine) - vec4f(0.0, 0.0, 0.0, 0.1 * sin(latitude * 5.0)), cream, band * (0.75 + fine));
    let whorl = rotate(from_storm, heading(eye * 7.0)).x;
    let storm = (tone(0.66) + pigment(vec3f(0.16, 0.0, 0.03))) * (1.0 + 0.22 * whorl);
    return mix(mix(gas, cream, fade(1.08, 1.25, eye + 0.4 * eddies.y)), storm, fade(0.88, 0.98, eye + 0.3 * eddies.y));
}

fn star(n: vec3f) -> vec4f {
    let churn = fractal3(n * 3.2 + 5.0, 5u) - 0.5;
    let granule = cells(n * 9.0 + 2.4 * churn);
    let heat = 0.06 + 0.78 * n.z * n.z + 0.85 * churn.x + 0.42 * (0.55 - granule.nearest);
    let ember = tone(0.86);
    var paint = mix(mix(ember, tone(1.0), smoothstep(-0.05, 0.55, heat)), tone(1.85), smoothstep(0.5, 1.15, heat));
    let spot = 0.2 + 3.5 * churn.y + 0.9 * (granule.shade - 0.5) + min(
        distance(n.xy, vec2f(0.42, 0.3)) / 0.1,
        min(distance(n.xy, vec2f(0.58, 0.17)) / 0.055, distance(n.xy, vec2f(-0.42, -0.47)) / 0.07),
    );
    paint = mix(paint, ember, 0.75 * fade(0.6, 1.8, spot));
    return mix(mix(paint, ember * 0.68, fade(0.2, 0.9, spot)), tone(1.6), 0.9 * smoothstep(0.95, 1.0, length(n.xy)));
}

fn neutron_star(n: vec3f) -> vec4f {
    let r = max(length(n.xy), 1e-3);
    let plasma = fractal3(n * 3.5 + 2.0, 4u).x - 0.5;
    // The lines of a dipole's field: distance ∝ sin² of the angle from the pole.
    let sine = abs(n.x) / r;
    let shell = log2(r / max(sine * sine, 1e-3));
    let lines = fade(0.02, 0.13, abs(fract(shell * 1.7 + 0.3 * plasma) - 0.5)) * smoothstep(0.15, 0.5, sine);
    let beam = exp(-squared(n.x / (0.02 + 0.075 * abs(n.y))));
    let core = fade(0.17, 0.21, r) + 1.15 * exp(-5.5 * r * r);
    let shine = 0.62 * lines + 1.5 * beam + core + 0.6 * smoothstep(0.7, 1.0, r) + 0.55 * smoothstep(0.95, 1.0, r);
    return tone(0.33 + 0.75 * plasma + 0.92 * shine) + vec4f(0.0, 0.0, 0.13, -0.04) + vec4f(0.0, 0.2, 0.16, 0.0) * saturate(shine);
}

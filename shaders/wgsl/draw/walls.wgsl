// The tank's walls: glass with light running through it. A side is an instance.

import package::draw::shape::{coverage, fade, quad_corner, squared};
import package::draw::vessel::{height_in_tank, outside_tank, wall_light, wall_thickness};
import package::draw::view::{to_clip, view};

const LEFT = 0u;
const RIGHT = 1u;
const FLOOR = 2u;
/// How far the lamps on an open tank's rim shine, in thicknesses of the wall.
const LAMP_REACH = 1.5;
/// How far above its top an open wall shows, in the same thicknesses.
const THREAD_REACH = 7.0;

struct Wall {
    @builtin(position) clip: vec4f,
    @location(0) pixels: vec2f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) side: u32) -> Wall {
    let outer = view.tank + wall_thickness() * vec4f(-2.0, -2.0, 2.0, 2.0);
    let inset = min(wall_thickness(), (view.tank.z - view.tank.x) / 2.0);
    let inner = view.tank + inset * vec4f(1.0, 1.0, -1.0, -1.0);
    let top = select(view.tank.w + THREAD_REACH * wall_thickness(), outer.w, view.lid > 0.5);
    var box: vec4f;
    switch side {
        case LEFT: { box = vec4f(outer.xy, inner.x, top); }
        case RIGHT: { box = vec4f(inner.z, outer.yz, top); }
        case FLOOR: { box = vec4f(inner.x, outer.y, inner.zy); }
        default: { box = vec4f(inner.xwz, select(inner.w, top, view.lid > 0.5)); }
    }
    let pixels = clamp(select(box.xy, box.zw, quad_corner(vertex) > vec2f(0.0)), -view.size / 2.0, view.size / 2.0);
    return Wall(to_clip(pixels), pixels);
}

@fragment
fn shade(wall: Wall) -> @location(0) vec4f {
    let thickness = wall_thickness();
    let outside = outside_tank(wall.pixels);
    let height = height_in_tank(wall.pixels);
    let light = wall_light(height);
    let pale = mix(light, vec3f(1.0), 0.72);

    // An open wall ends in a round cap.
    let above = select(wall.pixels.y - view.tank.w, -1e6, view.lid > 0.5);
    let across = outside - thickness / 2.0;
    let depth = thickness / 2.0 - length(vec2f(across, max(above, 0.0)));
    let glass = coverage(depth);
    let through = saturate(outside / thickness);

    // Pulses leave the middle of the floor and climb both sides.
    let run = (abs(wall.pixels.x - (view.tank.x + view.tank.z) / 2.0) + wall.pixels.y - view.tank.y) / thickness;
    let pulse = squared(squared(1.0 - abs(2.0 * fract(run / 52.0 - 0.125 * view.sky_seconds) - 1.0)));
    let line = max(0.13 * thickness, 1.0);
    let rim = coverage(line - depth);
    var color = light * (0.36 + 0.55 * squared(1.0 - through)) + mix(light, pale, 0.5) * (0.35 + 0.25 * view.fever) * pulse;
    color += 0.1 * pale * fade(0.0, 0.2, abs(through - 0.6));
    color = mix(color, mix(pale, 0.8 * light + 0.14, through), rim);
    var paint = vec4f(color, 0.8 + 0.2 * rim) * glass;

    let from_lamp = length(vec2f(across, above)) / thickness;
    let lamp = light * 0.8 * squared(saturate(1.0 - from_lamp / LAMP_REACH)) + pale * coverage((0.27 - from_lamp) * thickness);
    let spill = 0.3 * squared(saturate(1.0 + outside / thickness)) * (1.0 - coverage(outside)) * saturate(-above / thickness);
    // The walls of an open tank go on above its top, as a fading thread.
    let thread = 0.3 * coverage(line / 2.0 - abs(outside - line / 2.0)) * saturate(above / thickness) * fade(0.0, THREAD_REACH, above / thickness);
    return paint + vec4f(lamp + light * (spill + thread), 0.0);
}

// Where the camera is, and the few shapes that every layer draws with.
//
// "Pixels" count from the middle of the picture, with y up. Colours are sRGB-encoded and
// premultiplied throughout.

import package::math::formats::POSITION_BITS;

const TAU = 6.2831853;
/// Steps of a position in one unit.
const POSITION_STEPS = f32(1u << POSITION_BITS);

struct View {
    /// A point of the world near the camera, in whole units. Positions are measured from it in
    /// integers, so that far from the origin nothing shakes.
    anchor: vec2i,
    /// Where the anchor is, in pixels.
    anchor_pixels: vec2f,
    /// Left wall, floor, right wall and top, in pixels.
    tank: vec4f,
    size: vec2f,
    /// How far the nearest stars have slid, in picture sides.
    parallax: vec2f,
    pixels_per_unit: f32,
    /// From 0, a tick ago, to 1, now.
    blend: f32,
    seconds: f32,
    /// 1 if the tank has a lid, else 0.
    lid: f32,
    /// The units/s in one step of a fixed-point velocity.
    unit_speed: f32,
    /// The size of fine things such as stars and lines, in pixels: 1 in a small window, and more in a large one.
    grain: f32,
    /// From here on, it is the shot's mood.
    sky_seconds: f32,
    storm: f32,
    storm_color: vec3f,
    wind: f32,
    fever: f32,
    danger: f32,
    flash: f32,
    streaks: f32,
    /// In pixels, as are its radius and its width.
    shock_centre: vec2f,
    shock_radius: f32,
    shock_width: f32,
    shock_strength: f32,
}

@group(0) @binding(0) var<uniform> view: View;

/// A point in fixed point, in units from the anchor.
fn from_anchor(position: vec2i) -> vec2f {
    return vec2f(position - view.anchor * i32(POSITION_STEPS)) / POSITION_STEPS;
}

fn to_pixels(units_from_anchor: vec2f) -> vec2f {
    return units_from_anchor * view.pixels_per_unit + view.anchor_pixels;
}

fn to_clip(pixels: vec2f) -> vec4f {
    return vec4f(2.0 * pixels / view.size, 0.0, 1.0);
}

/// A clip position that leaves nothing to draw.
const NOWHERE = vec4f(2.0, 2.0, 0.0, 1.0);

// A body as the layers draw it, whether it is in the world or a prop.

import package::draw::instance::{BodyInstance, body_angle, body_centre, body_kind, body_movement, body_radius};
import package::draw::look::{looks};
import package::draw::shape::{squared};
import package::draw::view::{to_pixels, view};
import package::world::types::{WAIT_SHIFT};

/// The share of its radius that a newborn starts with: about that of its parents.
const BIRTH_SIZE = 0.68;
/// It swells while it waits to merge, but for no longer than this.
const SWELL_TICKS = 24.0;
/// How far the swelling runs past its end before it settles. This makes about 4% of the radius.
const OVERSHOOT = 2.0;
/// A wait this much longer than the swelling glows wholly in the colours of fire.
const FIRE_TICKS = 12.0;
/// A streak covers this many ticks of the movement past `STREAK_SPEED`, which is in grains a tick.
const STREAK_TICKS = 5.0;
const STREAK_SPEED = 0.4;
/// In radii, and for the smallest bodies in pixels. Both keep a ball within `LONGEST_TAIL`.
const LONGEST_STREAK = 5.0;
const LONGEST_DOT_STREAK = 9.0;

struct Figure {
    /// In pixels, as is the radius. That is 0 if there is nothing to draw.
    centre: vec2f,
    radius: f32,
    angle: f32,
    /// In the last tick, in units.
    movement: vec2f,
    kind: u32,
    opacity: f32,
    /// The glow of its birth, which falls from 1 to 0.
    newness: f32,
    /// That glow's colour: 0 for the white of a short wait, and 1 for the fire of a long one.
    fire: f32,
    /// How far it is stretched behind itself, in pixels.
    streak: f32,
}

struct BodyProp {
    @location(0) centre: vec2f,
    @location(1) radius: f32,
    @location(2) opacity: f32,
    @location(3) kind: u32,
}

fn figure_of_body(body: BodyInstance) -> Figure {
    let kind = body_kind(body);
    let wait = looks[kind].wait;
    let ticks_left = f32(body.tag >> WAIT_SHIFT);
    let age = wait - ticks_left + view.blend;
    let young = select(0.0, saturate(1.0 - age / clamp(wait, 1.0, SWELL_TICKS)), ticks_left > 0.0);
    let newness = select(0.0, saturate(1.0 - age / max(wait, 1.0)), ticks_left > 0.0);
    let size = 1.0 - (1.0 - BIRTH_SIZE) * squared(young) * ((OVERSHOOT + 1.0) * young - OVERSHOOT);
    let radius = body_radius(body) * view.pixels_per_unit * size;
    return Figure(
        to_pixels(body_centre(body, view.anchor, view.blend)),
        radius,
        body_angle(body, view.blend),
        body_movement(body),
        kind,
        1.0,
        newness,
        saturate((wait - SWELL_TICKS) / FIRE_TICKS),
        streak_of(body_movement(body), radius),
    );
}

fn streak_of(movement: vec2f, radius: f32) -> f32 {
    let speed = max(length(movement) * view.pixels_per_unit - STREAK_SPEED * view.grain, 0.0);
    return view.streaks * min(STREAK_TICKS * speed, max(LONGEST_STREAK * radius, LONGEST_DOT_STREAK));
}

fn figure_of_prop(prop: BodyProp) -> Figure {
    return Figure(prop.centre, prop.radius, 0.0, vec2f(0.0), prop.kind, prop.opacity, 0.0, 0.0, 0.0);
}

/// Whether anything within `reach` pixels of its centre is in the picture.
fn is_in_sight(figure: Figure, reach: f32) -> bool {
    return figure.radius > 0.0 && all(abs(figure.centre) - reach < view.size / 2.0);
}

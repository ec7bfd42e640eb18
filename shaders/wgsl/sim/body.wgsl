// What any stage may ask of a body.

import package::sim::fixed::{length_of, polar, roughly, stretch, to_position, within};
import package::sim::read::{kinds, pairs, rules};
import package::sim::scratch::Motion;
import package::sim::types::{ALIVE, BUNDLE, Body, FAMILY, Filter, KIND, Kind, MEMORY_SHIFT, Pair};

fn is_alive(body: Body) -> bool {
    return (body.tag & ALIVE) != 0u;
}

fn kind_of(tag: u32) -> Kind {
    return kinds[tag & KIND];
}

fn pair_of(tag: u32, other_tag: u32) -> Pair {
    return pairs[(tag & KIND) * rules.kind_count + (other_tag & KIND)];
}

/// The first of a body's memories, and where one more would be.
fn memory_range(memory: u32) -> vec2u {
    let first = memory >> MEMORY_SHIFT;
    return vec2(first, first + BUNDLE * (memory & ((1u << MEMORY_SHIFT) - 1u)));
}

/// How far `velocity` goes in a tick, as a position.
fn tick_travel(velocity: vec2i) -> vec2i {
    return to_position(velocity * rules.substeps);
}

fn selects(whom: Filter, position: vec2i, tag: u32) -> bool {
    let differing = (kind_of(tag).traits ^ whom.wanted) & (whom.wanted >> 16u) & (KIND | FAMILY);
    return differing == 0u && (whom.radius == 0u || within(position - whom.centre, whom.radius));
}

fn capped(motion: Motion, top_speed: i32) -> Motion {
    var velocity = motion.xy;
    if u32(roughly(velocity)) > u32(top_speed) {
        let heading = polar(velocity);
        if length_of(heading) > u32(top_speed) {
            velocity = stretch(heading.normal, top_speed);
        }
    }
    return vec3(velocity, clamp(motion.z, -rules.max_speed, rules.max_speed));
}

/// A body of `kind` whose whole disc lies inside the tank.
fn newborn(id: u32, kind: u32, position: vec2i, velocity: vec2i, spin: i32) -> Body {
    let radius = vec2(kinds[kind].radius);
    var body: Body;
    body.position = max(min(position, rules.tank - radius), radius);
    body.velocity = velocity;
    body.spin = spin;
    body.id = id;
    body.tag = kind | ALIVE;
    body.radius = kinds[kind].drawn_radius;
    return body;
}

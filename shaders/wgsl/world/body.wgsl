// What any stage may ask of a body.

import package::math::fixed::{approx_length, length_of, polar, stretch, to_position, within};
import package::math::formats::{Coarse, Fine, Fine2, Position, Position2};
import package::world::read::{kinds, pairs, params};
import package::world::scratch::{HELD, SolverBody};
import package::world::types::{
    ALIVE, ASLEEP, BUNDLE, Body, CACHED_ROLLING, CACHE_SHIFT, FAMILY, Filter, KIND, Kind, Pair, STIRS,
    UNCACHED,
};

fn is_alive(body: Body) -> bool {
    return (body.tag & ALIVE) != 0u;
}

fn is_dormant(rest: u32) -> bool {
    return (rest & (ASLEEP | HELD)) == ASLEEP;
}

/// `STIRS`, in a world that has sleep.
fn stirring() -> u32 {
    return STIRS * params.sleeps;
}

fn far_reach_of(body: SolverBody) -> Coarse {
    return i32(body.far_reach_and_angle & 0xffffu);
}

fn cached_count(cache: u32) -> u32 {
    return cache % (1u << CACHE_SHIFT);
}

fn kind_of(tag: u32) -> Kind {
    return kinds[tag & KIND];
}

fn pair_of(tag: u32, other_tag: u32) -> Pair {
    return pairs[(tag & KIND) * params.kind_count + (other_tag & KIND)];
}

/// The first of a body's cached impulses, and where one more would be.
fn cache_range(cache: u32) -> vec2u {
    let first = cache >> CACHE_SHIFT;
    return vec2(first, first + BUNDLE * cached_count(cache));
}

/// Where a word of an entry lies in `impulse_cache`.
fn cache_word(entry: u32, word: u32) -> u32 {
    return entry * (CACHED_ROLLING + params.any_rolling_resistance) + word;
}

/// How far `velocity` goes in a tick.
fn tick_travel(velocity: Fine2) -> Position2 {
    return to_position(velocity * params.substeps);
}

fn selects(selection: Filter, position: Position2, tag: u32) -> bool {
    let compared = (selection.wanted >> 16u) & (KIND | FAMILY);
    let is_near = selection.radius == 0u || within(position - selection.centre, selection.radius);
    return ((kind_of(tag).traits ^ selection.wanted) & compared) == 0u && is_near;
}

fn clamp_speed(velocity: Fine2, top_speed: Fine) -> Fine2 {
    if u32(approx_length(velocity)) > u32(top_speed) {
        let heading = polar(velocity);
        if length_of(heading) > u32(top_speed) {
            return stretch(heading.normal, top_speed);
        }
    }
    return velocity;
}

/// The nearest place at which a whole disc lies inside the tank.
fn inside_tank(position: Position2, radius: Position) -> Position2 {
    return max(min(position, params.tank - radius), vec2(radius));
}

fn newborn(id: u32, kind: u32, position: Position2, velocity: Fine2, spin: Fine) -> Body {
    var body: Body;
    body.position = inside_tank(position, kinds[kind].radius);
    body.velocity = velocity;
    body.spin = spin;
    body.id = id;
    body.tag = kind | ALIVE;
    body.cache = UNCACHED;
    body.radius = kinds[kind].drawn_radius;
    body.rest = stirring();
    return body;
}

// Where a moving disc meets a capsule. Another disc is a capsule of no length.
//
// All of it is in the capsule's frame: its centre at the origin and its axis along x.

import package::sim::fixed::{
    ONE, bits_past_product, gap_along, polar, roughly, scale_vector, shrink, stir, unpack_pair,
};

struct Meeting {
    /// Towards the disc.
    normal: vec2i,
    /// From the disc, as it is now, to the plane that touches the capsule with that normal.
    gap: i32,
    /// Where along the axis.
    station: i32,
}

/// Under this share of the two radii, a tick's travel turns the normal too little to matter.
const SLOW = 32;
const BISECTIONS = 8u;

/// The normal holds for the whole tick, so it is taken at the first touch or else the closest
/// approach. Taken at the start, it would stop a fast disc that is only passing by.
fn meet(offset: vec2i, travel: vec2i, half_length: i32, reach: i32, keys: vec2u) -> Meeting {
    var then = offset;
    if roughly(travel) * SLOW > reach {
        then += scale_vector(travel, time_of_meeting(offset, travel, half_length, reach));
    }
    let station = clamp(then.x, -half_length, half_length);
    var apart = then - vec2(station, 0);
    if all(apart == vec2i()) {
        apart = parting_direction(keys);
    }
    let normal = polar(apart).normal;
    return Meeting(normal, gap_along(offset - vec2(station, 0), normal, reach), station);
}

fn from_axis(offset: vec2i, half_length: i32) -> vec2i {
    return vec2(offset.x - clamp(offset.x, -half_length, half_length), offset.y);
}

/// As a share of the tick. Distance to a capsule is convex along a line, so bisection finds it.
fn time_of_meeting(offset: vec2i, travel: vec2i, half_length: i32, reach: i32) -> i32 {
    let bits = bits_past_product(roughly(from_axis(offset, half_length)) + roughly(travel) + reach);
    let heading = shrink(travel, bits);
    let touching = reach >> bits;
    var time = 0;
    for (var halvings = 1u; halvings <= BISECTIONS; halvings++) {
        let later = time + (ONE >> halvings);
        let apart = shrink(from_axis(offset + scale_vector(travel, later), half_length), bits);
        if dot(apart, heading) < 0 && dot(apart, apart) > touching * touching {
            time = later;
        }
    }
    return time;
}

/// For two things at one point: opposite for the two, and otherwise as good as random.
fn parting_direction(keys: vec2u) -> vec2i {
    let direction = unpack_pair(stir(stir(0u, min(keys.x, keys.y)), max(keys.x, keys.y)) | 1u);
    return select(direction, -direction, keys.x > keys.y);
}

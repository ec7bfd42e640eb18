// The circle that a body sweeps in a tick, and the proxy that stands for it in the grid.
//
// Two bodies have a contact if their sweeps may touch. Their proxies only choose which pairs are
// tried, so no result depends on how old a proxy is.

import package::math::fixed::{
    COARSE_SHIFT, COARSE_UNIT, approx_length, shift_down, to_coarse, to_coarse_above,
};
import package::math::formats::{Coarse, Coarse2, Fine2, Position, Position2};
import package::solver::forces::{acts_on, passage};
import package::world::body::{kind_of, tick_travel};
import package::world::read::tick;
import package::world::scratch::Proxy;
import package::world::types::{
    Body, FAMILY, FLOATS, KIND, PASSES_OTHER_FAMILIES, PASSES_OTHER_KINDS,
};

/// Bodies that may come this close in a tick get a contact. It covers the rounding of coarse
/// lengths, and the speed that they gain meanwhile. A wider margin costs contacts.
const MARGIN = COARSE_UNIT;
/// How far a slow body may stray before its proxy moves.
const SKIN = COARSE_UNIT / 2;

// In a `Proxy`, half the tick's travel lies below each coordinate, and the radius above the traits.
const TRAVEL_BITS = 10u;
const TRAIT_BITS = 20u;

struct Sweep {
    /// Halfway along the tick's travel.
    centre: Coarse2,
    half_travel: Coarse2,
    /// With half of the margin.
    radius: Coarse,
    traits: u32,
}

fn sweep_of(position: Position2, velocity: Fine2, radius: Position, traits: u32) -> Sweep {
    let half_travel = shift_down(tick_travel(velocity), 1u);
    // Rounding towards zero keeps the least tremor from making and breaking contacts.
    let coarse_travel = shift_down(half_travel, COARSE_SHIFT);
    let padded = to_coarse_above(radius) + MARGIN / 2;
    return Sweep(to_coarse(position + half_travel), coarse_travel, padded, traits);
}

/// A body that would leave its skin within a tick gets none.
fn with_skin(sweep: Sweep) -> Sweep {
    let skin = select(0, SKIN, all(sweep.half_travel == vec2i()));
    return Sweep(sweep.centre, sweep.half_travel, sweep.radius + skin, sweep.traits);
}

/// Whether all that may touch `sweep` may touch `proxy`.
fn encloses(proxy: Sweep, sweep: Sweep) -> bool {
    let strayed = approx_length(sweep.centre - proxy.centre)
        + approx_length(sweep.half_travel - proxy.half_travel);
    return strayed + sweep.radius <= proxy.radius && proxy.traits == sweep.traits;
}

fn pack_sweep(sweep: Sweep) -> Proxy {
    let travel = sweep.half_travel & vec2((1i << TRAVEL_BITS) - 1);
    let words = (sweep.centre << vec2(TRAVEL_BITS)) | travel;
    return Proxy(words.x, words.y, (u32(sweep.radius) << TRAIT_BITS) | sweep.traits);
}

fn unpack_sweep(proxy: Proxy) -> Sweep {
    let words = vec2(proxy.x, proxy.y);
    let half_travel = (words << vec2(32u - TRAVEL_BITS)) >> vec2(32u - TRAVEL_BITS);
    let traits = proxy.radius_and_traits & ((1u << TRAIT_BITS) - 1u);
    let radius = i32(proxy.radius_and_traits >> TRAIT_BITS);
    return Sweep(words >> vec2(TRAVEL_BITS), half_travel, radius, traits);
}

fn swept_radius(sweep: Sweep) -> Coarse {
    return sweep.radius + approx_length(sweep.half_travel);
}

fn is_within(offset: Coarse2, range: Coarse) -> bool {
    let apart = min(abs(offset), vec2(range + 1));
    return apart.x * apart.x + apart.y * apart.y <= range * range;
}

/// Only relative travel counts, so bodies that fall together gain no contacts by it.
fn may_touch(a: Sweep, b: Sweep) -> bool {
    let range = a.radius + b.radius + approx_length(a.half_travel - b.half_travel);
    return is_within(a.centre - b.centre, range);
}

/// The collision filter.
fn should_collide(traits: u32, other_traits: u32) -> bool {
    let either = traits | other_traits;
    let must_share = FLOATS
        | select(0u, KIND, (either & PASSES_OTHER_KINDS) != 0u)
        | select(0u, FAMILY, (either & PASSES_OTHER_FAMILIES) != 0u);
    return ((traits ^ other_traits) & must_share) == 0u;
}

/// The sweep of a body between ticks, with the traits that fields give it there.
fn body_sweep(body: Body) -> Sweep {
    let kind = kind_of(body.tag);
    var traits = kind.traits;
    let fields = tick.field_count;
    for (var index = 0u; index < fields; index++) {
        let granted = passage(tick.fields[index]);
        if granted != 0u && acts_on(index, body.position, body.tag) {
            traits |= granted;
        }
    }
    return sweep_of(body.position, body.velocity, kind.radius, traits);
}

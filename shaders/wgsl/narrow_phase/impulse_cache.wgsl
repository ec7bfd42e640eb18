// Finds the impulses that a contact ended the last tick with, to warm-start it.

import package::obstacles::surface::surface_key;
import package::solver::contact::{is_surface, other_of};
import package::solver::impulses::{Impulse, ROLLS, store_impulse};
import package::world::body::{cache_range, cache_word};
import package::world::read::impulse_cache;
import package::world::scratch::{CACHED_HERE, ContactConstraint, SolverBody};
import package::world::types::{BUNDLE, CACHED_KEY, CACHED_NORMAL, CACHED_ROLLING, CACHED_TANGENT};
import package::world::write::{constraints, solver_bodies};

const NOT_FOUND = ~0u;

/// The smaller body caches a contact's impulses, since it has room for few larger neighbours.
fn caches(body: SolverBody, other: SolverBody) -> bool {
    return body.radius < other.radius || (body.radius == other.radius && body.id < other.id);
}

fn cached_impulse(body: SolverBody, constraint: ContactConstraint) -> Impulse {
    let is_here = (constraint.material & CACHED_HERE) != 0u;
    var cache = body.cache;
    var key = body.id;
    if is_surface(constraint.link) {
        key = surface_key(other_of(constraint.link));
    } else {
        let other = solver_bodies[other_of(constraint.link)];
        cache = select(other.cache, cache, is_here);
        key = select(key, other.id, is_here);
    }
    let range = cache_range(cache);
    var place = NOT_FOUND;
    for (var index = range.x; (index < range.y) & (place == NOT_FOUND); index += BUNDLE) {
        let cached_key = impulse_cache[cache_word(index, CACHED_KEY)];
        place = select(NOT_FOUND, index, cached_key == bitcast<i32>(key));
    }
    if place == NOT_FOUND {
        return Impulse();
    }
    return impulse_in(place) * vec3(1, 1, select(-1, 1, is_here));
}

fn impulse_in(entry: u32) -> Impulse {
    var impulse = Impulse();
    impulse.x = impulse_cache[cache_word(entry, CACHED_NORMAL)];
    impulse.y = impulse_cache[cache_word(entry, CACHED_TANGENT)];
    if ROLLS {
        impulse.z = impulse_cache[cache_word(entry, CACHED_ROLLING)];
    }
    return impulse;
}

/// A dormant body has no contacts, only what it cached as it fell asleep. When it gets new places
/// in the pool, that waits in them, with keys for links, until all of the old cache has been read.
fn set_cache_aside(cache: u32, first: u32) {
    let range = cache_range(cache);
    for (var entry = range.x; entry < range.y; entry += BUNDLE) {
        let index = first + entry - range.x;
        constraints[index].link = bitcast<u32>(impulse_cache[cache_word(entry, CACHED_KEY)]);
        store_impulse(index, impulse_in(entry));
    }
}

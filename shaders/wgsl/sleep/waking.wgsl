// What the maps mean for a sleeper.
//
// One that an awake body may touch is held: it stays where it is, but has its contacts, and wakes if
// they no longer bear its load. The rest are dormant, and cost nothing.

import package::broad_phase::sweep::{MARGIN, sweep_of};
import package::sleep::maps::{OCCUPIED, WAKING, any_marked, cells_around, is_nudged};
import package::world::body::kind_of;
import package::world::read::params;
import package::world::scratch::{HELD, WOKEN};
import package::world::types::{ASLEEP, BRACED, Body, GHOST, STIRS};

/// `Body.rest` as the solver is to see it in this tick.
fn rest_in_tick(body: Body) -> u32 {
    if (body.rest & ASLEEP) == 0u {
        return body.rest;
    }
    let kind = kind_of(body.tag);
    if (body.rest & STIRS) != 0u {
        return WOKEN;
    }
    if (kind.traits & GHOST) != 0u {
        return body.rest;
    }
    let sweep = sweep_of(body.position, vec2i(), kind.radius, 0u);
    // What wakes now has marked nothing, so its neighbours look as far as its centre could be.
    let neighbourhood = cells_around(sweep.centre, sweep.radius + params.largest_radius + MARGIN);
    var is_held = any_marked(WAKING, neighbourhood);
    if is_held && any_marked(WAKING, cells_around(sweep.centre, 0)) {
        return WOKEN;
    }
    is_held = is_held || any_marked(OCCUPIED, cells_around(sweep.centre, sweep.radius));
    let wakes_after = (body.rest & BRACED) == 0u && is_nudged(sweep.centre);
    return body.rest | select(0u, HELD, is_held) | select(0u, WOKEN, wakes_after);
}

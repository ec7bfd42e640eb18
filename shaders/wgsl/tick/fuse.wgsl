// Moves each body to where the tick left it, and fuses twins that chose each other.
//
// A body names one partner, so none merges twice in a tick and no order leaks into the result.

import package::sim::body::{kind_of, newborn};
import package::sim::fixed::{pack_pair, shrink, split_fine, unpack_pair};
import package::sim::read::{kinds, ledger, rules, solved, sorted, tick, verdicts, work};
import package::sim::scratch::NO_PARTNER;
import package::sim::threads::thread_index;
import package::sim::types::{
    ANNIHILATES, Body, DRAWN_BITS, FINE_BITS, KIND, LANDED, Merge, POSITION_BITS, RUNNING,
    WAIT_SHIFT, WORKGROUP,
};
import package::sim::write::{bodies, merges, report};

/// From a fine length of rim on a unit radius, to 2^-16 turn.
const TURNING = 65536.0 / 6.2831853 / f32(1u << FINE_BITS);

@compute @workgroup_size(WORKGROUP)
fn fuse(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || ledger.halted != RUNNING {
        return;
    }
    if slot >= ledger.count {
        bodies[slot] = Body();
        return;
    }
    var body = advanced(slot);
    if body.id == ~atomicLoad(&report.impact_id) {
        report.impact_at = body.position;
        report.impact_kind = body.tag & KIND;
    }
    let partner = verdicts[slot].partner;
    if partner != NO_PARTNER && verdicts[partner].partner == slot {
        body = merged(body, advanced(partner));
    }
    bodies[slot] = body;
}

fn advanced(slot: u32) -> Body {
    var body = sorted[slot];
    let travel = split_fine(work[slot].travel);
    // The tank is a hard bound on the centre, however hard the body is pressed.
    let position = clamp(body.position + travel.xy, vec2i(), rules.tank);
    body.moved = pack_pair(shrink(position - body.position, POSITION_BITS - DRAWN_BITS));
    body.position = position;
    body.remainder = pack_pair(select(travel.zw, vec2i(), position == rules.tank));
    body.velocity = solved[slot].motion.xy;
    body.spin = solved[slot].motion.z;
    body.tag = verdicts[slot].tag;
    body.memory = verdicts[slot].memory;
    let turn = i32(round(f32(body.spin * rules.substeps) * TURNING / body.radius));
    body.turning = pack_pair(vec2(unpack_pair(body.turning).x + turn, turn));
    return body;
}

/// The child takes the place of the twin with the lower id.
fn merged(body: Body, twin: Body) -> Body {
    if twin.id < body.id {
        return Body();
    }
    let midpoint = body.position + shrink(twin.position - body.position, 1u);
    let becomes = kind_of(body.tag).becomes;
    atomicAdd(&report.merges_by_kind[body.tag & KIND], 1u);
    atomicAdd(&report.vanished, select(1u, 2u, becomes == ANNIHILATES));
    let place = atomicAdd(&report.merges, 1u);
    if place < rules.merges_listed {
        merges[place] = Merge(midpoint, vec2(body.id, twin.id), body.tag & KIND);
    }
    if becomes == ANNIHILATES {
        return Body();
    }
    let velocity = shrink(body.velocity + twin.velocity, 1u);
    let spin = shrink(vec2(body.spin + twin.spin), 1u).x;
    var child = newborn(body.id, becomes, midpoint, velocity, spin);
    child.tag |= ((body.tag | twin.tag) & LANDED) | (kinds[becomes].wait << WAIT_SHIFT);
    child.turning = pack_pair(vec2(unpack_pair(body.turning).x, 0));
    return child;
}

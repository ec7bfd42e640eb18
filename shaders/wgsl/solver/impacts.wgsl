// Impacts, resolved one pair at a time with Newton's restitution and Coulomb's friction.
//
// An impact that must wait its turn exerts no force meanwhile. If it waits too long, or would sink
// too deep, the contact's spring takes it instead: so a crowd cannot stall the wave through it.

import package::math::fixed::{
    MAX_GAP, ONE, approx_length, dot_q15, fraction, friction_limit, polar, scale, scale_vector,
    stretch, to_fine, to_position,
};
import package::math::formats::{Fine, Fine2, Motion, Position, Q15, SHARE_BITS};
import package::obstacles::surface::surface_motion;
import package::solver::contact::{
    Contact, MAX_IMPULSE, THIRD, contact_velocity, effect_of, is_obstacle, is_surface, other_of,
    share_in, unpack_contact,
};
import package::solver::handshake::{Proposal, is_impact, no_proposal, propose};
import package::solver::impulses::{store_impulse, track_impulse, track_strike};
import package::solver::loads::add_blow;
import package::solver::task::{Contacts, prediction_index};
import package::world::body::pair_of;
import package::world::read::{params, poses};
import package::world::scratch::{
    ContactConstraint, FAR, FIRST_OBSTACLE, NO_PARTNER, STRUCK, WAITED_SHIFT,
};
import package::world::types::BUNDLE;
import package::world::write::{constraints, impulses, predictions, solver_bodies};

/// Surfaces that one body may rebound from in a substep.
const MAX_REBOUNDS = 3u;
/// The normal impulse of a contact that cannot close in this tick.
const MISSED = -MAX_IMPULSE;
const MOST_RESTITUTION = ONE - 2;
/// The share of a body that has five times the mass of the other.
const LOPSIDED = ONE / 6;
/// A wait past any patience.
const PRESSED = 15u;

/// What a substep's impacts have done to this thread's body.
struct Impacts {
    change: Motion,
    /// The part of the substep's movement at the new velocity that came before the impact.
    lag: Fine2,
    hardest: Fine,
    /// The normal impulse of the last one.
    blow: Fine,
    proposal: Proposal,
    /// The approach speed of the fastest impact that is due, and whether any such is unresolved.
    fastest_due: Fine,
    is_waiting: bool,
    /// Whether it may be about to strike a surface.
    nears_surface: bool,
}

var<private> impacts: Impacts;

fn forget_impacts() {
    impacts = Impacts();
    impacts.proposal = no_proposal();
}

/// Bouncier materials have more to lose to the spring, and so wait longer.
fn patience(restitution: Q15) -> u32 {
    return 1u + u32(restitution >> (SHARE_BITS - 3u));
}

fn waited_in(proposal: u32) -> u32 {
    return proposal >> WAITED_SHIFT;
}

/// Takes a contact with another body that is closing fast, and will touch within two substeps.
/// `last` is its normal impulse, and `next` what its spring would make that. Gives what to keep.
fn meet_body(
    slot: u32,
    step: u32,
    link: u32,
    contact: Contact,
    motion: Motion,
    other_motion: Motion,
    last: Fine,
    next: Fine,
) -> Fine {
    let partner = other_of(link);
    let own = solver_bodies[slot];
    let other = solver_bodies[partner];
    let velocity = contact_velocity(contact, motion, other_motion);
    let approach = -velocity.x;
    let across = velocity.y + motion.z + other_motion.z;
    if (link & FAR) != 0u && misses(own.radius + other.radius, contact.gap, approach, across) {
        return MISSED;
    }
    let own_proposal = predictions[prediction_index(slot, step)].proposal;
    let other_proposal = predictions[prediction_index(partner, step)].proposal;
    let restitution = pair_of(own.tag, other.tag).restitution;
    let is_due = next > 0;
    impacts.fastest_due = max(impacts.fastest_due, select(0, approach, is_due));
    let closed = scale(approach, contact.gain);
    let gap = scale(approach, fraction(u32(clamp(-last, 0, closed)), u32(closed)));
    let waited = max(waited_in(own_proposal), waited_in(other_proposal));
    let is_mutual = other_of(own_proposal) == partner && other_of(other_proposal) == slot;
    if is_due && is_mutual && waited != PRESSED {
        collide(contact, velocity, restitution, gap);
        return -scale(scale(approach - gap, contact.gain), restitution);
    }
    if is_due && approach > to_fine(min(min(own.radius, other.radius), MAX_GAP)) >> 2u {
        // Whichever is moving in stops short, since it would soon be past the other's centre.
        let inward = clamp(-dot_q15(motion.xy, contact.normal), 0, approach);
        let short = scale(approach - gap, fraction(u32(inward), u32(approach)));
        impacts.lag -= stretch(contact.normal, short);
    }
    if is_due && waited >= patience(restitution) {
        impacts.is_waiting = true;
        return next;
    }
    impacts.proposal = propose(impacts.proposal, partner, approach, is_due, own.id ^ other.id);
    impacts.is_waiting |= is_due;
    return select(next, max(last, 0), is_due);
}

/// A far contact's plane stretches well past the disc behind it, so the heading must be checked:
/// from a distance d, a path misses a disc of radius R if it is turned by more than asin(R / d).
fn misses(reach: Position, gap: Fine, approach: Fine, across: Fine) -> bool {
    let distance = reach + max(to_position(vec2(gap)).x, 0);
    return abs(polar(vec2(approach, across)).normal.y) > fraction(u32(reach), u32(distance));
}

/// A contact is only as stiff as its lighter body allows. So a much heavier one sinks in, and the
/// spring would throw it back whatever their restitution. This is what to take off the impulse while
/// such a pair parts, so that most of that energy is lost.
fn unloading(slot: u32, link: u32, contact: Contact, motion: Motion, other: Motion) -> Fine {
    let tags = vec2(solver_bodies[slot].tag, solver_bodies[other_of(link)].tag);
    let pair = pair_of(tags.x, tags.y);
    if min(contact.share, share_in(pair_of(tags.y, tags.x).material)) > LOPSIDED {
        return 0;
    }
    // The light one's own ringing must not count, or the heavy one would ratchet through it.
    let heavy = dot_q15(select(-other.xy, motion.xy, contact.share < ONE / 2), contact.normal);
    let parting = min(contact_velocity(contact, motion, other).x, heavy);
    let excess = clamp(parting - params.max_push_out / 8, 0, MAX_IMPULSE / 32);
    return 16 * scale(scale(excess, contact.gain), ONE - pair.restitution);
}

/// As `meet_body`, for a surface. It needs no handshake, so `rebound_from_surfaces` resolves it at once.
fn meet_surface(slot: u32, step: u32, link: u32, approach: Fine, last: Fine, next: Fine) -> Fine {
    let waited = waited_in(predictions[prediction_index(slot, step)].proposal);
    impacts.fastest_due = max(impacts.fastest_due, approach);
    if waited > patience(surface_restitution(link)) {
        return next;
    }
    impacts.nears_surface = true;
    return max(last, 0);
}

fn surface_restitution(link: u32) -> Q15 {
    if is_obstacle(link) {
        return poses[other_of(link) - FIRST_OBSTACLE].restitution;
    }
    return params.tank_restitution;
}

/// `gap` is what was left to close when the substep began.
fn collide(contact: Contact, velocity: Fine2, restitution: Q15, gap: Fine) {
    let approach = min(-velocity.x, MAX_IMPULSE);
    // A normal's length is rounded, and at a restitution of 1 that must not heat a gas.
    let normal = approach + scale(approach, min(restitution, MOST_RESTITUTION));
    // An eighth at a time, since a blow can be larger than `friction_limit` takes.
    let most = 8 * min(friction_limit(normal >> 3u, contact.friction), MAX_IMPULSE / 8);
    let tangent = clamp(-scale(velocity.y, THIRD), -most, most);
    impacts.change += effect_of(contact, vec2(normal, tangent));
    impacts.blow = normal;
    impacts.lag += stretch(contact.normal, scale(gap + scale(gap, restitution), contact.share));
    impacts.hardest = max(impacts.hardest, -velocity.x);
}

/// Rebounds from each surface that the body would cross in this substep, the fastest first.
/// `motion` is without the substep's impacts, and `travel` is from before it.
fn rebound_from_surfaces(slot: u32, contacts: Contacts, step: u32, motion: Motion, travel: Fine2) {
    var rebounded = 0u;
    for (var turn = 0u; turn < MAX_REBOUNDS && turn == rebounded; turn++) {
        var best = no_proposal();
        var best_index = 0u;
        for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
            let link = constraints[index].link;
            if is_surface(link) {
                let closing = surface_closing(constraints[index], step, motion, travel);
                if closing.z + closing.x < 0 && is_impact(-closing.x, impulses[index]) {
                    best = propose(best, other_of(link), -closing.x, true, other_of(link));
                    best_index = select(best_index, index, best.partner == other_of(link));
                }
            }
        }
        if best.partner != NO_PARTNER {
            let constraint = constraints[best_index];
            let contact = unpack_contact(constraint);
            let closing = surface_closing(constraint, step, motion, travel);
            let restitution = surface_restitution(constraint.link);
            let gap = max(closing.z, 0);
            let before = impacts.change.xy;
            let come = scale_vector(motion.xy + before, fraction(u32(gap), u32(-closing.x)));
            track_strike(best_index, -closing.x, travel - impacts.lag + come);
            collide(contact, closing.xy, restitution, gap);
            track_impulse(best_index, impacts.blow);
            add_blow(slot, constraint.link, before - impacts.change.xy);
            let gap_after = scale(-closing.x - gap, restitution);
            store_impulse(best_index, vec3(-scale(gap_after, contact.gain), 0, 0));
            constraints[best_index].link = constraint.link | STRUCK;
            rebounded++;
        }
    }
    impacts.is_waiting |= impacts.nears_surface && rebounded == 0u;
}

/// The contact's velocity in xy, and in z its gap at the start of the substep.
fn surface_closing(
    constraint: ContactConstraint,
    step: u32,
    motion: Motion,
    travel: Fine2,
) -> vec3i {
    let contact = unpack_contact(constraint);
    let surface = surface_motion(other_of(constraint.link), share_in(constraint.material), contact.normal);
    let moved = travel - impacts.lag - surface.xy * i32(step);
    let gap = contact.gap + dot_q15(moved, contact.normal);
    return vec3(contact_velocity(contact, motion + impacts.change, surface), gap);
}

/// What the body shows its neighbours of its impacts in the next substep.
///
/// One that is pressed about as hard as it was struck would chatter, and its springs would never
/// take the load. So it leaves its impacts to them for the rest of the tick.
fn next_proposal(waited_before: u32, acceleration: Fine2) -> u32 {
    let is_busy = impacts.fastest_due > 0;
    var waited = select(0u, min(waited_before + u32(impacts.is_waiting), PRESSED), is_busy);
    let is_pressed = is_busy && approx_length(acceleration) > impacts.fastest_due >> 2u;
    if waited_before == PRESSED || is_pressed {
        waited = PRESSED;
    }
    return impacts.proposal.partner | (waited << WAITED_SHIFT);
}

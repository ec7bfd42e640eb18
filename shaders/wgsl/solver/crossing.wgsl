// A hard bound between small bodies near a fast one: no centre passes another's.
//
// A contact knows its gap only from predicted velocities, and a blow makes those wrong by more than
// a small body's width. So such bodies show each other how far they have really come.

import package::math::fixed::{
    MAX_GAP, dot_q15, length_of, pack_pair, perpendicular, polar, shift_down, stretch, to_fine,
    unpack_pair,
};
import package::math::formats::{FINE_BITS, Fine2, POSITION_BITS, Position2};
import package::solver::contact::{is_surface, other_of};
import package::solver::task::{Contacts, prediction_index};
import package::world::body::far_reach_of;
import package::world::types::BUNDLE;
import package::world::write::{constraints, predictions, solver_bodies};

/// Of `SolverBody.travel`, which reaches 128 units.
const TRAVEL_BITS = 8u;

fn show_travel(slot: u32, step: u32, travel: Fine2) {
    solver_bodies[slot].travel[step & 1u] = pack_pair(shift_down(travel, FINE_BITS - TRAVEL_BITS));
}

fn position_at(slot: u32, step: u32) -> Position2 {
    let travel = unpack_pair(solver_bodies[slot].travel[step & 1u]);
    return solver_bodies[slot].position + (travel << vec2(POSITION_BITS - TRAVEL_BITS));
}

fn predicted_velocity(slot: u32, step: u32) -> Fine2 {
    return predictions[prediction_index(slot, step)].motion.xy;
}

/// As much of `movement` as leaves the body short of each centre that it is heading for.
fn stop_short(slot: u32, contacts: Contacts, step: u32, movement: Fine2) -> Fine2 {
    var held_back = vec2i();
    var deepest = 0;
    var deepest_id = 0u;
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let link = constraints[index].link;
        let other = select(other_of(link), slot, is_surface(link));
        if other == slot || far_reach_of(solver_bodies[other]) == 0 {
            continue;
        }
        let offset = position_at(other, step) - position_at(slot, step);
        let towards = polar(offset);
        let reach = solver_bodies[slot].radius + solver_bodies[other].radius;
        let room = to_fine(clamp(i32(length_of(towards)) - reach / 8, 0, MAX_GAP));
        // The two split the room by who was expected to close, which both can tell.
        let closes = dot_q15(predicted_velocity(slot, step), towards.normal) > 0;
        let other_closes = dot_q15(predicted_velocity(other, step), towards.normal) < 0;
        let sixteenths = 8 + 7 * (i32(closes) - i32(other_closes));
        let excess = dot_q15(movement, towards.normal) - room / 16 * sixteenths;
        if excess > 0 && abs(dot_q15(offset, perpendicular(polar(movement).normal))) < reach / 2 {
            let id = solver_bodies[other].id;
            if excess > deepest || (excess == deepest && id < deepest_id) {
                held_back = stretch(towards.normal, excess);
                deepest = excess;
                deepest_id = id;
            }
        }
    }
    return movement - held_back;
}

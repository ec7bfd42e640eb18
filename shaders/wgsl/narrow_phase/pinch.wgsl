// A body that an obstacle presses against other things must be eased out, never shot like a pip.

import package::math::fixed::{ONE, UNIT, dot_q15, pack_pair, square_root, to_fine, unpack_pair};
import package::math::formats::{Fine, Fine2};
import package::obstacles::surface::surface_motion;
import package::solver::contact::{is_obstacle, is_surface, other_of, share_in};
import package::solver::task::Contacts;
import package::world::read::params;
import package::world::scratch::FRICTION_SHIFT;
import package::world::types::BUNDLE;
import package::world::write::constraints;

/// Two surfaces form a wedge when their normals oppose by more than this cosine.
const FACING = ONE / 4;

/// Speeds are squared this many bits coarser, so that the fastest obstacle fits.
const SPEED_SHIFT = 15u;

fn squared_speed(velocity: Fine2) -> u32 {
    let speed = abs(velocity) >> vec2(SPEED_SHIFT);
    return u32(dot(speed, speed));
}

/// A piston drives a wedge through a whole row of bodies, most of which touch no obstacle. Each
/// that lies between others may be sped up to match the fastest of them, whose `squared_speed` is
/// given, but not levered past that.
fn driven_top_speed(fastest: u32) -> Fine {
    return max(i32(square_root(fastest) << SPEED_SHIFT), params.max_pinched_speed);
}

/// Whether an obstacle presses the body in this tick against a surface that faces it.
fn is_pinched(contacts: Contacts) -> bool {
    var pressed_along = vec2i();
    var pressure = 0;
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        let constraint = constraints[index];
        if is_obstacle(constraint.link) {
            let surface = surface_motion(other_of(constraint.link), share_in(constraint.material), unpack_pair(constraint.normal));
            let advance = dot_q15(surface.xy * params.substeps, unpack_pair(constraint.normal));
            let depth = advance - constraint.gap - select(to_fine(UNIT), 0, advance > 0);
            let wins_tie = depth == pressure && constraint.normal > pack_pair(pressed_along);
            if depth > pressure || (depth > 0 && wins_tie) {
                pressure = depth;
                pressed_along = unpack_pair(constraint.normal);
            }
        }
    }
    var is_opposed = false;
    for (var index = contacts.first; pressure > 0 && index < contacts.end; index += BUNDLE) {
        let constraint = constraints[index];
        let opposes = dot_q15(unpack_pair(constraint.normal), pressed_along) < -FACING;
        let is_near = constraint.gap < pressure + to_fine(UNIT);
        is_opposed |= is_surface(constraint.link) && opposes && is_near;
    }
    return is_opposed;
}

/// Friction would lock the body in a narrow wedge.
fn make_slippery(contacts: Contacts) {
    for (var index = contacts.first; index < contacts.end; index += BUNDLE) {
        if is_surface(constraints[index].link) {
            constraints[index].material &= (1u << FRICTION_SHIFT) - 1u;
        }
    }
}

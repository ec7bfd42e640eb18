// A body that an obstacle presses against other things must be eased out, and never shot.

import package::sim::contact::{is_surface, other_of, share_in};
import package::sim::fixed::{
    ONE, UNIT, along, length_of, pack_pair, polar, roughly, stretch, to_fine, to_position,
    unpack_pair,
};
import package::sim::read::{rules, tick};
import package::sim::scratch::{FIRST_OBSTACLE, FRICTION_SHIFT, Geometry};
import package::sim::surface::surface_motion;
import package::sim::task::Task;
import package::sim::types::BUNDLE;
import package::sim::write::{contacts, geometry};

/// Two surfaces form a wedge when their normals oppose by more than this cosine.
const FACING = ONE / 4;
/// A body is squeezed once this much of its overlaps cancels out.
const SQUEEZED = UNIT / 4;
/// Deeper overlaps count as this deep, so that their sum cannot wrap.
const DEEPEST = 16 * UNIT;

/// A contact's overlap as a vector, in xy, and as a length, in z. These are summed over a body.
fn squeeze_of(shape: Geometry) -> vec3i {
    let depth = clamp(to_position(vec2(-shape.gap)).x, 0, DEEPEST);
    return vec3(stretch(unpack_pair(shape.normal), depth), depth);
}

/// A piston drives a wedge through a whole row of bodies, most of which touch no obstacle. Each
/// that is squeezed keeps any speed that it has, but gains little more than the obstacles have.
fn top_speed_under(squeeze: vec3i, velocity: vec2i) -> i32 {
    if tick.max_squeezed_speed >= rules.max_speed || squeeze.z - roughly(squeeze.xy) <= SQUEEZED {
        return rules.max_speed;
    }
    return clamp(i32(length_of(polar(velocity))), tick.max_squeezed_speed, rules.max_speed);
}

/// Whether an obstacle presses the body in this tick against a surface that faces it.
fn is_pinched(task: Task) -> bool {
    var pressed_along = vec2i();
    var pressure = 0;
    for (var index = task.first; index < task.end; index += BUNDLE) {
        let shape = geometry[index];
        if other_of(contacts[index].link) >= FIRST_OBSTACLE {
            let surface = surface_motion(other_of(contacts[index].link), share_in(shape.material));
            let advance = along(surface.xy * rules.substeps, unpack_pair(shape.normal));
            let depth = advance - shape.gap - select(to_fine(UNIT), 0, advance > 0);
            let wins_tie = depth == pressure && shape.normal > pack_pair(pressed_along);
            if depth > pressure || (depth > 0 && wins_tie) {
                pressure = depth;
                pressed_along = unpack_pair(shape.normal);
            }
        }
    }
    var is_opposed = false;
    for (var index = task.first; pressure > 0 && index < task.end; index += BUNDLE) {
        let shape = geometry[index];
        let opposes = along(unpack_pair(shape.normal), pressed_along) < -FACING;
        let is_near = shape.gap < pressure + to_fine(UNIT);
        is_opposed |= is_surface(contacts[index].link) && opposes && is_near;
    }
    return is_opposed;
}

/// Friction would lock the body in a narrow wedge.
fn make_slippery(task: Task) {
    for (var index = task.first; index < task.end; index += BUNDLE) {
        if is_surface(contacts[index].link) {
            geometry[index].material &= (1u << FRICTION_SHIFT) - 1u;
        }
    }
}

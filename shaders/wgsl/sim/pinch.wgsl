// A body that an obstacle presses against another surface must be eased out, and never shot.

import package::sim::contact::{is_surface, other_of, share_in};
import package::sim::fixed::{ONE, UNIT, along, pack_pair, to_fine, unpack_pair};
import package::sim::read::rules;
import package::sim::scratch::{FIRST_OBSTACLE, FRICTION_SHIFT};
import package::sim::surface::surface_motion;
import package::sim::task::Task;
import package::sim::types::BUNDLE;
import package::sim::write::{contacts, geometry};

/// Two surfaces form a wedge when their normals oppose by more than this cosine.
const FACING = ONE / 4;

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

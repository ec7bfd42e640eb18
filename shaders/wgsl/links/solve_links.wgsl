// One substep of each link, before the bodies take theirs.
//
// A rigid link is a contact that also pulls. With w the predicted relative velocity, k the gain, C
// the stretch and T the tension, a substep does
//
//     T += k w·n + (κ k C − T) / τ
//
// and a spring does T = s C + d w·n, with s = (ω h)² and d = 2 ζ ω h. Unlike a contact's, the normal
// turns in each substep. Held for a tick, it would drain a pendulum, and make a taut rope whip.

import package::links::pull::pull_together;
import package::math::fixed::{dot_q15, polar, scale, scale_q30, to_fine, to_position};
import package::math::formats::{AXIS_BITS, SHARE_BITS};
import package::math::threads::thread_index;
import package::solver::contact::{MAX_IMPULSE, REST_STIFFNESS, leak_towards};
import package::solver::mass_splitting::{FULL_GAIN, gain_in, with_split_gain};
import package::solver::task::prediction_index;
import package::world::directory::NO_SLOT;
import package::world::read::{params, solver_bodies, state, substep, tick};
import package::world::scratch::{ACTIVE, MOST_BORNE, OVERLOADED};
import package::world::types::{ROPE, RUNNING, SPRING, WORKGROUP};
import package::world::write::{link_constraints, predictions};

@compute @workgroup_size(WORKGROUP)
fn solve_links(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= tick.link_span || state.halted != RUNNING || link_constraints[index].state != ACTIVE {
        return;
    }
    let slots = link_constraints[index].slots;
    let flags = link_constraints[index].flags;
    let second = predictions[prediction_index(select(slots.y, slots.x, slots.y == NO_SLOT), substep.index)].motion.xy;
    let relative = predictions[prediction_index(slots.x, substep.index)].motion.xy
        - select(second, vec2i(), slots.y == NO_SLOT);
    var offset = link_constraints[index].offset;
    if substep.index == 0u {
        split_masses(index, slots, flags);
    } else {
        offset += to_position(relative);
        link_constraints[index].offset = offset;
    }
    let normal = polar(offset).normal;
    let parting = dot_q15(relative, normal);

    var impulse = link_constraints[index].impulse;
    var tension = 0;
    if (flags & SPRING) != 0u {
        impulse += select(scale_q30(parting, link_constraints[index].stiffness), 0, substep.index == 0u);
        let is_slack = (flags & ROPE) != 0u && impulse <= 0;
        tension = select(impulse + scale_q30(parting, link_constraints[index].damping), 0, is_slack);
    } else {
        let gain = link_constraints[index].gain;
        let stretch = link_constraints[index].stretch;
        let spring = scale(stretch, (gain * REST_STIFFNESS) >> SHARE_BITS);
        let is_rope = (flags & ROPE) != 0u;
        let leak = leak_towards(spring, select(impulse, max(impulse, 0), is_rope));
        let most = (params.max_push_out >> SHARE_BITS) * gain;
        impulse += scale(parting, gain) + select(clamp(leak, -most, most), 0, is_rope && stretch < 0);
        tension = impulse;
    }
    link_constraints[index].impulse = clamp(impulse, -MAX_IMPULSE, MAX_IMPULSE);
    tension = clamp(tension, select(-MAX_IMPULSE, 0, (flags & ROPE) != 0u), MAX_IMPULSE);
    // A force is a tick's mean: what a game pushes with once a tick comes all in one substep.
    let borne = clamp(link_constraints[index].borne + tension, -MOST_BORNE, MOST_BORNE);
    link_constraints[index].borne = borne;
    if abs(borne) > link_constraints[index].most {
        link_constraints[index].state = OVERLOADED;
    } else {
        pull_together(slots, link_constraints[index].shares, normal, tension);
    }
}

/// Completes the link with what needed its bodies' loads.
fn split_masses(index: u32, slots: vec2u, flags: u32) {
    let second = solver_bodies[select(slots.y, slots.x, slots.y == NO_SLOT)].load;
    let loads = solver_bodies[slots.x].load + select(second, 0, slots.y == NO_SLOT);
    let gain = gain_in(with_split_gain(FULL_GAIN, loads));
    let stretch = link_constraints[index].stretch;
    link_constraints[index].gain = gain;
    if (flags & SPRING) != 0u {
        // Any stiffer, or more damped, and it would not be stable.
        let most = gain << (AXIS_BITS - SHARE_BITS - 1u);
        let stiffness = min(link_constraints[index].stiffness, most);
        link_constraints[index].stiffness = stiffness;
        link_constraints[index].damping = min(link_constraints[index].damping, most / 2);
        let far = clamp(scale_q30(link_constraints[index].far_stretch, stiffness), -FARTHEST, FARTHEST);
        link_constraints[index].impulse = scale_q30(stretch, stiffness) + to_fine(far);
    } else if (flags & ROPE) != 0u && stretch < 0 {
        // As with an open contact, it begins to pull just as its slack runs out.
        link_constraints[index].impulse += scale(stretch, gain);
    }
}

/// As a position: more than a spring's impulse can be.
const FARTHEST = 1i << 18u;

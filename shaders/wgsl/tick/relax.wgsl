// The second pass of a substep: bodies move, and then contacts take back the speed that pushing
// out gave them. Without this, piles buzz.

import package::sim::body::{kind_of};
import package::sim::contact::{
    End, changed_by, effect_of, end_of, impulse_of, is_surface, other_of, resolve, share_in,
};
import package::sim::fixed::{MAX_GAP, along, scale, split_fine, stretch, to_fine};
import package::sim::forces::apply_forces;
import package::sim::impulses::store_impulse;
import package::sim::read::{ledger, rules, solved, sorted, tick};
import package::sim::surface::surface_motion;
import package::sim::threads::thread_index;
import package::sim::types::{FIRST_OBSTACLE, Motion, WORKGROUP};
import package::sim::write::{contacts, driven, geometry, report, work};

struct Relaxed {
    end: End,
    gap: i32,
    before: vec3i,
    after: vec3i,
}

/// Also applies the next substep's forces and warm start, which saves a pass.
@compute @workgroup_size(WORKGROUP)
fn relax(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= ledger.count {
        return;
    }
    let own = solved[slot];
    let last = work[slot].end;
    var effect = vec3i();
    for (var index = work[slot].first; index < last; index++) {
        let relaxed = relax_contact(index, own);
        effect += effect_of(relaxed.end, relaxed.after - relaxed.before + relaxed.after);
    }
    let travel = work[slot].travel + own.velocity;
    work[slot].travel = travel;
    var position = vec2i();
    if tick.field_count != 0u {
        position = sorted[slot].position + split_fine(travel).xy;
    }
    driven[slot] = changed_by(apply_forces(own, position), effect);
}

/// Ends the last substep, and finds the load that each body will bounce with.
@compute @workgroup_size(WORKGROUP)
fn relax_last(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= ledger.count {
        return;
    }
    let own = solved[slot];
    let last = work[slot].end;
    let travel = work[slot].travel + own.velocity;
    var effect = vec3i();
    var held_back = vec2i();
    var load = 0u;
    var hardest = 0;
    for (var index = work[slot].first; index < last; index++) {
        let relaxed = relax_contact(index, own);
        effect += effect_of(relaxed.end, relaxed.after - relaxed.before);
        let approach = geometry[index].approach;
        if approach >= rules.bounce_threshold {
            load += u32(max(relaxed.end.share, 1));
            hardest = max(hardest, approach);
        }
        let other = other_of(contacts[index].link);
        if other >= FIRST_OBSTACLE {
            // A bumper kicks even at a touch, so the bounce must not pass this body over.
            load += u32(approach > 0);
            let surface = surface_motion(other, share_in(geometry[index].material));
            held_back += keep_centre_out(relaxed, travel - surface.velocity * rules.substeps, own.tag);
        }
    }
    work[slot].travel = travel + held_back;
    work[slot].load = load;
    driven[slot] = changed_by(own, effect);
    if hardest > atomicLoad(&report.impact_speed) {
        atomicMax(&report.impact_speed, hardest);
    }
}

fn relax_contact(index: u32, own: Motion) -> Relaxed {
    let contact = contacts[index];
    let shape = geometry[index];
    var other: Motion;
    if is_surface(contact.link) {
        other = surface_motion(other_of(contact.link), share_in(shape.material));
    } else {
        other = solved[other_of(contact.link)];
    }
    let end = end_of(contact.link, shape, own, other);
    let gap = shape.gap + end.parting;
    geometry[index].gap = gap;

    let held = impulse_of(contact);
    let idle = gap > 0 && held.x == 0;
    let impulse = resolve(end, held, select(scale(-end.parting - max(gap, 0), end.gain), 0, idle));
    store_impulse(index, end, held, impulse);
    return Relaxed(end, gap, held, impulse);
}

/// A light body that a heavy one drives at an obstacle would be squeezed through it. So whatever
/// the solver did, a centre goes no deeper than the obstacle's surface, or than it already was.
fn keep_centre_out(relaxed: Relaxed, relative_travel: vec2i, tag: u32) -> vec2i {
    let depth = -relaxed.gap - to_fine(min(kind_of(tag).radius, MAX_GAP));
    let closed = -along(relative_travel, relaxed.end.normal);
    return stretch(relaxed.end.normal, max(min(depth, closed), 0));
}

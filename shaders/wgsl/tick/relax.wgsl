// The second pass of a substep: bodies move, and then contacts take back the speed that pushing
// out gave them. Without this, piles buzz.

import package::sim::body::kind_of;
import package::sim::contact::{
    Impulse, effect_of, is_surface, other_of, resolve, rigid_push, share_in,
};
import package::sim::fixed::{MAX_GAP, ONE, along, split_fine, stretch, to_fine, unpack_pair};
import package::sim::forces::forces_on;
import package::sim::read::{ledger, rules, solved, sorted, tick};
import package::sim::scratch::{FIRST_OBSTACLE, Geometry, Motion};
import package::sim::surface::surface_motion;
import package::sim::task::{Task, unpack_task};
import package::sim::threads::thread_index;
import package::sim::touch::{other_slot, store_impulse, touch_at};
import package::sim::types::{BUNDLE, WORKGROUP};
import package::sim::write::{contacts, driven, geometry, report, work};

/// Also applies the next substep's forces and warm start, which saves a pass.
@compute @workgroup_size(WORKGROUP)
fn relax(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= ledger.count {
        return;
    }
    let task = unpack_task(thread, work[thread]);
    let motion = solved[task.slot].motion;
    let travel = work[task.slot].travel + motion.xy;
    work[task.slot].travel = travel;
    var forced = vec3(tick.gravity, 0);
    if tick.field_count != 0u || rules.any_damping != 0u {
        let body = sorted[task.slot];
        forced = forces_on(motion, body.position + split_fine(travel).xy, body.tag);
    }
    driven[task.slot].motion = motion + forced + relaxation(task, true);
}

/// Ends the last substep, and finds the load that each body will bounce with.
@compute @workgroup_size(WORKGROUP)
fn relax_last(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    if thread >= ledger.count {
        return;
    }
    let task = unpack_task(thread, work[thread]);
    let own = solved[task.slot];
    driven[task.slot].motion = own.motion + relaxation(task, false);

    let travel = work[task.slot].travel + own.motion.xy;
    var held_back = vec2i();
    var load = 0u;
    var hardest = 0;
    for (var index = task.first; index < task.end; index += BUNDLE) {
        let link = contacts[index].link;
        let approach = geometry[index].approach;
        if approach >= rules.bounce_threshold {
            load += u32(select(max(share_in(geometry[index].material), 1), ONE, is_surface(link)));
            hardest = max(hardest, approach);
        }
        if other_of(link) >= FIRST_OBSTACLE {
            // A bumper kicks even at a touch, so the bounce must not pass this body over.
            load += u32(approach > 0);
            held_back += keep_centre_out(link, geometry[index], travel, own.tag);
        }
    }
    work[task.slot].travel = travel + held_back;
    work[task.slot].load = load;
    if hardest > atomicLoad(&report.impact_speed) {
        atomicMax(&report.impact_speed, hardest);
    }
}

/// What the contacts add to the body's motion.
fn relaxation(task: Task, warm_starts: bool) -> Motion {
    if rules.any_rolling_resistance != 0u {
        return relax_contacts(task, warm_starts, true);
    }
    return relax_contacts(task, warm_starts, false);
}

fn relax_contacts(task: Task, warm_starts: bool, rolls: bool) -> Motion {
    let own = solved[task.slot];
    var effect = Motion();
    for (var index = task.first; index < task.end; index += BUNDLE) {
        let contact = contacts[index];
        let other = solved[other_slot(contact.link, task.slot)];
        let touch = touch_at(index, contact, own, other, rolls);
        let gap = touch.gap + touch.end.parting;
        geometry[index].gap = gap;
        let is_idle = gap > 0 && touch.held.x == 0;
        let push = select(rigid_push(touch.end, gap), 0, is_idle);
        let impulse = resolve(touch.end, touch.held, push);
        store_impulse(index, touch, impulse, rolls);
        let warm_start = select(Impulse(), impulse, warm_starts);
        effect += effect_of(touch.end, impulse - touch.held + warm_start);
    }
    return effect;
}

/// A light body that a heavy one drives at an obstacle would be squeezed through it. So whatever
/// the solver did, a centre goes no deeper than the obstacle's surface, or than it already was.
fn keep_centre_out(link: u32, shape: Geometry, travel: vec2i, tag: u32) -> vec2i {
    let normal = unpack_pair(shape.normal);
    let surface = surface_motion(other_of(link), share_in(shape.material));
    let closed = along(surface.xy * rules.substeps - travel, normal);
    let depth = -shape.gap - to_fine(min(kind_of(tag).radius, MAX_GAP));
    return stretch(normal, max(min(depth, closed), 0));
}

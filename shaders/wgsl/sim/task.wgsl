// The body that a thread works on once contacts are found, and where its contacts are.

import package::sim::read::rules;
import package::sim::scratch::{CONTACTS_SHIFT, PINCHED, Work};
import package::sim::types::{BUNDLE, WORKGROUP};

struct Task {
    slot: u32,
    first: u32,
    end: u32,
    /// Caught between a closing obstacle and another surface.
    is_pinched: bool,
}

fn pack_task(lane: u32, contacts: u32) -> u32 {
    return lane | (contacts << CONTACTS_SHIFT);
}

fn unpack_task(thread: u32, work: Work) -> Task {
    let slot = thread - thread % WORKGROUP + work.task % WORKGROUP;
    let end = work.first + (work.task >> CONTACTS_SHIFT) * BUNDLE;
    return Task(slot, work.first, end, (work.task & PINCHED) != 0u);
}

fn top_speed(task: Task) -> i32 {
    return select(rules.max_speed, rules.max_pinched_speed, task.is_pinched);
}

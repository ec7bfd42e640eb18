// The body that a thread works on once contacts are found, and where its contacts are.

import package::sim::scratch::{CONTACTS_SHIFT, Work};
import package::sim::types::{BUNDLE, WORKGROUP};

struct Task {
    slot: u32,
    first: u32,
    end: u32,
    top_speed: i32,
}

fn pack_task(lane: u32, contacts: u32) -> u32 {
    return lane | (contacts << CONTACTS_SHIFT);
}

fn unpack_task(thread: u32, work: Work) -> Task {
    let slot = thread - thread % WORKGROUP + work.task % WORKGROUP;
    let end = work.first + (work.task >> CONTACTS_SHIFT) * BUNDLE;
    return Task(slot, work.first, end, work.top_speed);
}

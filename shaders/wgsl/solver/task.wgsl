// The body that a thread works on once neighbours are found, and where its data are.

import package::world::read::params;
import package::world::scratch::{CONTACTS_SHIFT, Task};
import package::world::types::{BUNDLE, WORKGROUP};

/// Indices in the pool, `BUNDLE` apart.
struct Contacts {
    first: u32,
    end: u32,
}

fn slot_of(thread: u32, task: Task) -> u32 {
    return slot_in(thread, task.work);
}

fn slot_in(thread: u32, work: u32) -> u32 {
    return thread - thread % WORKGROUP + work % WORKGROUP;
}

fn contacts_of(task: Task) -> Contacts {
    return Contacts(task.first, task.first + (task.work >> CONTACTS_SHIFT) * BUNDLE);
}

/// Where a body's prediction for a substep lies. Before the first, the odd one is its velocity.
fn prediction_index(slot: u32, step: u32) -> u32 {
    return slot + (step & 1u) * params.capacity;
}

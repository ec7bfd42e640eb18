// A hash table that finds a body's slot from its id. It is cleared, and then filled in one pass.

import package::world::write::directory;

const NO_SLOT = ~0u;

/// The table is the head of each chain, and then for each slot its id and what follows it. A slot is
/// kept as one more than itself, so that 0 ends a chain.
fn chain_count() -> u32 {
    return arrayLength(&directory) / 3u;
}

fn enter_slot(id: u32, slot: u32) {
    let next = atomicExchange(&directory[id % chain_count()], slot + 1u);
    atomicStore(&directory[chain_count() + 2u * slot], id);
    atomicStore(&directory[chain_count() + 2u * slot + 1u], next);
}

fn slot_with_id(id: u32) -> u32 {
    var slot = atomicLoad(&directory[id % chain_count()]) - 1u;
    while slot != NO_SLOT && atomicLoad(&directory[chain_count() + 2u * slot]) != id {
        slot = atomicLoad(&directory[chain_count() + 2u * slot + 1u]) - 1u;
    }
    return slot;
}

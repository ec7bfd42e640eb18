// Whether the tick leaves a thread's workgroup out.

import package::world::read::idle_chunks;
import package::world::types::WORKGROUP;

fn is_idle(thread: u32) -> bool {
    let chunk = thread / WORKGROUP;
    return ((idle_chunks.bits[chunk / 128u][(chunk / 32u) % 4u] >> (chunk % 32u)) & 1u) != 0u;
}

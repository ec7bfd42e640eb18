// Sums a hash of each body and its memories. A sum is the same in any order of slots.

import package::sim::body::{is_alive, memory_range};
import package::sim::fixed::{stir, unpack_pair};
import package::sim::read::{bodies, memories, tick};
import package::sim::threads::thread_index;
import package::sim::types::{
    BUNDLE, KIND, LANDED, TANK_HITS, TANK_HITS_SHIFT, WAIT_SHIFT, WORKGROUP,
};
import package::sim::write::answers;

@compute @workgroup_size(WORKGROUP)
fn hash_bodies(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || !is_alive(bodies[slot]) {
        return;
    }
    let body = bodies[slot];
    let identity = vec2(stir(1u, body.id), stir(2u, body.id));
    var hash = absorb(identity, vec4(body.position, unpack_pair(body.remainder)));
    hash = absorb(hash, vec4(body.velocity, body.spin, 0));
    let landed = u32((body.tag & LANDED) != 0u);
    let hits = (body.tag & TANK_HITS) >> TANK_HITS_SHIFT;
    hash = absorb(hash, vec4i(vec4(body.tag & KIND, landed, hits, body.tag >> WAIT_SHIFT)));
    let range = memory_range(body.memory);
    for (var index = range.x; index < range.y; index += BUNDLE) {
        let memory = memories[index];
        let impulse = vec3(memory.normal, memory.tangent, memory.rolling);
        hash += absorb(identity, vec4(bitcast<i32>(memory.key), impulse));
    }
    atomicAdd(&answers[0], hash.x);
    atomicAdd(&answers[1], hash.y);
}

fn absorb(start: vec2u, values: vec4i) -> vec2u {
    let words = bitcast<vec4u>(values);
    var hash = start;
    for (var index = 0u; index < 4u; index++) {
        hash = vec2(stir(hash.x, words[index]), stir(hash.y + hash.x, words[index]));
    }
    return hash;
}

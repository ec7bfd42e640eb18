// Sums a hash of each body and its cached impulses, and of each link. A sum is the same in any order of slots.

import package::math::fixed::{mix_hash, unpack_pair};
import package::math::threads::thread_index;
import package::world::body::{cache_range, cache_word, is_alive};
import package::world::read::{bodies, impulse_cache, tick};
import package::world::types::{
    BUNDLE, DRIVEN, IN_USE, KIND, LANDED, TANK_HITS, TANK_HITS_SHIFT, WAIT_SHIFT, WORKGROUP,
};
import package::world::write::{answers, links};

@compute @workgroup_size(WORKGROUP)
fn hash_bodies(@builtin(global_invocation_id) id: vec3u) {
    let slot = thread_index(id);
    if slot >= tick.span || !is_alive(bodies[slot]) {
        return;
    }
    let body = bodies[slot];
    let identity = vec2(mix_hash(1u, body.id), mix_hash(2u, body.id));
    var hash = absorb(identity, vec4(body.position, unpack_pair(body.remainder)));
    hash = absorb(hash, vec4(body.velocity, body.spin, bitcast<i32>(body.rest)));
    let landed_and_driven = (body.tag & (LANDED | DRIVEN)) / LANDED;
    let hits = (body.tag & TANK_HITS) >> TANK_HITS_SHIFT;
    let wait = body.tag >> WAIT_SHIFT;
    hash = absorb(hash, vec4i(vec4(body.tag & KIND, landed_and_driven, hits, wait)));
    let range = cache_range(body.cache);
    for (var index = range.x; index < range.y; index += BUNDLE) {
        var entry = vec4i();
        for (var word = 0u; word < cache_word(1u, 0u); word++) {
            entry[word] = impulse_cache[cache_word(index, word)];
        }
        hash += absorb(identity, entry);
    }
    atomicAdd(&answers[0], hash.x);
    atomicAdd(&answers[1], hash.y);
}

@compute @workgroup_size(WORKGROUP)
fn hash_links(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_index(id);
    if index >= tick.link_span || (links[index].flags & IN_USE) == 0u {
        return;
    }
    let link = links[index];
    var hash = vec2(mix_hash(3u, link.id), mix_hash(4u, link.id));
    hash = absorb(hash, vec4(bitcast<vec2i>(link.bodies), link.anchor));
    hash = absorb(hash, vec4(i32(link.flags), link.length, link.impulse, link.strength));
    hash = absorb(hash, vec4(link.stiffness, link.damping, 0, 0));
    atomicAdd(&answers[0], hash.x);
    atomicAdd(&answers[1], hash.y);
}

fn absorb(start: vec2u, values: vec4i) -> vec2u {
    let words = bitcast<vec4u>(values);
    var hash = start;
    for (var index = 0u; index < 4u; index++) {
        hash = vec2(mix_hash(hash.x, words[index]), mix_hash(hash.y + hash.x, words[index]));
    }
    return hash;
}

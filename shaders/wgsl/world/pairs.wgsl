// Stores whole bodies two words at a time. NVIDIA's compiler joins neighbouring loads but not
// stores, and word by word `scatter` takes 1.6 times as long on an H100.

import package::world::scratch::SolverBody;
import package::world::types::Body;
import package::world::write::{body_pairs, solver_body_pairs};

// A stage sees a buffer in one way only, so one that stores bodies reaches these fields by their pairs.
const REST_AND_LEFT = 6u;
const TWIN_AND_REST = 5u;

fn store_body(slot: u32, body: Body) {
    body_pairs[slot] = array(
        bitcast<vec2u>(body.position),
        bitcast<vec2u>(body.velocity),
        vec2(bitcast<u32>(body.spin), body.id),
        vec2(body.tag, body.remainder),
        vec2(body.cache, body.moved),
        vec2(body.turning, bitcast<u32>(body.radius)),
        vec2(body.rest, body.left),
    );
}

fn store_solver_body(slot: u32, body: SolverBody) {
    solver_body_pairs[slot] = array(
        bitcast<vec2u>(body.position),
        vec2(body.id, body.tag),
        vec2(body.remainder, bitcast<u32>(body.radius)),
        vec2(body.cache, body.far_reach_and_angle),
        bitcast<vec2u>(vec2(body.load, body.impact)),
        vec2(body.twin, body.rest),
        vec2(body.travel[0], body.travel[1]),
    );
}

// What a body's links add up to, as the solver reads it.
//
// The solver has no binding to spare, so a `LinkSum` for each slot lies after the predictions, and
// is read as one of them.

import package::math::formats::{Fine2, Q15};
import package::world::read::tick;
import package::world::write::predictions;

fn link_count(slot: u32) -> u32 {
    if tick.link_span == 0u {
        return 0u;
    }
    return predictions[tick.first_link_sum + slot].proposal;
}

fn link_load(slot: u32) -> Q15 {
    return predictions[tick.first_link_sum + slot].motion.z;
}

/// What its links add to the body's velocity in a substep. The next one sums that afresh.
fn take_link_push(slot: u32) -> Fine2 {
    let push = predictions[tick.first_link_sum + slot].motion;
    predictions[tick.first_link_sum + slot].motion = vec3(0, 0, push.z);
    return push.xy;
}

// The force of the bodies on a side of the tank or an obstacle.
//
// It is the impulses that their contacts ended the last tick with, which sleepers have too, and the
// rebounds and swings within that tick, which `solver/loads.wgsl` sums.

import package::math::fixed::{
    compose, polar, rotate, rotate_back, signed_product,
};
import package::math::formats::{Normal, Position2};
import package::narrow_phase::shapes::from_axis;
import package::obstacles::path::{capsule_at, point_along};
import package::obstacles::surface::{SIDES, side_normal};
import package::world::body::{cache_range, cache_word, kind_of};
import package::world::read::{impulse_cache, obstacles, tick};
import package::world::types::{
    ANSWER_BLOWS, BUNDLE, Body, CACHED_KEY, CACHED_NORMAL, CACHED_TANGENT, FIRST_OBSTACLE_KEY,
    FIRST_SIDE_KEY, Question,
};
import package::world::write::{answers, report};

/// The question's `cells` are the first and last of the keys that it asks about.
fn is_asked(question: Question, key: u32) -> bool {
    return question.cells.x <= key && key <= question.cells.y;
}

fn add_cached_loads(question: Question, body: Body, obstacle_count: u32) {
    let range = cache_range(body.cache);
    for (var entry = range.x; entry < range.y; entry += BUNDLE) {
        let key = bitcast<u32>(impulse_cache[cache_word(entry, CACHED_KEY)]);
        if is_asked(question, key) {
            let impulse = vec2(impulse_cache[cache_word(entry, CACHED_NORMAL)], impulse_cache[cache_word(entry, CACHED_TANGENT)]);
            let push = -compose(impulse, normal_from(key, body.position, obstacle_count));
            add_wide_to(question.answer, signed_product(push.x, kind_of(body.tag).mass));
            add_wide_to(question.answer + 2u, signed_product(push.y, kind_of(body.tag).mass));
        }
    }
}

/// `surface` counts the sides, and then the obstacles.
fn add_blows(question: Question, surface: u32) {
    var key = FIRST_SIDE_KEY + surface;
    if surface >= SIDES {
        key = obstacles[surface - SIDES].key;
    }
    for (var word = 0u; word < 4u && is_asked(question, key); word += 2u) {
        let sum = vec2(atomicLoad(&report.blows[4u * surface + word]), atomicLoad(&report.blows[4u * surface + word + 1u]));
        add_wide_to(question.answer + ANSWER_BLOWS + word, sum);
    }
}

fn normal_from(key: u32, position: Position2, count: u32) -> Normal {
    if key < FIRST_OBSTACLE_KEY {
        return side_normal(key - FIRST_SIDE_KEY);
    }
    // Obstacles lie in the order of their keys.
    var index = 0u;
    for (var step = 1u << firstLeadingBit(count | 1u); step > 0u; step = step >> 1u) {
        index += select(0u, step, index + step < count && obstacles[index + step].key <= key);
    }
    if index >= count || obstacles[index].key != key {
        return Normal();
    }
    let capsule = capsule_at(obstacles[index], tick.number + 1u - obstacles[index].born);
    let local = rotate_back(position - point_along(capsule, capsule.length >> 1u), capsule.axis);
    return polar(rotate(from_axis(local, capsule.length >> 1u), capsule.axis)).normal;
}

fn add_wide_to(word: u32, value: vec2u) {
    let before = atomicAdd(&answers[word], value.x);
    atomicAdd(&answers[word + 1u], value.y + u32(before + value.x < before));
}

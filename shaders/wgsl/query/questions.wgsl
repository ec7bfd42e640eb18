// Answers questions about the bodies between ticks, with one thread for each body and obstacle.
//
// A question that picks one thing takes three passes: the best score, the lowest key with that
// score, and then that body's state. No tie depends on which thread came first.

import package::math::fixed::{
    dot_q15, length_of, mix_hash, polar, rotate, rotate_back, scale, shift_down, within,
};
import package::math::threads::thread_index;
import package::narrow_phase::shapes::from_axis;
import package::obstacles::path::{capsule_at, growth_at, point_along};
import package::obstacles::surface::SIDES;
import package::query::loads::{add_blows, add_cached_loads};
import package::world::body::{is_alive, kind_of, selects};
import package::world::events::{TIERS, tier_of};
import package::world::read::{bodies, obstacles, questions, tick};
import package::world::types::{
    ANSWER_BODY, ANSWER_KEY, ANSWER_SCORE, BODIES, BODY_AT, BODY_WITH_ID, Body, CAST, COUNT, DENSITY,
    FIRST_HIT, GHOST, KIND, LANDED, LANDED_ABOVE, LISTED_BODY_WORDS, LOAD, Obstacle, Question,
    WORKGROUP,
};
import package::world::write::answers;

const NO_SCORE = 0u;
const ALONG_X = vec2(1i << 30u, 0);
/// A fall is worked out in positions this many bits coarser, so that the whole tank fits.
const FALL_SHIFT = 2u;

@compute @workgroup_size(WORKGROUP)
fn score_answers(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    let obstacle_count = tick.obstacle_count;
    for (var index = 0u; index < tick.question_count; index++) {
        let question = questions[index];
        if question.topic == LOAD {
            add_cached_loads(question, body_in(thread), obstacle_count);
            if thread < SIDES + obstacle_count {
                add_blows(question, thread);
            }
        } else if question.topic >= LANDED_ABOVE {
            tally(question, body_in(thread));
        } else {
            let score = best_of(question, thread).x;
            if score != NO_SCORE {
                atomicMax(&answers[question.answer + ANSWER_SCORE], score);
            }
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn break_ties(@builtin(global_invocation_id) id: vec3u) {
    for (var index = 0u; index < tick.question_count; index++) {
        let question = questions[index];
        if question.topic < LANDED_ABOVE {
            let best = best_of(question, thread_index(id));
            let winning = atomicLoad(&answers[question.answer + ANSWER_SCORE]);
            if best.x != NO_SCORE && best.x == winning {
                atomicMax(&answers[question.answer + ANSWER_KEY], ~best.y);
            }
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn copy_winners(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    let body = body_in(thread);
    let is_obstacle = thread >= tick.span && thread - tick.span < tick.obstacle_count;
    for (var index = 0u; index < tick.question_count; index++) {
        let answer = questions[index].answer;
        if questions[index].topic >= LANDED_ABOVE || atomicLoad(&answers[answer + ANSWER_SCORE]) == NO_SCORE {
            continue;
        }
        let winner = ~atomicLoad(&answers[answer + ANSWER_KEY]);
        if is_alive(body) && body.id == winner {
            copy_body(answer + ANSWER_BODY, body);
        } else if is_obstacle && obstacles[thread - tick.span].key == winner {
            let obstacle = obstacles[thread - tick.span];
            let capsule = capsule_at(obstacle, tick.number + 1u - obstacle.born);
            copy_words(answer + ANSWER_BODY, vec4(capsule.start, point_along(capsule, capsule.length)));
        }
    }
}

fn copy_body(word: u32, body: Body) {
    copy_words(word, vec4(body.position, body.velocity));
    copy_words(word + 4u, vec4(body.spin, bitcast<vec3i>(vec3(body.tag, body.remainder, body.rest))));
}

fn copy_words(first: u32, values: vec4i) {
    for (var word = 0u; word < 4u; word++) {
        atomicStore(&answers[first + word], bitcast<u32>(values[word]));
    }
}

fn body_in(thread: u32) -> Body {
    if thread < tick.span {
        return bodies[thread];
    }
    return Body();
}

fn tally(question: Question, body: Body) {
    if !is_alive(body) || !selects(question.selection, body.position, body.tag) {
        return;
    }
    if question.topic == BODIES {
        let tier = min(tier_of(mix_hash(0u, body.id)), question.cells.x - 1u);
        let place = atomicAdd(&answers[question.answer + tier], 1u);
        if place < question.size {
            let word = question.answer + TIERS + (tier * question.size + place) * LISTED_BODY_WORDS;
            atomicStore(&answers[word], body.id);
            copy_body(word + 1u, body);
        }
        return;
    }
    if question.topic == DENSITY {
        let cell = vec2u(body.position - question.at) / question.size;
        if all(body.position >= question.at) && all(cell < question.cells) {
            atomicAdd(&answers[question.answer + cell.y * question.cells.x + cell.x], 1u);
        }
        return;
    }
    let is_above = body.position.y + kind_of(body.tag).radius > question.at.y;
    if question.topic == COUNT || ((body.tag & LANDED) != 0u && is_above) {
        atomicAdd(&answers[question.answer], 1u);
    }
}

/// The score and key of this thread's body or, past the bodies, of its obstacle.
fn best_of(question: Question, thread: u32) -> vec2u {
    if thread >= tick.span {
        if question.topic < FIRST_HIT || thread - tick.span >= tick.obstacle_count {
            return vec2(NO_SCORE);
        }
        let obstacle = obstacles[thread - tick.span];
        return vec2(fall_onto_obstacle(question, obstacle), obstacle.key);
    }
    let body = bodies[thread];
    let kind = kind_of(body.tag);
    let offset = question.at - body.position;
    let is_solid = (kind.traits & GHOST) == 0u && (body.tag & question.cells.x) == question.cells.x;
    var score = NO_SCORE;
    if !is_alive(body) {
        return vec2(NO_SCORE);
    } else if question.topic == BODY_WITH_ID {
        score = u32(body.id == question.size);
    } else if question.topic == BODY_AT {
        score = select(NO_SCORE, ~length_of(polar(offset)), within(offset, u32(kind.radius)));
    } else if question.topic == CAST {
        // What collides with no body is hit only if its kind is asked for.
        let is_wanted = (kind.traits & GHOST) == 0u || ((question.selection.wanted >> 16u) & KIND) != 0u;
        let reach = kind.radius + i32(question.size);
        let is_in_line = abs(offset_from(question, body.position).x) <= (reach >> FALL_SHIFT) + 1;
        if is_wanted && is_in_line && selects(question.selection, body.position, body.tag) {
            score = fall_onto(question, body.position, ALONG_X, 0, reach);
        }
    } else if is_solid && abs(offset.x) < kind.radius + i32(question.size) {
        score = fall_onto(question, body.position, ALONG_X, 0, kind.radius + i32(question.size));
    }
    return vec2(score, body.id);
}

fn fall_onto_obstacle(question: Question, obstacle: Obstacle) -> u32 {
    let age = tick.number + 1u - obstacle.born;
    let capsule = capsule_at(obstacle, age);
    let half_length = capsule.length >> 1u;
    let reach = scale(capsule.radius + i32(question.size), growth_at(obstacle, age));
    return fall_onto(question, point_along(capsule, half_length), capsule.axis, half_length, reach);
}

/// A cast is a fall, once all is turned so that it heads down.
fn turned_down(question: Question, vector: vec2i) -> vec2i {
    return rotate(vector, select(ALONG_X, bitcast<vec2i>(question.cells), question.topic == CAST));
}

fn offset_from(question: Question, centre: vec2i) -> vec2i {
    return turned_down(question, shift_down(question.at, FALL_SHIFT) - shift_down(centre, FALL_SHIFT));
}

/// How far the question's disc falls before it touches a capsule, inverted so that less is better.
fn fall_onto(question: Question, centre: vec2i, upright: vec2i, half_length: i32, reach: i32) -> u32 {
    let offset = offset_from(question, centre);
    let axis = turned_down(question, upright);
    let half = half_length >> FALL_SHIFT;
    let touching = u32(reach) >> FALL_SHIFT;
    let down = polar(rotate_back(-ALONG_X.yx, axis)).normal;
    // Bisect for the longest fall that is still clear and still closing.
    var fall = -1;
    for (var step = 1i << (30u - FALL_SHIFT); step > 0; step = step >> 1u) {
        let apart = from_axis(rotate_back(offset - vec2(0, fall + step), axis), half);
        if dot_q15(apart, down) < 0 && !within(apart, touching) {
            fall += step;
        }
    }
    let touches = within(from_axis(rotate_back(offset, axis), half), touching);
    let hits = within(from_axis(rotate_back(offset - vec2(0, fall + 1), axis), half), touching);
    return select(NO_SCORE, ~select(u32(fall + 1) << FALL_SHIFT, 0u, touches), touches || hits);
}

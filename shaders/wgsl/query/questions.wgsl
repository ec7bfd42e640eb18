// Answers questions about the bodies between ticks, with one thread for each body and obstacle.
//
// A question that picks one thing takes three passes: the best score, the lowest key with that
// score, and then that body's state. No tie depends on which thread came first.

import package::math::fixed::{dot_q15, length_of, polar, rotate_back, scale, shift_down, within};
import package::math::threads::thread_index;
import package::narrow_phase::shapes::from_axis;
import package::obstacles::path::{capsule_at, growth_at, point_along};
import package::world::body::{is_alive, kind_of, selects};
import package::world::read::{bodies, obstacles, questions, tick};
import package::world::types::{
    ANSWER_BODY, ANSWER_KEY, ANSWER_SCORE, BODY_AT, BODY_WITH_ID, Body, COUNT, DENSITY, FIRST_HIT,
    GHOST, LANDED, LANDED_ABOVE, Obstacle, Question, WORKGROUP,
};
import package::world::write::answers;

const NO_SCORE = 0u;
const ALONG_X = vec2(1i << 30u, 0);
/// A fall is worked out in positions this many bits coarser, so that the whole tank fits.
const FALL_SHIFT = 2u;

@compute @workgroup_size(WORKGROUP)
fn score_answers(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_index(id);
    for (var index = 0u; index < tick.question_count; index++) {
        let question = questions[index];
        if question.topic >= LANDED_ABOVE {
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
    let body = body_in(thread_index(id));
    for (var index = 0u; index < tick.question_count; index++) {
        let answer = questions[index].answer;
        let picks = questions[index].topic < LANDED_ABOVE;
        if picks && is_alive(body) && ~body.id == atomicLoad(&answers[answer + ANSWER_KEY]) {
            let motion = bitcast<vec4u>(vec4(body.position, body.velocity));
            for (var word = 0u; word < 4u; word++) {
                atomicStore(&answers[answer + ANSWER_BODY + word], motion[word]);
            }
            atomicStore(&answers[answer + ANSWER_BODY + 4u], bitcast<u32>(body.spin));
            atomicStore(&answers[answer + ANSWER_BODY + 5u], body.tag);
            atomicStore(&answers[answer + ANSWER_BODY + 6u], body.remainder);
            atomicStore(&answers[answer + ANSWER_BODY + 7u], body.rest);
        }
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
        if question.topic != FIRST_HIT || thread - tick.span >= tick.obstacle_count {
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
    } else if is_solid && abs(offset.x) < kind.radius + i32(question.size) {
        score = fall_onto(question, body.position, ALONG_X, 0, kind.radius + i32(question.size));
    }
    return vec2(score, body.id);
}

fn fall_onto_obstacle(question: Question, obstacle: Obstacle) -> u32 {
    let age = tick.number + 1u - obstacle.born;
    let capsule = capsule_at(obstacle, age);
    let half_length = capsule.length >> 1u;
    let reach = scale(obstacle.radius + i32(question.size), growth_at(obstacle, age));
    return fall_onto(question, point_along(capsule, half_length), capsule.axis, half_length, reach);
}

/// How far the question's disc falls before it touches a capsule, inverted so that less is better.
fn fall_onto(question: Question, centre: vec2i, axis: vec2i, half_length: i32, reach: i32) -> u32 {
    let offset = shift_down(question.at, FALL_SHIFT) - shift_down(centre, FALL_SHIFT);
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

//! What questions find.

use glam::DVec2;
use orbstorm_shaders::layout::{
    self, ANSWER_BLOWS, ANSWER_BODY, ANSWER_KEY, ANSWER_SCORE, LISTED_BODY_WORDS, MASS_BITS, TIERS,
};
use serde::{Deserialize, Serialize};

use super::host_state::HostState;
use crate::encode::{ObstacleTable, length, place};
use crate::tick::{Outcome, whole_tiers};
use crate::{BodyId, BodyState, ObstacleId, Question, QuestionId, Side, Target};

/// What a [`Question`] found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// The body, if there is one.
    Body(Option<BodyState>),
    /// Where the disc would stop.
    Hit(Hit),
    /// A number of bodies.
    Count(u32),
    /// Bodies in each cell, row by row from the lowest.
    Density(Vec<u32>),
    /// What a cast hit, if anything.
    Cast(Option<CastHit>),
    /// The bodies of a selection.
    Bodies {
        /// In the order of their ids.
        bodies: Vec<BodyState>,
        /// How many there are. If that is more than are listed, the list is a sample, the same on every GPU.
        count: u32,
    },
    /// A force, where mass is density × area.
    Load(DVec2),
}

/// The end of a fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The disc's centre when it first touches. That is where it started, if it touched already.
    pub at: DVec2,
    /// What it touches.
    pub target: Target,
}

/// The end of a cast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CastHit {
    /// The disc's centre, or the ray's tip, when it first touches.
    pub at: DVec2,
    /// How far that is from the start. It is 0 if it touched already.
    pub distance: f64,
    /// Out of the target, where they touch.
    pub normal: DVec2,
    /// What it touches.
    pub target: Target,
}

pub(super) fn decode(host_state: &HostState, outcome: &Outcome) -> Vec<(QuestionId, Answer)> {
    let (batch, obstacles) = (&outcome.job.questions, &outcome.job.obstacles);
    let answer = |((id, question), encoded): (&(QuestionId, Question), &layout::Question)| {
        let words = &outcome.answers[encoded.answer as usize..];
        let answer = match *question {
            Question::BodyAt(_) | Question::Body(_) => Answer::Body(picked_body(host_state, words)),
            Question::FirstHit { from, radius } | Question::Landing { from, radius } => {
                Answer::Hit(first_hit(obstacles, words, from, radius))
            }
            Question::Cast { from, to, radius, .. } => {
                Answer::Cast(cast(host_state, obstacles, words, [from, to], radius))
            }
            Question::Bodies(_) => listed_bodies(host_state, words, encoded.size),
            Question::Load(_) => Answer::Load(load(host_state, words)),
            Question::LandedAbove(_) | Question::Count(_) => Answer::Count(words[0]),
            Question::Density { columns, rows, .. } => {
                Answer::Density(words[..(columns * rows) as usize].to_vec())
            }
        };
        (*id, answer)
    };
    batch.asked.iter().zip(&batch.encoded).map(answer).collect()
}

/// The score and key of what a question picked, if anything.
fn picked(words: &[u32]) -> Option<(u32, u32)> {
    let score = words[ANSWER_SCORE as usize];
    (score != 0).then(|| (score, !words[ANSWER_KEY as usize]))
}

fn picked_body(host_state: &HostState, words: &[u32]) -> Option<BodyState> {
    copied_body(host_state, picked(words)?.1, &words[ANSWER_BODY as usize..])
}

fn copied_body(host_state: &HostState, id: u32, words: &[u32]) -> Option<BodyState> {
    let &[x, y, vx, vy, spin, tag, remainder, rest] = words.first_chunk()?;
    let [x, y, vx, vy, spin] = [x, y, vx, vy, spin].map(u32::cast_signed);
    let body = layout::Body {
        position: [x, y],
        velocity: [vx, vy],
        spin,
        id,
        tag,
        remainder,
        rest,
        ..Default::default()
    };
    Some(BodyState::decode(host_state, &body))
}

fn listed_bodies(host_state: &HostState, words: &[u32], in_a_tier: u32) -> Answer {
    let (counts, tiers) = words.split_at(TIERS as usize);
    let stride = LISTED_BODY_WORDS as usize;
    let tier = |tier: usize| {
        let start = (tier * in_a_tier as usize * stride).min(tiers.len());
        tiers[start..].chunks_exact(stride).take(counts[tier] as usize)
    };
    let listed = whole_tiers(std::array::from_fn(|tier| counts[tier]), in_a_tier).flat_map(tier);
    let mut bodies: Vec<_> =
        listed.filter_map(|words| copied_body(host_state, words[0], &words[1..])).collect();
    bodies.sort_unstable_by_key(|body| body.id);
    Answer::Bodies { bodies, count: counts.iter().sum() }
}

fn load(host_state: &HostState, words: &[u32]) -> DVec2 {
    let wide = |word: usize| {
        (u64::from(words[word + 1]) << 32 | u64::from(words[word])).cast_signed() as f64
    };
    let sum = |first: usize| DVec2::new(wide(first), wide(first + 2));
    // A rebound's impulse is spread over the tick.
    let in_a_substep =
        sum(0) + sum(ANSWER_BLOWS as usize) / f64::from(host_state.scene.solver.substeps);
    let mass = host_state.scene.heaviest_mass() / f64::from(1 << MASS_BITS);
    in_a_substep * mass * host_state.units.per_second_squared(1)
}

/// How far a fall or a cast went before it met a body or an obstacle, and which.
fn met(obstacles: &ObstacleTable, words: &[u32]) -> Option<(f64, Target)> {
    let (score, key) = picked(words)?;
    let obstacle = obstacles.by_key(key).map(|obstacle| Target::Obstacle(ObstacleId(obstacle.id)));
    Some((
        length((!score).min(i32::MAX as u32) as i32),
        obstacle.unwrap_or(Target::Body(BodyId(key))),
    ))
}

fn first_hit(obstacles: &ObstacleTable, words: &[u32], from: DVec2, radius: f64) -> Hit {
    let to_floor = (from.y - radius).max(0.0);
    let found = met(obstacles, words).filter(|&(fall, _)| fall <= to_floor);
    let (fall, target) = found.unwrap_or((to_floor, Target::Tank));
    Hit { at: from - DVec2::Y * fall, target }
}

fn cast(
    host_state: &HostState,
    obstacles: &ObstacleTable,
    words: &[u32],
    [from, to]: [DVec2; 2],
    radius: f64,
) -> Option<CastHit> {
    let heading = heading(from, to);
    let thing = met(obstacles, words).map(|(distance, target)| {
        let end = |word: usize| {
            place([0, 1].map(|axis| words[ANSWER_BODY as usize + word + axis].cast_signed()))
        };
        let axis =
            if matches!(target, Target::Obstacle(_)) { end(2) - end(0) } else { DVec2::ZERO };
        let offset = from + heading * distance - end(0);
        let along = offset.dot(axis) / axis.length_squared().max(f64::MIN_POSITIVE);
        (distance, (offset - axis * along.clamp(0.0, 1.0)).normalize_or(-heading), target)
    });
    let tank = &host_state.scene.tank;
    let room = [from.y, from.x, tank.width - from.x, tank.top() - from.y];
    let sides = Side::ALL.into_iter().zip(room).filter_map(|(side, room)| {
        let closing = -heading.dot(side.normal());
        (closing > 0.0)
            .then(|| ((room - radius).max(0.0) / closing, side.normal(), Target::Side(side)))
    });
    let (distance, normal, target) =
        thing.into_iter().chain(sides).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let at = from + heading * distance;
    (distance <= from.distance(to)).then_some(CastHit { at, distance, normal, target })
}

/// One of no length finds only what it touches already.
pub(super) fn heading(from: DVec2, to: DVec2) -> DVec2 {
    (to - from).normalize_or(DVec2::NEG_Y)
}

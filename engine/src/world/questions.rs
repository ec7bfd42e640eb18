//! Questions about a world, answered on the GPU without blocking.

use std::sync::Arc;

use glam::DVec2;
use orbstorm_shaders::layout::{self, ANSWER_BODY, ANSWER_KEY, ANSWER_SCORE, FIRST_OBSTACLE_KEY};
use serde::{Deserialize, Serialize};

use super::script::Script;
use crate::encode::{encode_filter, length, position, positions};
use crate::scene::{check_pair, check_range};
use crate::tick::{Outcome, Questions};
use crate::{BodyId, BodyState, Error, ObstacleId, Scene, Selection, World, limits};

/// Matches an answer to its question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct QuestionId(u64);

/// Something to find out. Where bodies tie, the lowest id wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Question {
    /// The body that covers a point; of several, the one whose centre is nearest. Gives
    /// [`Answer::Body`].
    BodyAt(DVec2),
    /// One body's state, with its hits on the tank. Gives [`Answer::Body`].
    Body(BodyId),
    /// The first thing that a disc would hit, falling straight down. Gives [`Answer::Hit`].
    FirstHit {
        /// The disc's centre.
        from: DVec2,
        /// The disc's radius.
        radius: f64,
    },
    /// As [`FirstHit`](Self::FirstHit), but passing through bodies that have not landed.
    Landing {
        /// The disc's centre.
        from: DVec2,
        /// The disc's radius.
        radius: f64,
    },
    /// How many bodies that have landed reach above this height. Gives [`Answer::Count`].
    LandedAbove(f64),
    /// How many bodies a selection chooses, such as those inside a ring. Gives [`Answer::Count`].
    Count(Selection),
    /// How many selected bodies have their centre in each cell of a grid. Gives
    /// [`Answer::Density`].
    Density {
        /// The bodies to count.
        selection: Selection,
        /// The grid's lower left corner.
        corner: DVec2,
        /// The side of a cell.
        cell: f64,
        /// Cells across.
        columns: u32,
        /// Cells up.
        rows: u32,
    },
}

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

/// Something that a body can touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// Another body.
    Body(BodyId),
    /// An obstacle.
    Obstacle(ObstacleId),
    /// The floor, a wall or the lid.
    Tank,
}

/// Questions. None of them changes the simulation or its hash.
impl World {
    /// Asks once, about the world as the ticks asked for so far leave it. No further tick is
    /// needed: the answer comes through [`next_answer`](Self::next_answer) after a poll.
    pub fn ask(&mut self, question: &Question) -> Result<QuestionId, Error> {
        let script = self.script_now();
        let mut questions = Questions::default();
        let id = script.new_question_id();
        add_question(&script.scene, &mut questions, id, question)?;
        let job = script.look(questions);
        self.runner.push(job);
        self.guarded(Self::submit)?;
        Ok(id)
    }

    /// The oldest unread answer to [`ask`](Self::ask).
    pub fn next_answer(&mut self) -> Option<(QuestionId, Answer)> {
        self.answers.pop_front()
    }

    /// Asks at the end of every tick from the next on. The answers come in the ticks' events.
    pub fn watch(&mut self, question: &Question) -> Result<QuestionId, Error> {
        let script = self.script_now();
        let id = script.new_question_id();
        script.watch(id, question)?;
        Ok(id)
    }

    /// Stops watching.
    pub fn unwatch(&mut self, id: QuestionId) {
        let script = self.script_now();
        let watches = std::mem::take(&mut script.watches);
        for (other, question) in watches.asked.iter().filter(|(other, _)| *other != id) {
            // It passed these same checks when it was first watched.
            let _ = script.watch(*other, question);
        }
    }
}

impl Script {
    fn new_question_id(&mut self) -> QuestionId {
        self.next_question = self.next_question.wrapping_add(1);
        QuestionId(self.next_question)
    }

    pub(crate) fn watch(&mut self, id: QuestionId, question: &Question) -> Result<(), Error> {
        if self.watches.asked.len() >= limits::WATCHES {
            let most = limits::WATCHES;
            return Err(Error::Limit(format!("at most {most} questions can be watched at once")));
        }
        add_question(&self.scene, Arc::make_mut(&mut self.watches), id, question)
    }
}

fn add_question(
    scene: &Scene,
    batch: &mut Questions,
    id: QuestionId,
    question: &Question,
) -> Result<(), Error> {
    let point = |name, at| check_pair(name, at, limits::COORDINATE).map(|()| positions(at));
    let mut encoded = layout::Question { answer: batch.words, ..Default::default() };
    let (topic, words) = match question {
        &Question::BodyAt(at) => {
            encoded.at = point("at", at)?;
            (layout::BODY_AT, layout::PICK_WORDS)
        }
        &Question::Body(BodyId(id)) => {
            encoded.size = id;
            (layout::BODY_WITH_ID, layout::PICK_WORDS)
        }
        &Question::FirstHit { from, radius } | &Question::Landing { from, radius } => {
            check_range("radius", radius, 0.0..=*limits::RADIUS.end())?;
            (encoded.at, encoded.size) = (point("from", from)?, position(radius) as u32);
            if matches!(question, Question::Landing { .. }) {
                encoded.cells[0] = layout::LANDED;
            }
            (layout::FIRST_HIT, layout::PICK_WORDS)
        }
        &Question::LandedAbove(height) => {
            check_range("height", height, limits::COORDINATE)?;
            encoded.at = [0, position(height)];
            (layout::LANDED_ABOVE, 1)
        }
        Question::Count(selection) => {
            encoded.selection = encode_filter(scene, selection)?;
            (layout::COUNT, 1)
        }
        &Question::Density { ref selection, corner, cell, columns, rows } => {
            check_range("cell", cell, limits::REACH)?;
            let cells = f64::from(columns) * f64::from(rows);
            check_range("columns × rows", cells, 1.0..=limits::DENSITY_CELLS.into())?;
            encoded.selection = encode_filter(scene, selection)?;
            (encoded.at, encoded.size) = (point("corner", corner)?, position(cell) as u32);
            encoded.cells = [columns, rows];
            (layout::DENSITY, columns * rows)
        }
    };
    batch.asked.push((id, question.clone()));
    batch.encoded.push(layout::Question { topic, ..encoded });
    batch.words += words;
    Ok(())
}

pub(super) fn decode(script: &Script, outcome: &Outcome) -> Vec<(QuestionId, Answer)> {
    let batch = &outcome.job.questions;
    let answer = |((id, question), encoded): (&(QuestionId, Question), &layout::Question)| {
        let words = &outcome.answers[encoded.answer as usize..];
        let answer = match *question {
            Question::BodyAt(_) | Question::Body(_) => Answer::Body(picked_body(script, words)),
            Question::FirstHit { from, radius } | Question::Landing { from, radius } => {
                Answer::Hit(first_hit(words, from, radius))
            }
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

fn picked_body(script: &Script, words: &[u32]) -> Option<BodyState> {
    let (_, id) = picked(words)?;
    let &[x, y, vx, vy, spin, tag, remainder, rest] =
        words[ANSWER_BODY as usize..].first_chunk()?;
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
    Some(BodyState::decode(script, &body))
}

fn first_hit(words: &[u32], from: DVec2, radius: f64) -> Hit {
    let to_floor = (from.y - radius).max(0.0);
    let found =
        picked(words).map(|(score, key)| (length((!score).min(i32::MAX as u32) as i32), key));
    let (fall, target) = match found {
        Some((fall, key)) if fall <= to_floor => match key.checked_sub(FIRST_OBSTACLE_KEY) {
            Some(id) => (fall, Target::Obstacle(ObstacleId(id))),
            None => (fall, Target::Body(BodyId(key))),
        },
        _ => (to_floor, Target::Tank),
    };
    Hit { at: from - DVec2::Y * fall, target }
}

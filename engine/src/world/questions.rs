//! Questions about a world, answered on the GPU without blocking.

use std::sync::Arc;

use glam::DVec2;
use orbstorm_shaders::layout::{
    self, FIRST_OBSTACLE_KEY, FIRST_SEGMENT_KEY, FIRST_SIDE_KEY, LISTED, TIERS,
};

use super::answers::heading;
use super::host_state::HostState;
use crate::encode::{Shape, axis, encode_filter, position, positions};
use crate::scene::{check_pair, check_range};
use crate::tick::Questions;
use crate::{Answer, BodyId, Error, Question, QuestionId, SceneError, Side, Target, World, limits};

/// Questions. None of them changes the simulation or its hash.
impl World {
    /// Asks once, about the world as the ticks asked for so far leave it. No further tick is
    /// needed: the answer comes through [`next_answer`](Self::next_answer) after a poll.
    pub fn ask(&mut self, question: &Question) -> Result<QuestionId, Error> {
        let id = self.script_now().new_question_id();
        // After a rewind, the count that came back says nothing of what is to come.
        let alive = self.tallies.stats.bodies as usize + self.runner.spawns_outstanding();
        let alive = if self.runner.is_rewinding() { usize::MAX } else { alive };
        let most =
            alive.min(self.host_state.next_body as usize).min(limits::BODIES as usize) as u32;
        let (host_state, mut questions) = (&mut self.host_state, Questions::default());
        host_state.add_question(&mut questions, id, question, Some(most))?;
        let job = host_state.look(questions);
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
        let host_state = self.script_now();
        let id = host_state.new_question_id();
        host_state.watch(id, question)?;
        Ok(id)
    }

    /// Stops watching.
    pub fn unwatch(&mut self, id: QuestionId) {
        let host_state = self.script_now();
        let watches = std::mem::take(&mut host_state.watches);
        host_state.watch_again(watches.asked.iter().filter(|(other, _)| *other != id));
    }
}

impl HostState {
    fn new_question_id(&mut self) -> QuestionId {
        self.next_question = self.next_question.wrapping_add(1);
        QuestionId(self.next_question)
    }

    /// One that names an obstacle which a rewind has unmade is dropped. No other can be refused.
    pub(super) fn watch_again<'a>(
        &mut self,
        asked: impl Iterator<Item = &'a (QuestionId, Question)>,
    ) {
        self.watches = Arc::default();
        for (id, question) in asked {
            let _ = self.watch(*id, question);
        }
    }

    pub(crate) fn watch(&mut self, id: QuestionId, question: &Question) -> Result<(), Error> {
        if self.watches.asked.len() >= limits::WATCHES {
            let most = limits::WATCHES;
            return Err(Error::Limit(format!("at most {most} questions can be watched at once")));
        }
        let mut watches = Questions::clone(&self.watches);
        self.add_question(&mut watches, id, question, None)?;
        self.watches = Arc::new(watches);
        Ok(())
    }

    /// The first and last keys of a surface. One that has gone has none.
    fn keys_of(&self, target: Target) -> Result<[u32; 2], SceneError> {
        let refuse = |problem: String| Err(SceneError::new(problem).under("target"));
        Ok(match target {
            Target::Body(_) => {
                return refuse("is a body, and only a side or an obstacle has a load".into());
            }
            Target::Tank => [Side::Floor, Side::Lid].map(|side| FIRST_SIDE_KEY + side as u32),
            Target::Side(side) => [FIRST_SIDE_KEY + side as u32; 2],
            Target::Obstacle(id) if id.0 >= self.obstacles().next_id => {
                return refuse(format!("names obstacle {}, which this world has never had", id.0));
            }
            Target::Obstacle(id) => match self.obstacles().items.get(&id.0) {
                Some(shape @ Shape::Chain(placed)) => [0, shape.capsules() as u32 - 1]
                    .map(|it| FIRST_SEGMENT_KEY + placed.first_segment + it),
                _ => [FIRST_OBSTACLE_KEY + id.0; 2],
            },
        })
    }

    /// `most_bodies` is as many as may be alive, for a question that is asked only once.
    fn add_question(
        &self,
        batch: &mut Questions,
        id: QuestionId,
        question: &Question,
        most_bodies: Option<u32>,
    ) -> Result<(), Error> {
        let scene = &self.scene;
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
            &Question::Cast { from, to, radius, ref selection } => {
                check_range("radius", radius, 0.0..=*limits::RADIUS.end())?;
                (encoded.at, encoded.size) = (point("from", from)?, position(radius) as u32);
                point("to", to)?;
                let heading = heading(from, to);
                encoded.cells = axis(DVec2::new(-heading.y, -heading.x)).map(i32::cast_unsigned);
                encoded.selection = encode_filter(scene, selection)?;
                (layout::CAST, layout::PICK_WORDS)
            }
            Question::Bodies(selection) => {
                encoded.selection = encode_filter(scene, selection)?;
                (encoded.size, encoded.cells[0]) =
                    most_bodies.map_or((LISTED, TIERS), |most| (most, 1));
                (
                    layout::BODIES,
                    TIERS + encoded.cells[0] * encoded.size * layout::LISTED_BODY_WORDS,
                )
            }
            &Question::Load(target) => {
                encoded.cells = self.keys_of(target)?;
                (layout::LOAD, layout::LOAD_WORDS)
            }
        };
        batch.asked.push((id, question.clone()));
        batch.encoded.push(layout::Question { topic, ..encoded });
        batch.words += words;
        Ok(())
    }
}

//! What the tools ask the world. Answers come a frame or two late, and nothing waits for them.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Answer, BodyId, ObstacleId, Question, QuestionId, Selection, Target, World};
use orbstorm_modes::kit::pending::{Answers, PendingQuestion};

/// The widest disc that the engine casts, in units.
const WIDEST_CAST: f64 = 512.0;

/// What lies at a point, or nearly does.
pub struct Pick {
    pub body: Option<BodyId>,
    pub obstacle: Option<ObstacleId>,
    asked: Vec<QuestionId>,
}

impl Pick {
    pub fn ask(world: &mut World, at: DVec2, slack: f64) -> Self {
        let radius = slack.min(WIDEST_CAST);
        let near = |selection| Question::Cast { from: at, to: at, radius, selection };
        // Bodies that lie on an obstacle would hide it, and there are none below the floor.
        let no_bodies = Selection::all().within(DVec2::splat(-1000.0), 1.0);
        let questions = [Question::BodyAt(at), near(Selection::all()), near(no_bodies)];
        // The engine refuses a point far outside the tank, where there is nothing either.
        let asked = questions.iter().filter_map(|it| world.ask(it).ok()).collect();
        Self { body: None, obstacle: None, asked }
    }

    pub fn is_answered(&self) -> bool {
        self.asked.is_empty()
    }

    pub fn receive(&mut self, answers: &Answers) {
        for (id, answer) in answers {
            let Some(index) = self.asked.iter().position(|asked| asked == id) else { continue };
            self.asked.remove(index);
            let target = match answer {
                Answer::Body(Some(body)) => Target::Body(body.id),
                Answer::Cast(Some(hit)) => hit.target,
                _ => continue,
            };
            match target {
                Target::Body(body) => self.body = self.body.or(Some(body)),
                Target::Obstacle(obstacle) => self.obstacle = Some(obstacle),
                _ => {}
            }
        }
    }
}

/// A question that is asked again as soon as it is answered. Unlike a watch, it works in a pause.
#[derive(Default)]
pub struct Gauge {
    pub answer: Option<Answer>,
    pending: PendingQuestion<()>,
}

impl Gauge {
    pub fn update(&mut self, world: &mut World, answers: &Answers, question: Option<Question>) {
        if let Some(((), answer)) = self.pending.hear(answers) {
            self.answer = Some(answer.clone());
        }
        if let Some(question) = question.filter(|_| self.pending.is_free()) {
            _ = self.pending.ask(world, &question, ());
        }
    }
}

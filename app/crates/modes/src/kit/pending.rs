//! Questions to the world, one at a time. They change no hash.

use orbstorm_engine::{Answer, Error, Question, QuestionId, World};

/// All that has come back in one frame.
pub type Answers = [(QuestionId, Answer)];

/// `About` is what the asker needs to remember of its question.
#[derive(Debug)]
pub struct PendingQuestion<About>(Option<(QuestionId, About)>);

impl<About> Default for PendingQuestion<About> {
    fn default() -> Self {
        Self(None)
    }
}

impl<About> PendingQuestion<About> {
    pub fn is_free(&self) -> bool {
        self.0.is_none()
    }

    pub fn ask(&mut self, world: &mut World, what: &Question, about: About) -> Result<(), Error> {
        self.0 = Some((world.ask(what)?, about));
        Ok(())
    }

    /// Its own answer, if that is among `answers`.
    pub fn hear<'a>(&mut self, answers: &'a Answers) -> Option<(About, &'a Answer)> {
        let asked = self.0.as_ref()?.0;
        let (_, answer) = answers.iter().find(|(id, _)| *id == asked)?;
        self.0.take().map(|(_, about)| (about, answer))
    }
}

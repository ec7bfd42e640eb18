//! One submission to the GPU, and what comes back from it.

use std::sync::Arc;

use orbstorm_shaders::layout;
use web_time::Instant;

use super::{Mapped, Stage, Workload};
use crate::encode::ObstacleTable;
use crate::{Profile, Question, QuestionId};

/// A tick, or else a look at the world between ticks. It holds all that is needed to run again.
#[derive(Debug)]
pub(crate) struct Job {
    /// The ticks that are done when it ends.
    pub(crate) tick: u64,
    /// None between ticks.
    pub(crate) commands: Option<Commands>,
    pub(crate) obstacles: Arc<ObstacleTable>,
    pub(crate) questions: Arc<Questions>,
    /// Only between ticks, and in place of questions.
    pub(crate) reading: Option<Reading>,
    /// Spawns asked for up to and including this job.
    pub(super) spawns_issued: u64,
    /// How many of those are not known to be in.
    pub(super) spawns_waiting: u32,
    /// No slot from here on holds a body.
    pub(super) span: u32,
    /// No cached impulse lies from here on in the pool. None if a tick in flight leaves that unknown.
    pub(super) cache_span: Option<u32>,
    /// What its commands cleared, if they have run and the rest of the tick has yet to.
    pub(super) cleared: Option<Vec<u32>>,
    pub(super) sleepers: Sleepers,
    /// What a tick dispatched.
    pub(super) stages: Vec<Stage>,
    pub(super) profile: Option<Profile>,
}

impl Job {
    pub(crate) fn new(
        tick: u64,
        commands: Option<Commands>,
        obstacles: Arc<ObstacleTable>,
        questions: Arc<Questions>,
    ) -> Self {
        Self {
            tick,
            commands,
            obstacles,
            questions,
            reading: None,
            spawns_issued: 0,
            spawns_waiting: 0,
            span: 0,
            cache_span: None,
            cleared: None,
            sleepers: Sleepers::Some,
            stages: Vec::new(),
            profile: None,
        }
    }

    /// The commands of a tick that has bodies to move.
    pub(super) fn work(&self) -> Option<&Commands> {
        self.commands.as_ref().filter(|_| self.sleepers != Sleepers::All)
    }

    /// Whether it is a tick after which bodies may fall asleep.
    pub(super) fn ends_window(&self) -> bool {
        self.commands.is_some() && self.tick.is_multiple_of(layout::SLEEP_WINDOW.into())
    }

    pub(super) fn has_commands(&self) -> bool {
        let is_repeated = self.cleared.is_some();
        self.commands.as_ref().is_some_and(|it| is_repeated || it.has_work(self.spawns_waiting))
    }

    /// Runs `work`, as a span of the host's time if this job is profiled.
    pub(super) fn timing<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let profiled = self.profile.as_mut().map(|profile| (profile, Instant::now()));
        let result = work();
        if let Some((profile, start)) = profiled {
            profile.spent(name, start);
        }
        result
    }
}

/// What the host knows of who sleeps through a tick. It only saves dispatches, and changes no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sleepers {
    None,
    /// Or it cannot tell.
    Some,
    All,
}

/// A part of the state for a job to bring back. Bodies and the cache come in a job each, since
/// together they could be larger than any one buffer may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// The two words of the sum over bodies.
    Hash,
    Bodies,
    ImpulseCache,
}

#[derive(Debug, Default)]
pub(crate) struct Commands {
    pub(crate) gravity: [i32; 2],
    pub(crate) has_gravity: bool,
    pub(crate) fields: Vec<layout::Field>,
    pub(crate) spawns: Vec<layout::Spawn>,
    /// Spawns that wait for room at their emitters, and so have no ids yet.
    pub(crate) backlog: u64,
    /// Sorted.
    pub(crate) removals: Vec<u32>,
    pub(crate) verbs: Vec<layout::Verb>,
}

impl Commands {
    pub(super) fn has_work(&self, spawns_waiting: u32) -> bool {
        spawns_waiting > 0 || !self.removals.is_empty() || !self.verbs.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Questions {
    pub(crate) asked: Vec<(QuestionId, Question)>,
    pub(crate) encoded: Vec<layout::Question>,
    /// In all the answers.
    pub(crate) words: u32,
}

impl Questions {
    pub(super) fn any_picks(&self) -> bool {
        self.encoded.iter().any(|question| question.topic < layout::LANDED_ABOVE)
    }
}

/// A job that ran to its end.
pub(crate) struct Outcome {
    pub(crate) job: Job,
    pub(crate) live: u32,
    pub(crate) waiting: u32,
    pub(crate) report: layout::Report,
    pub(crate) workload: Workload,
    pub(crate) merges: Vec<layout::Merge>,
    /// Or else the words of a hash.
    pub(crate) answers: Vec<u32>,
    /// The bodies or the cache, if it read either.
    pub(crate) bulk: Option<Mapped>,
}

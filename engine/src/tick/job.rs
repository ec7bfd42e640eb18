//! One submission to the GPU, and what comes back from it.

use std::sync::Arc;

use orbstorm_shaders::layout;
use web_time::Instant;

use super::{Listing, Stage, Transfer, Workload};
use crate::encode::ObstacleTable;
use crate::gpu::Mapped;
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
    /// Only between ticks.
    pub(crate) transfer: Option<Transfer>,
    /// No link lies from here on.
    pub(super) link_span: u32,
    /// Spawns asked for up to and including this job.
    pub(super) spawns_issued: u64,
    /// How many of those are not known to be in.
    pub(super) spawns_waiting: u32,
    /// No slot from here on holds a body.
    pub(super) span: u32,
    /// No cached impulse lies from here on in the pool. None if a tick in flight leaves that unknown.
    pub(super) cache_span: Option<u32>,
    /// What its commands cleared, and the zones that they crossed, if they have run and the rest of
    /// the tick has yet to.
    pub(super) commanded: Option<(Vec<u32>, Listing<layout::Crossing>)>,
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
            transfer: None,
            link_span: 0,
            commanded: None,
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
        let is_repeated = self.commanded.is_some();
        self.commands
            .as_ref()
            .is_some_and(|it| is_repeated || it.changes_links() || it.has_work(self.spawns_waiting))
    }

    pub(super) fn new_links(&self) -> u32 {
        self.commands.as_ref().map_or(0, |commands| commands.new_links.len() as u32)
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
    Links,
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
    pub(crate) edits: Vec<layout::Edit>,
    /// Each before the commands, and after them.
    pub(crate) zones: Vec<[layout::Area; 2]>,
    pub(crate) new_links: Vec<layout::Link>,
    /// Sorted.
    pub(crate) link_removals: Vec<u32>,
}

impl Commands {
    pub(super) fn has_work(&self, spawns_waiting: u32) -> bool {
        let orders = self.removals.len() + self.verbs.len() + self.edits.len();
        spawns_waiting > 0 || orders > 0 || self.changes_zones()
    }

    pub(super) fn changes_zones(&self) -> bool {
        self.zones.iter().any(|[before, after]| before != after)
    }

    pub(super) fn changes_links(&self) -> bool {
        !self.new_links.is_empty() || !self.link_removals.is_empty()
    }

    /// Leaves what comes after the tick could halt.
    pub(super) fn forget_those_done(&mut self) {
        (self.removals, self.verbs, self.edits) = Default::default();
        self.zones.iter_mut().for_each(|[before, after]| *before = *after);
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
    pub(crate) touches: Listing<layout::Touch>,
    pub(crate) crossings: Listing<layout::Crossing>,
    pub(crate) link_breaks: Listing<layout::LinkBreak>,
    pub(crate) links: u32,
    /// Or else the words of a hash.
    pub(crate) answers: Vec<u32>,
    /// The bodies, the cache or the links, if it read one of those.
    pub(crate) bulk: Option<Mapped>,
}

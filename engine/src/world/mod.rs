//! A running simulation: commands go in, and events come back.

mod answers;
mod checkpoint;
mod commands;
mod contacts;
pub(crate) mod edits;
mod events;
mod hash;
pub(crate) mod host_state;
pub(crate) mod later;
pub(crate) mod links;
pub(crate) mod obstacles;
mod profiling;
mod questions;
mod salvage;
pub(crate) mod snapshot;
pub(crate) mod state;
mod touches;
pub(crate) mod verbs;
mod waking;
pub(crate) mod zones;

use std::collections::VecDeque;

pub use answers::{Answer, CastHit, Hit};
pub use checkpoint::Checkpoint;
pub use commands::{EmitterId, ForceId};
pub use contacts::Contact;
pub use events::{Events, Impact, Merge};
pub use hash::StateHash;
pub use later::Later;
pub use links::{BrokenLink, LinkId};
pub(crate) use state::Tallies;
pub use state::{BodyState, Stats};
pub use touches::Touch;
pub use verbs::Kick;
pub use zones::{Crossing, ZoneCount, ZoneId, ZoneReport};

use crate::encode::{Tables, encode_link, with_ends};
use crate::tick::{Buffers, Contents, Name, Outcome, Runner, Submitter};
use crate::{Error, Gpu, QuestionId, Scene};
use host_state::HostState;
use later::Draft;
use snapshot::Encodings;

/// Bodies in a tank, simulated on the GPU at [`TICKS_PER_SECOND`](crate::TICKS_PER_SECOND).
///
/// Nothing here blocks but the `async` methods. [`step`](Self::step) asks for ticks, a command
/// takes effect in the next tick asked for, and [`poll`](Self::poll) collects what has come back.
/// So the result depends on the order of those calls alone, never on how fast the GPU is.
pub struct World {
    pub(crate) host_state: HostState,
    /// The host state as it was before each tick that has been planned and has not come back.
    undone: VecDeque<HostState>,
    pub(crate) runner: Runner,
    pub(crate) saved_revision: Option<u32>,
    /// Ticks asked for that the host state has yet to turn into jobs.
    owed: u64,
    pub(crate) ticks_done: u64,
    pub(crate) tallies: Tallies,
    pub(crate) events: VecDeque<Events>,
    pub(crate) answers: VecDeque<(QuestionId, Answer)>,
    /// Hashes and snapshots whose readings have yet to come back, oldest first.
    drafts: VecDeque<Draft>,
    /// The tallies of each checkpoint whose save or load has yet to come back, oldest first.
    transfers: VecDeque<checkpoint::SavedTallies>,
    pub(crate) encodings: Encodings,
    /// Once set, the world stands still.
    fault: Option<Error>,
}

impl World {
    /// Checks `scene`, lays its bodies and sends them to the GPU.
    pub fn new(gpu: &Gpu, scene: &Scene) -> Result<Self, Error> {
        Self::with_pool(gpu, scene, Buffers::usual_pool)
    }

    /// `pool` gives the ends of contacts to make room for at first, from the capacity.
    pub(crate) fn with_pool(gpu: &Gpu, scene: &Scene, pool: fn(u32) -> u32) -> Result<Self, Error> {
        scene.check()?;
        let mut host_state = HostState::new(scene, capacity_on(gpu, scene)?, scene.substeps());
        let births = scene.first_bodies()?;
        let bodies = births.iter().map(|birth| host_state.first_body(birth)).collect::<Vec<_>>();
        host_state.add_scenery(scene)?;
        let encode = |(id, link)| with_ends(encode_link(host_state.units, id, link), &bodies);
        let links = (0..).zip(&scene.links).map(encode).collect();
        host_state.next_link = scene.links.len() as u32;
        Self::start(gpu, host_state, pool, &Contents { bodies, links, ..Contents::default() })
    }

    pub(crate) fn start(
        gpu: &Gpu,
        host_state: HostState,
        pool: fn(u32) -> u32,
        contents: &Contents,
    ) -> Result<Self, Error> {
        let tables = Tables::new(&host_state.scene, host_state.capacity)?;
        let submitter = Submitter::new(gpu, &tables, pool(host_state.capacity), contents)?;
        let [bodies, links] =
            [contents.bodies.len(), contents.links.len()].map(|count| count as u32);
        let stats =
            Stats { bodies, awake: bodies - submitter.first_asleep, links, ..Stats::default() };
        let runner = Runner::new(submitter, host_state.scene.capacity.is_none());
        let mut world = Self {
            ticks_done: host_state.tick,
            tallies: Tallies { stats, zones: host_state.zone_tallies(&contents.bodies) },
            host_state,
            undone: VecDeque::new(),
            runner,
            saved_revision: None,
            owed: 0,
            events: VecDeque::new(),
            answers: VecDeque::new(),
            drafts: VecDeque::new(),
            transfers: VecDeque::new(),
            encodings: Encodings::default(),
            fault: None,
        };
        world.poll()?;
        Ok(world)
    }

    /// Asks for `ticks` more ticks, and submits as many as may be in flight at once. The rest
    /// follow in [`poll`](Self::poll) or [`finish`](Self::finish), which also report any fault.
    pub fn step(&mut self, ticks: u32) {
        self.owed += u64::from(ticks);
        let _ = self.guarded(Self::submit);
    }

    /// Collects the events that have come back, and submits ticks that were waiting.
    ///
    /// After an error the world stands still, and every later call gives the same error.
    /// [`salvage`](Self::salvage) gets back what it had reached.
    pub fn poll(&mut self) -> Result<(), Error> {
        self.guarded(|world| {
            world.runner.poll_device()?;
            while let Some(outcome) = world.runner.collect()? {
                world.record(outcome)?;
            }
            world.encodings.poll()?;
            world.submit()
        })
    }

    /// Waits until every tick asked for is done, every question is answered, and every [`Later`]
    /// has arrived.
    pub async fn finish(&mut self) -> Result<(), Error> {
        loop {
            self.poll()?;
            if self.runner.is_idle() {
                self.finish_profiles().await;
                return self.guarded(|world| world.encodings.finish());
            }
            let waited = self.runner.wait_for_oldest().await;
            self.guarded(|_| waited)?;
        }
    }

    /// The ticks asked for so far.
    pub fn tick(&self) -> u64 {
        self.host_state.tick + self.owed
    }

    /// The ticks whose events have come back.
    pub fn ticks_done(&self) -> u64 {
        self.ticks_done.min(self.tick())
    }

    /// The oldest unread tick's events. Every tick has one, and they queue until they are read.
    pub fn next_events(&mut self) -> Option<Events> {
        self.events.pop_front()
    }

    /// The settings and kinds that the world was made with. The scene's lists are empty, since
    /// what they held has entered the world, and its substeps are exact.
    pub fn scene(&self) -> &Scene {
        &self.host_state.scene
    }

    /// The name of a kind, from its number in events and bodies, or "" if there is no such kind.
    pub fn kind_name(&self, kind: u8) -> &str {
        self.scene().kinds.keys().nth(kind.into()).map_or("", String::as_str)
    }

    /// The number that a kind has in events and bodies: its place in the order of names.
    pub fn kind_number(&self, name: &str) -> Option<u8> {
        self.scene().kind_index(name).ok()
    }

    /// The solver's steps in a tick: those that the scene named, or else the engine's choice.
    pub fn substeps(&self) -> u32 {
        self.scene().solver.substeps
    }

    /// The device that it runs on.
    pub fn gpu(&self) -> &Gpu {
        &self.runner.submitter.gpu
    }

    pub(crate) fn body_buffer(&self) -> &wgpu::Buffer {
        self.runner.submitter.buffers.get(Name::Bodies)
    }

    /// The slots of the body buffer that may be in use.
    pub(crate) fn body_span(&self) -> u32 {
        self.runner.submitter.span
    }

    #[cfg(feature = "render")]
    pub(crate) fn pose_buffer(&self) -> &wgpu::Buffer {
        self.runner.submitter.buffers.get(Name::Poses)
    }

    #[cfg(feature = "render")]
    pub(crate) fn link_buffer(&self) -> &wgpu::Buffer {
        self.runner.submitter.buffers.get(Name::Links)
    }

    /// The places of the link buffer that may be in use.
    #[cfg(feature = "render")]
    pub(crate) fn link_span(&self) -> u32 {
        self.runner.submitter.link_span
    }

    /// The poses in the pose buffer. It lags behind `obstacles` until the next poll.
    #[cfg(feature = "render")]
    pub(crate) fn pose_count(&self) -> u32 {
        self.runner.submitter.obstacles.obstacles.len() as u32
    }

    /// The host state, caught up with every tick asked for, so that a command comes after them.
    pub(crate) fn script_now(&mut self) -> &mut HostState {
        while self.owed > 0 && self.fault.is_none() {
            let _ = self.guarded(Self::plan_tick);
        }
        &mut self.host_state
    }

    fn plan_tick(&mut self) -> Result<(), Error> {
        self.undone.push_back(self.host_state.clone());
        self.runner.push(self.host_state.next_tick()?);
        self.owed -= 1;
        Ok(())
    }

    fn submit(&mut self) -> Result<(), Error> {
        while self.owed > 0 && self.runner.has_room() {
            self.plan_tick()?;
        }
        // Obstacles that change in a paused world are posed for drawing without a tick.
        if self.runner.is_idle() && self.host_state.obstacles_have_changed {
            self.runner.push(self.host_state.look(Default::default()));
        }
        self.runner.submit_queued()
    }

    fn record(&mut self, outcome: Outcome) -> Result<(), Error> {
        if outcome.job.reading.is_some() {
            return self.add_to_draft(outcome);
        }
        self.finish_transfer(&outcome);
        let answers = answers::decode(&self.host_state, &outcome);
        if outcome.job.commands.is_none() {
            self.answers.extend(answers);
            return Ok(());
        }
        self.ticks_done = outcome.job.tick;
        self.undone.pop_front();
        self.tallies.stats.record(&outcome);
        let zones = zones::record(&mut self.tallies.zones, self.host_state.radii.len(), &outcome);
        self.events.push_back(Events {
            answers,
            zones,
            ..Events::decode(&self.host_state, &outcome)
        });
        Ok(())
    }

    fn guarded(
        &mut self,
        action: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.fault.is_none() {
            self.fault = action(self).err();
        }
        self.fault.clone().map_or(Ok(()), Err)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("tick", &self.tick()).field("stats", &self.stats()).finish()
    }
}

/// The scene's capacity, if the device can hold it.
pub(crate) fn capacity_on(gpu: &Gpu, scene: &Scene) -> Result<u32, Error> {
    gpu.check_limits()?;
    let (wanted, fits) = (scene.starting_room(), Buffers::most_bodies(gpu));
    if wanted > u64::from(fits) {
        return Err(Error::TooBig { wanted, fits, adapter: gpu.description() });
    }
    Ok(wanted as u32)
}

//! What a mode gives a [`Run`](crate::run::Run): its rules, and their adapter to the engine.

use orbstorm_engine::{Error, Events, Gpu, Scene, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Input, Outcome, Setup, Tally};

/// Collects what the rules say.
#[derive(Debug, PartialEq)]
pub struct Outbox<C, N> {
    pub commands: Vec<C>,
    pub notices: Vec<N>,
}

impl<C, N> Default for Outbox<C, N> {
    fn default() -> Self {
        Self { commands: Vec::new(), notices: Vec::new() }
    }
}

pub type OutboxOf<R> = Outbox<<R as Rules>::Command, <R as Rules>::Notice>;

/// A pure state machine, with no clock, GPU or I/O.
pub trait Rules: Sized + 'static {
    /// All that changes. Saves hold it as JSON, so a new field needs a default.
    type State: Serialize + DeserializeOwned;
    /// What the rules need to know of one tick of the world.
    type Report: Clone + Serialize + DeserializeOwned;
    /// What they want done to the world.
    type Command;
    /// What the player should see or hear of.
    type Notice;
    type Adapter: Adapter<Self>;

    /// Whether an input makes sense only after those before it. Under a new revision the rules may
    /// refuse one of a save's inputs, and then the rest are dropped too.
    const INPUTS_ARE_CHAINED: bool = false;

    fn new(setup: Setup) -> Self;
    fn resume(setup: Setup, state: Self::State) -> Self;
    fn save(&self) -> Self::State;

    /// The world of a keyframe. Rules that have changed since it was saved migrate it here, along
    /// with `host`, which holds their state as `game` and their adapter as `adapter`.
    fn restore(
        gpu: &Gpu,
        _setup: &Setup,
        snapshot: &[u8],
        _host: &mut serde_json::Value,
    ) -> Result<World, Error> {
        World::restore(gpu, snapshot)
    }

    /// The world at the start of a run.
    fn scene(&self) -> Scene;

    /// Acts on `input` before the next tick, and returns whether it was taken. One that is refused,
    /// as those of other modes are, must leave the state as it was.
    fn input(&mut self, input: Input, out: &mut OutboxOf<Self>) -> bool;
    /// Prepares the next tick, given the report of the twelfth before it. The first few have none.
    fn tick(&mut self, report: Option<&Self::Report>, out: &mut OutboxOf<Self>);
    /// Takes a report that was still in flight when the run ended.
    fn wind_up(&mut self, _report: &Self::Report, _out: &mut OutboxOf<Self>) {}

    fn tally(&self) -> Tally;
    fn outcome(&self) -> Outcome;

    /// How fast its time should run by the clock. Ticks are the same at any pace.
    fn pace(&self) -> f64 {
        1.0
    }

    /// The state's part in a checkpoint's hash.
    fn digest(&self) -> u64 {
        crc32fast::hash(serde_json::json!(self.save()).to_string().as_bytes()).into()
    }
}

/// Between the rules and the engine: commands one way, and reports the other. It is saved with the
/// rules, so skip any field that can be worked out again.
pub trait Adapter<R: Rules>: Default + Serialize + DeserializeOwned {
    fn apply(&mut self, world: &mut World, command: R::Command) -> Result<(), Error>;
    /// It may hold only what is the same on every GPU.
    fn report(events: &Events) -> R::Report;

    /// Goes on with whatever the rules will need, such as a level, without waiting for the GPU. It
    /// is called in each frame.
    fn work(&mut self, _rules: &R, _gpu: &Gpu) -> Result<(), Error> {
        Ok(())
    }

    /// The world that it is working in, which a run off screen waits for.
    fn workshop(&mut self) -> Option<&mut World> {
        None
    }

    /// Whether it has all that the next tick needs. Until then ticks wait, and frames go on.
    fn is_ready(&self, _rules: &R) -> bool {
        true
    }

    /// Hands over what the next tick needs, just before it. So how long the work took changes nothing.
    fn supply(&mut self, _rules: &mut R) {}
}

//! One run of a game: its rules, its world and its record, on screen or off.

mod any;
mod compatibility;

mod keyframe;
mod lockstep;
mod recorder;
mod replay;
mod rival;

#[cfg(test)]
mod tests;

use std::time::Duration;

use orbstorm_engine::{Error, Events, Gpu, Scene, StateHash, World};

use crate::rules::{Adapter, Input, Rules, Setup};
use crate::simulation::{Allowance, TickScheduler};
use recorder::Recorder;

pub use any::AnyRun;
pub use keyframe::{Keyframe, SavedRun};
pub use lockstep::Lockstep;
pub use replay::{Checkpoint, Mismatch, Replay};
pub use rival::Rival;

/// The rules see a tick's events exactly this many ticks later, however soon they arrive. If they
/// are later than that, the ticks wait.
pub const LAG: u64 = 12;

/// Something for the effects to show.
#[derive(Clone, Debug, PartialEq)]
#[allow(
    clippy::large_enum_variant,
    reason = "nearly all are those of ticks, so a box would save nothing"
)]
pub enum RunEvent<N> {
    /// A tick's events, as soon as they arrive.
    Events(Events),
    Notice(N),
}

/// What a run is made from.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    New(Setup),
    Save(&'a SavedRun),
    Replay(&'a Replay),
}

impl Origin<'_> {
    pub fn setup(self) -> Setup {
        match self {
            Self::New(setup) => setup,
            Self::Save(SavedRun { replay, .. }) | Self::Replay(replay) => replay.setup,
        }
    }
}

/// Where a run's inputs come from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Player,
    /// A save, as fast as may be, and from that tick on the player.
    Save {
        until: u64,
    },
    Replay {
        until: u64,
    },
}

pub struct Run<R: Rules> {
    lockstep: Lockstep<R>,
    source: Source,
    scheduler: TickScheduler,
    /// From an input. The next advance reports it.
    fault: Option<Error>,
}

impl<R: Rules> Run<R> {
    pub fn open(gpu: &Gpu, origin: Origin) -> Result<Self, Error> {
        match origin {
            Origin::New(setup) => Self::new(gpu, setup),
            Origin::Save(saved) => Self::resume(gpu, saved),
            Origin::Replay(replay) => Self::replaying(gpu, replay),
        }
    }

    pub fn new(gpu: &Gpu, setup: Setup) -> Result<Self, Error> {
        let game = R::new(setup);
        let scene = game.scene();
        Self::in_scene(gpu, setup, game, &scene)
    }

    /// Plays `replay` again, and compares its checkpoints.
    pub fn replaying(gpu: &Gpu, replay: &Replay) -> Result<Self, Error> {
        let mut run = Self::new(gpu, replay.setup)?;
        run.lockstep.recorder = Recorder::checking(replay);
        run.following(&replay.inputs, Source::Replay { until: replay.ticks })
    }

    /// Goes on from a save of any revision, once it has [caught up](Self::is_catching_up).
    pub fn resume(gpu: &Gpu, saved: &SavedRun) -> Result<Self, Error> {
        let SavedRun { replay, keyframe } = saved;
        let source = Source::Save { until: replay.ticks };
        let Some(keyframe) = keyframe else {
            return Self::new(gpu, replay.setup)?.following(&replay.inputs, source);
        };
        let mut lockstep = Lockstep::restore(gpu, keyframe, replay.clone())?;
        let since: Vec<_> = lockstep.script.drain(..).collect();
        Self::of(lockstep).following(&since, source)
    }

    /// Unless `game` and `scene` are those that `setup` gives, its replay will not verify.
    pub fn in_scene(gpu: &Gpu, setup: Setup, game: R, scene: &Scene) -> Result<Self, Error> {
        let recorder = Recorder::new(Replay::new(setup));
        Ok(Self::of(Lockstep::new(World::new(gpu, scene)?, game, recorder)))
    }

    fn of(lockstep: Lockstep<R>) -> Self {
        Self { lockstep, source: Source::Player, scheduler: TickScheduler::default(), fault: None }
    }

    fn following(mut self, inputs: &[(u64, Input)], source: Source) -> Result<Self, Error> {
        (self.lockstep.script, self.source) = (inputs.iter().copied().collect(), source);
        self.lockstep.script_ends_at_refusal = R::INPUTS_ARE_CHAINED && self.is_catching_up();
        self.lockstep.follow_script()?;
        Ok(self)
    }

    pub fn setup(&self) -> Setup {
        self.lockstep.recorder.record.setup
    }

    pub fn game(&self) -> &R {
        &self.lockstep.game
    }

    pub fn world(&self) -> &World {
        &self.lockstep.world
    }

    /// For questions and profiling. Whatever changes the run goes through [`give`](Self::give).
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.lockstep.world
    }

    /// For a test that submits ticks with no clock, or meddles with the rules.
    pub fn lockstep_mut(&mut self) -> &mut Lockstep<R> {
        &mut self.lockstep
    }

    /// Acts on `input` in the next tick, unless the rules refuse it or a record is being played.
    pub fn give(&mut self, input: Input) {
        if self.source == Source::Player && self.fault.is_none() {
            self.fault = self.lockstep.give(input).err();
        }
    }

    /// Takes in what the GPU has finished, and asks for the ticks that `elapsed` is worth, without
    /// waiting. Returns the simulated seconds by which the picture moves on.
    pub fn advance(&mut self, elapsed: Duration) -> Result<f32, Error> {
        self.lockstep.rules_time = Duration::ZERO;
        self.collect()?;
        if self.is_catching_up() {
            return self.lockstep.step(self.ticks_left()).map(|()| 0.0);
        }
        self.scheduler.sample(&mut self.lockstep.world);
        let Lockstep { world, recorder, .. } = &self.lockstep;
        let allowance = Allowance {
            in_flight: (world.tick() - world.ticks_done()) as u32,
            most: self.lockstep.room().min(self.ticks_left()),
            is_urgent: recorder.has_input_at(world.tick()) && !elapsed.is_zero(),
            is_paused: elapsed.is_zero()
                || self.ticks_left() == 0
                || self.is_waiting()
                || self.game().pace() < 1.0,
        };
        let elapsed = elapsed.mul_f64(self.game().pace());
        let mut stepped = Ok(());
        let step = |ticks: u32| stepped = self.lockstep.step(ticks.into());
        let seconds = self.scheduler.beat(elapsed, allowance, step);
        stepped.map(|()| seconds)
    }

    /// Runs `ticks` more ticks, or to the end, and waits for them.
    pub async fn play(&mut self, ticks: u64) -> Result<(), Error> {
        self.lockstep.rules_time = Duration::ZERO;
        let end = self.world().tick().saturating_add(ticks);
        loop {
            self.lockstep.finish().await?;
            self.collect()?;
            match (end - self.world().tick()).min(self.ticks_left()) {
                0 => return Ok(()),
                ticks => self.lockstep.step(ticks)?,
            }
        }
    }

    /// Ends the record of a run that is still going with a checkpoint, and waits for it.
    pub async fn seal(&mut self) -> Result<(), Error> {
        if !self.lockstep.recorder.has_input_at(self.world().tick()) && self.world().tick() > 0 {
            self.lockstep.checkpoint();
        }
        self.play(0).await
    }

    /// As in a checkpoint: of the rules, and of the world if the mode has physics. It may wait.
    pub async fn hash(&mut self) -> Result<StateHash, Error> {
        let has_physics = self.setup().mode.has_physics();
        let world = if has_physics { self.lockstep.world.hash().await?.0 } else { 0 };
        Ok(StateHash(world ^ self.game().digest()))
    }

    /// Whether the next tick waits for its adapter's work.
    pub fn is_waiting(&self) -> bool {
        !self.lockstep.adapter.is_ready(self.game())
    }

    pub fn next_event(&mut self) -> Option<RunEvent<R::Notice>> {
        self.lockstep.events.pop_front_if(|_| !matches!(self.source, Source::Save { .. }))
    }

    /// Whether it is still playing out what followed its save's keyframe.
    pub fn is_catching_up(&self) -> bool {
        matches!(self.source, Source::Save { .. })
    }

    /// How many ticks the replay that is being played has, if this is one.
    pub fn replay_length(&self) -> Option<u64> {
        match self.source {
            Source::Replay { until } => Some(until),
            _ => None,
        }
    }

    /// Whether the run, or its replay, has ended, and its last merges have been counted.
    pub fn is_over(&self) -> bool {
        !self.is_catching_up() && self.ticks_left() == 0 && self.lockstep.is_settled()
    }

    /// A replay's next input, and its tick.
    pub fn upcoming_input(&self) -> Option<(u64, Input)> {
        self.lockstep.script.front().copied()
    }

    /// The record so far.
    pub fn replay(&self) -> Replay {
        let mut replay = self.lockstep.recorder.record.clone();
        (replay.ticks, replay.outcome, replay.tally) =
            (self.world().tick(), self.game().outcome(), self.game().tally());
        if let Source::Save { until } = self.source {
            replay.ticks = replay.ticks.max(until);
            replay.inputs.extend(&self.lockstep.script);
        }
        replay
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        self.lockstep.recorder.mismatch
    }

    /// All that is needed to go on from this tick. It does not wait for the GPU.
    pub fn saved(&self) -> SavedRun {
        SavedRun { replay: self.replay(), keyframe: self.lockstep.keyframe.clone() }
    }

    /// Sends for a keyframe of this very tick, which a later advance brings.
    pub fn take_keyframe(&mut self) {
        self.lockstep.draft_keyframe();
    }

    pub fn awaits_keyframe(&self) -> bool {
        self.lockstep.awaits_keyframe()
    }

    /// Where between the last two ticks to draw, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.scheduler.blend()
    }

    /// The CPU's time in the rules, during the last advance.
    pub fn rules_time(&self) -> Duration {
        self.lockstep.rules_time
    }

    /// Simulated time over wall time, of late.
    pub fn speed(&self) -> f64 {
        self.scheduler.speed()
    }

    pub fn ticks_left(&self) -> u64 {
        match self.source {
            _ if self.lockstep.has_ended() => 0,
            Source::Player => u64::MAX,
            Source::Save { until } | Source::Replay { until } => {
                until.saturating_sub(self.world().tick())
            }
        }
    }

    fn collect(&mut self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)?;
        self.lockstep.collect()?;
        if self.ticks_left() == 0 && self.lockstep.is_settled() {
            self.lockstep.recorder.close();
            if self.is_catching_up() {
                self.source = Source::Player;
                self.lockstep.events.clear();
            }
        }
        Ok(())
    }
}

//! A run of whichever mode, for what saves, verifies or profiles it.

use std::pin::Pin;
use std::time::Duration;

use orbstorm_engine::{Error, StateHash, World};

use super::{Mismatch, Replay, Run, SavedRun};
use crate::rules::{Input, Rules, Setup};

type Waiting<'a, T> = Pin<Box<dyn Future<Output = Result<T, Error>> + 'a>>;

/// Each method is that of [`Run`].
pub trait AnyRun {
    fn setup(&self) -> Setup;
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;
    fn advance(&mut self, elapsed: Duration) -> Result<f32, Error>;
    fn play(&mut self, ticks: u64) -> Waiting<'_, ()>;
    fn seal(&mut self) -> Waiting<'_, ()>;
    fn hash(&mut self) -> Waiting<'_, StateHash>;
    fn give(&mut self, input: Input);
    fn is_catching_up(&self) -> bool;
    fn is_over(&self) -> bool;
    fn replay(&self) -> Replay;
    fn mismatch(&self) -> Option<Mismatch>;
    fn saved(&self) -> SavedRun;
    fn take_keyframe(&mut self);
    fn awaits_keyframe(&self) -> bool;
    fn rules_time(&self) -> Duration;
}

impl<R: Rules> AnyRun for Run<R> {
    fn setup(&self) -> Setup {
        self.setup()
    }

    fn world(&self) -> &World {
        self.world()
    }

    fn world_mut(&mut self) -> &mut World {
        self.world_mut()
    }

    fn advance(&mut self, elapsed: Duration) -> Result<f32, Error> {
        self.advance(elapsed)
    }

    fn play(&mut self, ticks: u64) -> Waiting<'_, ()> {
        Box::pin(self.play(ticks))
    }

    fn seal(&mut self) -> Waiting<'_, ()> {
        Box::pin(self.seal())
    }

    fn hash(&mut self) -> Waiting<'_, StateHash> {
        Box::pin(self.hash())
    }

    fn give(&mut self, input: Input) {
        self.give(input);
    }

    fn is_catching_up(&self) -> bool {
        self.is_catching_up()
    }

    fn is_over(&self) -> bool {
        self.is_over()
    }

    fn replay(&self) -> Replay {
        self.replay()
    }

    fn mismatch(&self) -> Option<Mismatch> {
        self.mismatch()
    }

    fn saved(&self) -> SavedRun {
        self.saved()
    }

    fn take_keyframe(&mut self) {
        self.take_keyframe();
    }

    fn awaits_keyframe(&self) -> bool {
        self.awaits_keyframe()
    }

    fn rules_time(&self) -> Duration {
        self.rules_time()
    }
}

//! The ways into a mode, for callers that do not know its types.

use std::marker::PhantomData;

use orbstorm_engine::{Error, Gpu};
use orbstorm_runs::rules::Setup;
use orbstorm_runs::run::{AnyRun, Origin, Run};
use pollster::block_on;

use super::{Bot, ModeHost, ModeView, OnScreen, Options, Policy};

pub trait ModeFactory: Sync {
    fn off_screen(&self, gpu: &Gpu, origin: Origin) -> Result<Box<dyn AnyRun>, Error>;

    fn on_screen(
        &self,
        gpu: &Gpu,
        origin: Origin,
        options: Options,
    ) -> Result<Box<dyn OnScreen>, Error>;

    fn with_bot(&self, gpu: &Gpu, setup: Setup, policy: Policy) -> Result<Box<dyn BotRun>, Error>;
}

/// A run that a bot plays off screen. It blocks, so it is for native entry points.
pub trait BotRun {
    fn run(&mut self) -> &mut dyn AnyRun;

    /// As [`Bot::play`].
    fn play(&mut self, ticks: u64) -> Result<(), Error>;

    fn mean_overlap(&mut self) -> Result<f64, Error>;

    /// As [`ModeHost::still`].
    fn still(self: Box<Self>) -> Box<dyn OnScreen>;
}

pub const fn factory<V: ModeView>() -> &'static dyn ModeFactory {
    &Factory::<V>(PhantomData)
}

struct Factory<V>(PhantomData<fn() -> V>);

impl<V: ModeView> ModeFactory for Factory<V> {
    fn off_screen(&self, gpu: &Gpu, origin: Origin) -> Result<Box<dyn AnyRun>, Error> {
        Ok(Box::new(Run::<V::Rules>::open(gpu, origin)?))
    }

    fn on_screen(
        &self,
        gpu: &Gpu,
        origin: Origin,
        options: Options,
    ) -> Result<Box<dyn OnScreen>, Error> {
        Ok(Box::new(ModeHost::<V>::new(Run::open(gpu, origin)?, options)))
    }

    fn with_bot(&self, gpu: &Gpu, setup: Setup, policy: Policy) -> Result<Box<dyn BotRun>, Error> {
        Ok(Box::new(Played::<V>(Run::new(gpu, setup)?, V::Bot::new(policy, setup.seed))))
    }
}

struct Played<V: ModeView>(Run<V::Rules>, V::Bot);

impl<V: ModeView> BotRun for Played<V> {
    fn run(&mut self) -> &mut dyn AnyRun {
        &mut self.0
    }

    fn play(&mut self, ticks: u64) -> Result<(), Error> {
        block_on(self.1.play(&mut self.0, ticks))
    }

    fn mean_overlap(&mut self) -> Result<f64, Error> {
        block_on(V::Bot::mean_overlap(&mut self.0))
    }

    fn still(self: Box<Self>) -> Box<dyn OnScreen> {
        Box::new(ModeHost::<V>::still(self.0))
    }
}

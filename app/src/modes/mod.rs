//! The modes, and the lab. `docs/modes.md` says what one is made of.

pub mod drift;
mod interface;
pub mod kit;
pub mod lab;
mod rings;
pub mod tank;

use std::marker::PhantomData;

use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Error, Gpu};

use crate::bot;
use crate::rules::Mode;
use crate::run::{AnyRun, Origin, Run};

pub use interface::{OnScreen, Options, Playable, Request};
pub use kit::governor::Governor;

fn doors(mode: Mode) -> &'static dyn Doors {
    match mode {
        Mode::Drift { .. } => &To::<drift::Play>(PhantomData),
        Mode::Classic { .. } | Mode::Endless { .. } | Mode::Storm { .. } | Mode::Odyssey { .. } => {
            &To::<tank::Play>(PhantomData)
        }
        Mode::Rings => &To::<kit::Cabinet<rings::RingsFace>>(PhantomData),
    }
}

pub fn off_screen(gpu: &Gpu, origin: Origin) -> Result<Box<dyn AnyRun>, Error> {
    doors(origin.setup().mode).off_screen(gpu, origin)
}

pub fn on_screen(gpu: &Gpu, origin: Origin, options: Options) -> Result<Box<dyn OnScreen>, Error> {
    doors(origin.setup().mode).on_screen(gpu, origin, options)
}

/// Does what `orbstorm bot` is asked. It blocks, so it is for native entry points.
pub fn by_bot(gpu: &Gpu, arguments: &bot::Arguments, window: Option<UVec2>) -> anyhow::Result<()> {
    doors(arguments.setup()?.mode).by_bot(gpu, arguments, window)
}

/// The ways into a mode, for callers that do not know its types.
trait Doors {
    fn off_screen(&self, gpu: &Gpu, origin: Origin) -> Result<Box<dyn AnyRun>, Error>;
    fn on_screen(
        &self,
        gpu: &Gpu,
        origin: Origin,
        options: Options,
    ) -> Result<Box<dyn OnScreen>, Error>;
    fn by_bot(
        &self,
        gpu: &Gpu,
        arguments: &bot::Arguments,
        window: Option<UVec2>,
    ) -> anyhow::Result<()>;
}

struct To<P>(PhantomData<P>);

impl<P: Playable> Doors for To<P> {
    fn off_screen(&self, gpu: &Gpu, origin: Origin) -> Result<Box<dyn AnyRun>, Error> {
        Ok(Box::new(Run::<P::Rules>::open(gpu, origin)?))
    }

    fn on_screen(
        &self,
        gpu: &Gpu,
        origin: Origin,
        options: Options,
    ) -> Result<Box<dyn OnScreen>, Error> {
        Ok(Box::new(P::of(Run::open(gpu, origin)?, options)))
    }

    fn by_bot(
        &self,
        gpu: &Gpu,
        arguments: &bot::Arguments,
        window: Option<UVec2>,
    ) -> anyhow::Result<()> {
        pollster::block_on(bot::play_out::<P>(gpu, arguments, window))
    }
}

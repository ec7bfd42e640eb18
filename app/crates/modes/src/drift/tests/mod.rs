//! Drift's rules by themselves, then flown by the engine, and then through the events of a window.

mod flights;
mod rules;
mod screen;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Mode, Outcome, Rules, Setup};
use orbstorm_runs::run::Run;
use orbstorm_testing::gpu;
use pollster::block_on;

use super::rules::*;

/// A flight, and the ticks in which the rules hear of its end.
const WHOLE_FLIGHT: u64 = FLIGHT_TICKS + 15;

fn setup(level: u32, seed: u64) -> Setup {
    Setup::new(Mode::Drift { level }, seed)
}

/// With its first level proved and begun.
fn begun(level: u32, seed: u64) -> Run<Voyage> {
    let mut run = Run::new(gpu(), setup(level, seed)).unwrap();
    block_on(run.play(1)).unwrap();
    run
}

fn level_of(run: &Run<Voyage>) -> Level {
    run.game().level.clone().unwrap()
}

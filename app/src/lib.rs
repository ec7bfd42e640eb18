//! The Orbstorm app. This library serves the desktop binary and the Android entry point.
//!
//! Data goes one way round: input → commands → `World` → events → effects.

mod audio;
mod cli;
mod feel;
mod haptics;
mod modes;
mod pad;
mod platform;
mod profiler;
mod rules;
mod simulation;
mod storage;
mod ui;

pub use cli::main;

/// What opens when nothing is asked for.
const FIRST_SCENE: &str = "rain";

/// Runs the app, as `orbstorm` with no arguments does, in an event loop that a platform has built.
pub fn start(event_loop: winit::event_loop::EventLoop<()>) -> anyhow::Result<()> {
    let source = modes::lab::Source::built_in(FIRST_SCENE);
    let scene = source.load()?;
    platform::run(event_loop, source, scene, None)
}

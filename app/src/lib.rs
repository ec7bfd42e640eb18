//! The Orbstorm app. This library serves the desktop binary and the Android entry point.
//!
//! Data goes one way round: input → rules → commands → `World` → events → rules → effects.

mod app;
mod audio;
mod bot;
mod choice;
mod cli;
mod develop;
mod feel;
mod haptics;
mod measure;
mod modes;
mod pad;
mod platform;
mod profiler;
mod rules;
mod run;
mod screens;
mod simulation;
mod sizing;
mod sky;
mod storage;
#[cfg(test)]
mod testing;
mod ui;
mod verify;

use orbstorm_engine::glam::UVec2;
use winit::event_loop::EventLoop;

use app::{App, Opening};
use platform::WindowSize;
use storage::Store;

pub use cli::main;

/// Upright, like the tank.
const GAME_WINDOW: WindowSize = WindowSize::About(UVec2::new(540, 900));

/// Runs the app, as `orbstorm` with no arguments does, in an event loop that a platform has built.
pub fn start(event_loop: EventLoop<()>) -> anyhow::Result<()> {
    open_game(event_loop, None, GAME_WINDOW, Opening::Menu)
}

fn open_game(
    event_loop: EventLoop<()>,
    adapter: Option<&str>,
    size: WindowSize,
    opening: Opening,
) -> anyhow::Result<()> {
    let game = |gpu: &_| App::new(gpu, Store::open(platform::folders()), opening);
    platform::run(event_loop, adapter, size, game)
}

//! The Orbstorm app. This library serves the desktop binary and the Android entry point.
//!
//! Data goes one way round: input → rules → commands → `World` → events → rules → effects.

// A browser has no command line, and so no use for what only that reaches.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod app;
mod audio;
mod bot;
mod choice;
mod cli;
mod develop;
mod device_test;
mod doctor;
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
use platform::{Launch, WindowSize};
use storage::Store;

pub use haptics::Haptic;
pub use platform::{Host, Insets, main};
pub use storage::Folders;

/// Upright, like the tank.
const GAME_WINDOW: WindowSize = WindowSize::About(UVec2::new(540, 900));

/// Runs the app, as `orbstorm` with no arguments does, in an event loop that a platform has built.
pub fn start(
    event_loop: EventLoop<()>,
    folders: Folders,
    host: impl Host + 'static,
) -> anyhow::Result<()> {
    platform::keep_log(&folders.data);
    let launch = Launch { adapter: None, size: GAME_WINDOW, host: Box::new(host) };
    open_game(event_loop, launch, Store::open(folders), Opening::Menu)
}

fn open_game(
    event_loop: EventLoop<()>,
    launch: Launch,
    store: Store,
    opening: Opening,
) -> anyhow::Result<()> {
    platform::run(event_loop, launch, Some(store.drivers()), App::starter(store, opening))
}

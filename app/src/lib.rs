//! The Orbstorm app: its menus, its lab and its command line. This library serves the desktop binary and
//! the Android entry point.
//!
//! Data goes one way round: input → rules → commands → `World` → events → rules → effects.

// A browser has no command line, and so no use for what only that reaches.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod app;
mod bot;
mod choice;
mod cli;
mod device_test;
mod doctor;
mod lab;
mod measure;
mod screens;
mod verify;
#[cfg(target_family = "wasm")]
mod web;

use orbstorm_engine::glam::UVec2;
use orbstorm_runs::storage::Store;
use orbstorm_shell::platform::{self, Launch, WindowSize};
use winit::event_loop::EventLoop;

use app::{App, Opening};

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
pub use orbstorm_runs::storage::Folders;
pub use orbstorm_shell::haptics::Haptic;
pub use orbstorm_shell::platform::{Host, Insets};
#[cfg(target_family = "wasm")]
pub use web::main;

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

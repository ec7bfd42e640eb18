//! The parts that every mode is built from. Nothing here imports any one mode.

mod bot;
pub mod clock;
mod context;
pub mod controls;
pub mod emblem;
mod factory;
pub mod feedback;
pub mod geometry;
pub mod governor;
mod host;
pub mod layout;
pub mod listing;
mod mode_view;
pub mod offscreen;
mod on_screen;
pub mod pen;
pub mod pending;
pub mod popups;
pub mod profile;
pub mod score;
pub mod screenshot;
pub mod tank;
pub mod transport;
pub mod view;

pub use bot::{Bot, Policy};
pub use context::Context;
pub use factory::{BotRun, ModeFactory, factory};
pub use feedback::Feedback;
pub use governor::Governor;
pub use host::ModeHost;
pub use mode_view::ModeView;
pub use on_screen::{LevelResult, OnScreen, Options, Request};

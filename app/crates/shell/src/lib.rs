//! What lies between a game and its player: the window, input, widgets, sound and the profiler's
//! view. It knows no rule of any game.

#![allow(missing_docs, reason = "only the game uses this crate, so a name may speak for itself")]

pub mod audio;
pub mod cue;
pub mod haptics;
pub mod pad;
pub mod page;
pub mod platform;
pub mod profiler;
pub mod task;
pub mod texture;
pub mod ui;

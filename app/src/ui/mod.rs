//! Text, buttons and gestures, on egui.

mod gestures;
mod painter;
pub mod theme;

pub use gestures::{Gesture, Gestures};
pub use painter::Painter;

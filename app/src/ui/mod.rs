//! Text, buttons and gestures, on egui.

mod gestures;
pub mod lettering;
mod painter;
pub mod theme;
pub mod widgets;

pub use gestures::{Gesture, Gestures, TAP_SLACK};
pub use painter::Painter;

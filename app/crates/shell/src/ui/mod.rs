//! Text, buttons and gestures, on egui.

pub mod dock;
mod gestures;
mod icon;
pub mod layout;
pub mod lettering;
pub mod menu;
mod orders;
pub mod outline;
mod painter;
pub mod shapes;
pub mod stars;
pub mod theme;
pub mod toast_room;
pub mod widgets;

pub use gestures::{Gesture, Gestures, TAP_SLACK};
pub use orders::{Order, is_typed};
pub use painter::Painter;

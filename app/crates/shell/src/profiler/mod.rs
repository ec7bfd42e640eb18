//! The engine's profile on screen, for the lab and for the game.

mod drawing;
mod floor;
mod graph;
mod history;

pub use drawing::{DrawTimer, Part};
pub use graph::{Row, show, table};
pub use history::{History, ms, quantile};

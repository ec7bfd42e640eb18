//! The engine's profile on screen, for the lab and for the game.

mod graph;
mod history;

pub use graph::{Row, show, table};
pub use history::{History, quantile};

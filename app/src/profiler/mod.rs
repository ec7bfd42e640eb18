//! The engine's profile on screen, for the lab and for the game.

mod graph;
mod history;

pub use graph::{show, table};
pub use history::{History, quantile};

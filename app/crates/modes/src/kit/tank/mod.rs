//! What merge games in a tank share: bodies that climb a ladder, a danger line, chains, weather and
//! moves. A game adds the way that the player acts on the pile.

mod adapter;
pub mod bot;
pub mod feedback;
pub mod rules;
#[cfg(test)]
pub mod testing;
pub mod view;

pub use adapter::{TankAdapter, merges_of, staged};

//! The Odyssey's sky: its real stars, the map that winds through them, and the story.

mod catalogue;
mod light;
mod map;
mod pictures;
mod story;
#[cfg(test)]
mod tests;

pub use catalogue::{Page, Sky};
pub use map::{Map, MapChoice, Voyage};
pub use story::Story;

//! The tests of Classic, Endless and the Odyssey.

mod ambience;
pub mod feedback;
mod rules;
mod view;

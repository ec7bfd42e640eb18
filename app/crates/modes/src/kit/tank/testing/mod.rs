//! What the tests of every tank game share.

pub mod player;
pub mod rules;
pub mod sitting;

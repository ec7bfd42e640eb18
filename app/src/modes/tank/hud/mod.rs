//! What the player is shown of the rules. Each part draws itself on a `Canvas`.

pub mod forecast;
pub mod ladder;
pub mod line;
pub mod meters;
pub mod popups;
pub mod score;

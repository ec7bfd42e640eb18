//! What the player is shown of the rules. Each part draws itself on a `Canvas`.

pub mod forecast;
pub mod goal;
mod goal_picture;
pub mod icons;
pub mod line;
pub mod marks;
pub mod meters;
pub mod moves;

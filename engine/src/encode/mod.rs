//! From the scene's units to the integers that the shaders read.
//!
//! Only IEEE arithmetic and `libm` are used, so every platform makes the same tables.

mod fields;
mod kinds;
mod obstacles;
mod units;

pub(crate) use fields::{Effect, encode_field, encode_filter};
pub(crate) use kinds::{Tables, with_capacity};
pub(crate) use obstacles::{ObstacleTable, Placed, encode_obstacle, surroundings};
pub(crate) use units::{Units, fine_place, length, place, position, positions};

//! From the scene's units to the integers that the shaders read.
//!
//! Only IEEE arithmetic and `libm` are used, so every platform makes the same tables.

mod fields;
mod kinds;
mod links;
mod nearby;
mod obstacles;
mod units;
mod zones;

pub(crate) use fields::{Effect, encode_field, encode_filter};
pub(crate) use kinds::{Features, Tables, with_capacity};
pub(crate) use links::{decode_link, encode_link, with_ends};
#[cfg(feature = "render")]
pub(crate) use obstacles::encode_obstacle;
pub(crate) use obstacles::{
    ObstacleTable, Outline, Placed, PlacedChain, Shape, Sweep, surroundings,
};
pub(crate) use units::{Units, axis, fine_place, length, place, position, positions};
pub(crate) use zones::{encode_zone, senses};

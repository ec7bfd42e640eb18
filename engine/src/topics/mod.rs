//! The public names, grouped for the reference.

pub mod bodies;
pub mod devices;
pub mod drawing;
pub mod forces;
pub mod links;
pub mod obstacles;
pub mod profiling;
pub mod questions;
pub mod saving;
pub mod scenes;
pub mod touches;
pub mod worlds;
pub mod zones;

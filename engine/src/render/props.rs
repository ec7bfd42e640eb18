//! Things that are drawn but not simulated.

use glam::DVec2;

use crate::{Force, Obstacle};

/// Something to draw that is not in the world. `opacity` runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prop {
    /// A body of any size, anywhere, in front of the world and its particles.
    Body {
        /// The place of its kind in the order of their names.
        kind: u8,
        /// Its centre.
        at: DVec2,
        /// In units.
        radius: f64,
        /// 1 looks like a body of the world.
        opacity: f32,
    },
    /// The ghost of an obstacle, where it would start.
    Obstacle {
        /// What is to come.
        obstacle: Obstacle,
        /// Of the ghost.
        opacity: f32,
    },
    /// A force that acts on nothing.
    Force {
        /// What is to come.
        force: Force,
        /// 1 looks like a force of the world.
        opacity: f32,
    },
}

//! Names for the bodies and surfaces of a world.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Names a body for life. Ids count from 0: listed bodies, then fills, then spawns in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(pub u32);

/// Names an obstacle or a chain. Ids count from 0, the scene's first, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObstacleId(pub u32);

/// Something that a body can touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// Another body.
    Body(BodyId),
    /// An obstacle or a chain.
    Obstacle(ObstacleId),
    /// The tank as a whole. [`Hit`](crate::Hit) gives it for the floor, and a load on it is that on all sides.
    Tank,
    /// One side of the tank.
    Side(Side),
}

/// A side of the tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// At y = 0.
    Floor,
    /// At x = 0.
    Left,
    /// At x = the width.
    Right,
    /// The lid, or else the unseen ceiling.
    Lid,
}

impl Side {
    /// All four, in this order.
    pub const ALL: [Self; 4] = [Self::Floor, Self::Left, Self::Right, Self::Lid];

    /// Into the tank.
    pub fn normal(self) -> DVec2 {
        [DVec2::Y, DVec2::X, DVec2::NEG_X, DVec2::NEG_Y][self as usize]
    }
}

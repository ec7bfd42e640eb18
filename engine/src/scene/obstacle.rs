//! The one collider, a capsule, and the eight ways in which it behaves.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use serde::Serialize;

/// A capsule that bodies strike. Its motion is a function of the ticks since it was added.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// What it is, and how it moves.
    #[serde(flatten)]
    pub r#type: ObstacleType,
    /// One end of its axis: a blade's pivot, and the post that a gate draws back to.
    pub from: DVec2,
    /// The other end. Equal ends make a disc.
    pub to: DVec2,
    /// Half its thickness.
    pub radius: f64,
    /// The share of its approach speed that a body keeps in a bounce.
    pub restitution: f64,
    /// Coulomb friction.
    pub friction: f64,
    /// Seconds over which it grows from nothing, easing aside what is in its way.
    pub grow_in: f64,
}

impl Obstacle {
    /// An obstacle of its type's default material.
    pub fn new(r#type: ObstacleType, from: DVec2, to: DVec2, radius: f64) -> Self {
        let (restitution, friction) = match r#type {
            ObstacleType::Rock => (0.25, 0.2),
            ObstacleType::Bumper { .. } => (0.85, 0.2),
            ObstacleType::Platform { .. } | ObstacleType::Belt { .. } => (0.1, 1.0),
            _ => (0.2, 0.2),
        };
        Self { r#type, from, to, radius, restitution, friction, grow_in: 0.0 }
    }

    /// Where its ends are `age` seconds after it was added, to within the GPU's rounding.
    pub fn ends_at(&self, age: f64) -> [DVec2; 2] {
        let (offset, angle) = self.r#type.displacement(age);
        let (sine, cosine) = libm::sincos(angle);
        let axis = dvec2(cosine, sine).rotate(self.to - self.from) * self.r#type.closure(age);
        [self.from + offset, self.from + offset + axis]
    }
}

/// What an obstacle is, and how it moves. Periods are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObstacleType {
    /// Stands still and damps.
    Rock,
    /// Stands still.
    Wall,
    /// Stands still and kicks.
    Bumper {
        /// Speed added along the normal on a hit.
        boost: f64,
    },
    /// A piston: offset = `travel` × (1 − cos(2πt / `period`)) / 2.
    Pole {
        /// The furthest offset.
        travel: DVec2,
        /// The time to go out and back.
        period: f64,
    },
    /// Slides as a pole does, and grips.
    Platform {
        /// The furthest offset.
        travel: DVec2,
        /// The time to go out and back.
        period: f64,
    },
    /// Turns steadily about `from`.
    Blade {
        /// In radians/s.
        spin: f64,
    },
    /// Swings about `from`: angle = `swing` × sin(2πt / `period`).
    #[serde(rename = "blade")]
    SwingingBlade {
        /// The furthest angle to either side.
        swing: f64,
        /// The time for one swing to and fro.
        period: f64,
    },
    /// Is closed, eases open, is open and eases closed, each for a quarter of its period.
    Gate {
        /// The time for all four.
        period: f64,
    },
    /// Stands still while its surface runs round it.
    Belt {
        /// The speed of the upper surface, from `from` towards `to`.
        speed: f64,
    },
}

impl ObstacleType {
    /// Whether it has no motion of its own.
    pub fn stands(self) -> bool {
        matches!(self, Self::Rock | Self::Wall | Self::Bumper { .. } | Self::Belt { .. })
    }

    /// How far it has slid, and by what angle it has turned, `age` seconds after it was added.
    pub fn displacement(self, age: f64) -> (DVec2, f64) {
        match self {
            Self::Pole { travel, period } | Self::Platform { travel, period } => {
                (travel * (1.0 - libm::cos(TAU * age / period)) / 2.0, 0.0)
            }
            Self::Blade { spin } => (DVec2::ZERO, spin * age),
            Self::SwingingBlade { swing, period } => {
                (DVec2::ZERO, swing * libm::sin(TAU * age / period))
            }
            _ => (DVec2::ZERO, 0.0),
        }
    }

    /// The share of its length that it has then, which is below 1 only for a gate.
    pub fn closure(self, age: f64) -> f64 {
        let Self::Gate { period } = self else { return 1.0 };
        let quarters = 4.0 * (age / period).fract();
        let [opened, closed] = [1.0, 3.0].map(|start| (quarters - start).clamp(0.0, 1.0));
        let smoothstep = |t: f64| t * t * (3.0 - 2.0 * t);
        1.0 - smoothstep(opened) + smoothstep(closed)
    }
}

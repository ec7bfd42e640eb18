//! The law that makes one level serve every size.
//!
//! A level is drawn in its own units, in which the usual tank is 100 wide, and masses are
//! percentages of the pile. With k = √(bodies / 2,000), lengths grow by k, and times and speeds by
//! √k. Gravity stays the same, so mass goes to the same places at every size.

use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::{Size, seconds, ticks};

/// In the world's units/s².
pub const GRAVITY: f64 = 1200.0;
/// The size at which k is 1, and the world's units in a level's unit there.
const LEAST_BODIES: f64 = 2000.0;
const LEAST_LENGTH: f64 = 17.0;
/// The engine's limit on a kick and on a body's speed, in its units/s.
const MOST_SPEED: f64 = 12_000.0;
/// The shares of Motes and of Comets in a fresh pile.
pub const FRESH_MIX: [f64; 2] = [0.65, 0.35];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The world's units in one of the level's.
    pub length: f64,
    /// Real seconds in one of the level's.
    pub slowness: f64,
    /// The Motes that weigh as much as 1% of the pile.
    pub motes: f64,
    /// Fusions here for each at the least size. A smaller share of a finer pile fuses.
    pub crowd: f64,
}

impl Scale {
    pub fn of(size: Size) -> Self {
        let bodies = f64::from(size.bodies());
        let k = (bodies / LEAST_BODIES).sqrt();
        Self {
            length: LEAST_LENGTH * k,
            slowness: k.sqrt(),
            motes: bodies * (FRESH_MIX[0] + 2.0 * FRESH_MIX[1]) / 100.0,
            crowd: k * k / k.sqrt().sqrt(),
        }
    }

    pub fn to_world(self, at: DVec2) -> DVec2 {
        at * self.length
    }

    pub fn to_level(self, at: DVec2) -> DVec2 {
        at / self.length
    }

    pub fn speed(self, speed: f64) -> f64 {
        (speed * self.length / self.slowness).clamp(-MOST_SPEED, MOST_SPEED)
    }

    pub fn ticks(self, seconds: f64) -> u64 {
        ticks(seconds * self.slowness)
    }

    /// The level's seconds in so many ticks.
    pub fn seconds(self, ticks: u64) -> f64 {
        seconds(ticks) / self.slowness
    }

    pub fn percent(self, motes: u32) -> f64 {
        f64::from(motes) / self.motes
    }
}

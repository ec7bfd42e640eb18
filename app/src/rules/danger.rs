//! The grace time of a pile that stands above the line.

use serde::{Deserialize, Serialize};

use super::ticks;

/// A merge throws nothing faster than 1,500 units/s, and such a body is down again in 2 s.
const GRACE_TICKS: u64 = ticks(3.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Danger {
    /// Ticks of grace used.
    used: f64,
}

impl Danger {
    /// Lets a tick pass. `gravity` is a share of the usual: a thrown body falls back as much more
    /// slowly, so the grace runs out as much more slowly too.
    pub fn tick(&mut self, is_above: bool, gravity: f64) {
        self.used = if is_above { self.used + gravity.min(1.0) } else { 0.0 };
    }

    pub fn is_fatal(self) -> bool {
        self.used >= GRACE_TICKS as f64
    }

    /// From 0 to 1.
    pub fn share(self) -> f32 {
        (self.used / GRACE_TICKS as f64).min(1.0) as f32
    }
}

//! The grace time of a pile that stands above the line.

use orbstorm_runs::rules::ticks;
use serde::{Deserialize, Serialize};

/// A merge throws nothing faster than 1,500 units/s, and such a body is down again in 2 s.
const GRACE_TICKS: u64 = ticks(3.0);
/// A merge in the last of the grace is given this long to play out: the pile may yet fall, and
/// what it threw up must.
const REPRIEVE_TICKS: u64 = ticks(1.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Danger {
    /// Ticks of grace used.
    used: f64,
    /// Ticks for which a move has the pile in the air.
    excused: u64,
}

impl Danger {
    /// Lets a tick pass. `gravity` is a share of the usual: a thrown body falls back as much more
    /// slowly, so the grace runs out as much more slowly too.
    pub fn tick(&mut self, is_above: bool, gravity: f64) {
        let rate = if self.excused > 0 { 0.0 } else { gravity.min(1.0) };
        self.excused = self.excused.saturating_sub(1);
        self.used = if is_above { self.used + rate } else { 0.0 };
    }

    /// Stops the grace from running for a while.
    pub fn excuse(&mut self, ticks: u64) {
        self.excused = self.excused.max(ticks);
    }

    pub fn reprieve(&mut self) {
        self.used = self.used.min((GRACE_TICKS - REPRIEVE_TICKS) as f64);
    }

    pub fn is_fatal(self) -> bool {
        self.used >= GRACE_TICKS as f64
    }

    /// The ticks until it is fatal, if `gravity` `lasts` so many more, and is `later` from then on.
    pub fn ticks_left(self, gravity: f64, lasts: u64, later: f64) -> u64 {
        let (grace, rate) = (GRACE_TICKS as f64 - self.used, gravity.min(1.0));
        let first = (grace / rate).min(lasts.saturating_sub(self.excused) as f64);
        self.excused + (first + (grace - first * rate).max(0.0) / later.min(1.0)).ceil() as u64
    }

    /// From 0 to 1.
    pub fn share(self) -> f32 {
        (self.used / GRACE_TICKS as f64).min(1.0) as f32
    }
}

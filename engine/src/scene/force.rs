//! Forces besides gravity.

use glam::DVec2;
use serde::Serialize;

/// An acceleration, the same for any mass, worked out afresh in each substep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Force {
    /// The same everywhere.
    Wind {
        /// In units/s².
        acceleration: DVec2,
    },
    /// `strength` / distance², towards `at`.
    Well {
        /// The centre.
        at: DVec2,
        /// In units³/s². A negative strength repels.
        strength: f64,
        /// There is no pull nearer than this.
        min_distance: f64,
    },
    /// (`pull` inward + `swirl` anticlockwise) × (1 − distance / `radius`).
    Vortex {
        /// The centre.
        at: DVec2,
        /// There is no effect beyond this.
        radius: f64,
        /// In units/s².
        pull: f64,
        /// In units/s².
        swirl: f64,
    },
    /// A vortex without swirl on one family, less `drag` × velocity. Inside the radius that
    /// family is weightless, and passes through the others.
    Tractor {
        /// The centre.
        at: DVec2,
        /// There is no effect beyond this.
        radius: f64,
        /// In units/s².
        pull: f64,
        /// The rate at which velocity decays, a second.
        drag: f64,
        /// The family that it acts on.
        family: u8,
    },
}

//! Keeps steering from filling a replay.

use orbstorm_engine::glam::{DVec2, IVec2};
use orbstorm_runs::rules::Input;

/// The least seconds between two places that the rules are told of. A replay keeps every one.
const BETWEEN_STEERS: f32 = 0.05;

/// Tells the rules of a place that keeps changing, but not too often.
#[derive(Debug, Default)]
pub struct Throttle {
    told: Option<IVec2>,
    /// In seconds.
    wait: f32,
}

impl Throttle {
    /// Call it in each frame, with the seconds since the last.
    pub fn steer(&mut self, to: DVec2, seconds: f32) -> Option<Input> {
        let to = to.round().as_ivec2();
        self.wait -= seconds;
        (self.wait <= 0.0 && self.told != Some(to)).then(|| {
            (self.told, self.wait) = (Some(to), BETWEEN_STEERS);
            Input::Steer { x: to.x, y: to.y }
        })
    }
}

//! A push, and what it costs.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::Input;
use serde::{Deserialize, Serialize};

/// In units. A shorter drag is a slip of the hand, and a longer one pushes no harder.
pub const SHORTEST_DRAG: f64 = 24.0;
pub const LONGEST_DRAG: f64 = 240.0;
/// In units/s for each unit.
pub const SPEED_A_DRAG: f64 = 2.0;
/// In energy: what any push costs, and the units of drag that cost one more.
const IGNITION: u32 = 4;
const DRAG_AN_ENERGY: f64 = 15.0;
/// Of the shortest drag. With less than this, the probe cannot move again.
pub const LEAST_COST: u32 = 6;
/// Of the longest.
pub const MOST_COST: u32 = 20;
pub const WALL_COST: u32 = 25;

/// A drag from the probe, in whole units so that a replay holds it exactly. The probe goes that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Push {
    pub x: i32,
    pub y: i32,
}

impl Push {
    /// The nearest to `drag`, shortened to what `energy` pays for.
    pub fn of(drag: DVec2, energy: u32) -> Self {
        let most = (f64::from(energy.saturating_sub(IGNITION)) * DRAG_AN_ENERGY).min(LONGEST_DRAG);
        let whole = |drag: DVec2| Self { x: drag.x as i32, y: drag.y as i32 };
        let nearest = whole(drag.map(libm::round));
        if nearest.length() <= most { nearest } else { whole(drag.clamp_length_max(most)) }
    }

    pub fn input(self) -> Input {
        Input::Push { x: self.x, y: self.y }
    }

    pub fn drag(self) -> DVec2 {
        dvec2(self.x.into(), self.y.into())
    }

    pub fn length(self) -> f64 {
        libm::sqrt(self.drag().length_squared())
    }

    /// Whether it is long enough to mean something.
    pub fn counts(self) -> bool {
        self.length() >= SHORTEST_DRAG
    }

    pub fn cost(self) -> u32 {
        IGNITION + libm::ceil(self.length().min(LONGEST_DRAG) / DRAG_AN_ENERGY) as u32
    }

    /// In units/s.
    pub fn velocity(self) -> DVec2 {
        self.drag() * SPEED_A_DRAG * (LONGEST_DRAG / self.length()).min(1.0)
    }
}

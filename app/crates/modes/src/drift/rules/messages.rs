//! What goes into Drift's rules, and what comes out.

use orbstorm_engine::glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Push, Well};

pub type Outbox = orbstorm_runs::rules::Outbox<Command, Notice>;

/// The probe at the end of one tick of a flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub at: DVec2,
    pub hit_a_wall: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Puts these in place of the last level's.
    Lay(Vec<Well>),
    Launch {
        from: DVec2,
        push: Push,
    },
    Brake,
    /// Takes the probe out of the world, so that no well moves it between flights.
    Catch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Began { level: u32, at: DVec2 },
    Pushed { at: DVec2, push: Push },
    HitAWall { at: DVec2, cost: u32 },
    Passed { at: DVec2, points: u64, chain: u32 },
    Anchored { at: DVec2 },
    Cleared { at: DVec2 },
    Stranded { at: DVec2 },
}

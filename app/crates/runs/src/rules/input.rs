//! What a player does, as a replay holds it.

use serde::{Deserialize, Serialize};

/// What a player does, in any mode. It is in whole numbers, so that a replay holds it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// Lets go of the held body, `x` units from the left wall.
    Drop {
        x: i32,
    },
    /// Sends Storm's star here. For a hand with a fuse, says where it is.
    Steer {
        x: i32,
        y: i32,
    },
    /// Stops the star.
    Release,
    /// Sets the star off.
    Detonate,
    /// Only replays of release 0.1.0 have it, and no rules take it.
    Tune {
        family: u8,
    },
    /// Starts to place an aimed move, which slows time.
    Aim {
        what: Move,
    },
    Cancel,
    /// Only an aimed move minds its place, and only Resonance its kind.
    Cast {
        what: Move,
        x: i32,
        y: i32,
        kind: u8,
    },
    /// Pushes Drift's probe, by a drag of so many units.
    Push {
        x: i32,
        y: i32,
    },
    /// Leaves a level of Drift that is cleared, for the next.
    Onward,
    /// In Rings, lets the held piece fall into a sector.
    Place {
        sector: u8,
    },
    /// In Rings, by one cell.
    Turn {
        ring: u8,
        clockwise: bool,
    },
}

impl Input {
    /// Whether it comes too often, and matters too little, to be saved at once.
    pub fn can_wait(self) -> bool {
        use Input::*;
        matches!(self, Steer { .. } | Release | Tune { .. } | Aim { .. } | Cancel)
    }
}

/// What energy can be spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    #[serde(rename = "nova")]
    Whirl,
    Flare,
    Tide,
    Resonance,
    BlackHole,
}

impl Move {
    pub const COUNT: usize = 5;

    /// In the order in which they unlock.
    pub const ALL: [Self; Self::COUNT] =
        [Self::Whirl, Self::Flare, Self::Tide, Self::Resonance, Self::BlackHole];
}

//! What goes into Storm's rules, and what comes out. Places and lengths are the world's.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Emitter, Force, Selection};
use serde::{Deserialize, Serialize};

use super::tank::{self, FAMILY_COLORS, Merges};

/// Masses in Motes, where each tier weighs twice the last.
pub type ByFamily = [u32; FAMILY_COLORS.len()];

/// What the rules need to know of one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub merges: Vec<Merges>,
    /// Round the spark or the star.
    pub sensed: ByFamily,
    /// By the star, or by the move Black Hole, which so feeds it.
    pub cleared: ByFamily,
    /// In the goal's place.
    pub inside: ByFamily,
    /// To the level's wormholes.
    pub fed: ByFamily,
}

/// A centre and a radius.
pub type Circle = (DVec2, f64);

/// Those that hold an `Option` put that thing, or none, in place of the last.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Tank(tank::Command),
    Sensor(Option<Circle>),
    Star(Option<Circle>),
    Corona(Option<Force>),
    Meteor(Option<Circle>),
    Absorb(Selection),
    Fallout(Emitter),
    /// Takes out the barrier that has these ends.
    Break([DVec2; 2]),
}

/// Something that the player should see or hear of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Tank(tank::Notice),
    Born {
        at: DVec2,
        family: u8,
    },
    Collapsing {
        at: DVec2,
        family: u8,
    },
    Fizzled,
    Supernova {
        at: DVec2,
        reach: f64,
        charge: f64,
        family: u8,
    },
    Broke([DVec2; 2]),
    /// Of a burning vein.
    Burst {
        at: DVec2,
        reach: f64,
    },
    /// Of a meteor.
    Impact {
        at: DVec2,
        reach: f64,
    },
    /// Of a quake.
    Jolt,
}

pub type Outbox = orbstorm_runs::rules::Outbox<Command, Notice>;

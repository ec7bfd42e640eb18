//! What goes into the rules, and what comes out.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Body, Force, Kick, Selection};
use orbstorm_runs::rules::{Move, Outcome};
use serde::{Deserialize, Serialize};

use super::{Phase, WeatherEvent};

/// What the rules need to know of one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// In the order of their kinds.
    pub merges: Vec<Merges>,
    /// Landed bodies that reach above the danger line, and those that wait for room.
    pub above_line: u32,
}

/// The pairs of one kind that merged in a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merges {
    pub kind: u8,
    pub pairs: u32,
    /// Empty if the tick had too many merges to list.
    pub places: Vec<DVec2>,
}

/// What the rules want done to the world.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Spawn(Body),
    Clear {
        at: DVec2,
        radius: f64,
    },
    /// Puts this storm, or the calm, in place of the last.
    Weather(Option<WeatherEvent>),
    /// Reports the bodies above this height from now on.
    WatchLine(f64),
    Kick {
        whom: Selection,
        kick: Kick,
    },
    Force {
        whom: Selection,
        force: Force,
        seconds: f64,
    },
    Buoy {
        below_radius: f64,
        lift: DVec2,
        seconds: f64,
    },
    Attract {
        whom: Selection,
        pull: f64,
        drag: f64,
        seconds: f64,
    },
}

/// Something that the player should see or hear of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Began,
    Dropped {
        at: DVec2,
        tier: usize,
    },
    /// `tier` is the one made, and `multiplier` is chain × Fever × storm.
    Scored {
        at: DVec2,
        tier: usize,
        points: u64,
        chain: u32,
        multiplier: f64,
    },
    FeverBegan,
    FeverEnded,
    /// Two of the top tier, in a mode with no Supernova.
    Vanished {
        at: DVec2,
        bonus: u64,
    },
    Supernova {
        at: DVec2,
        bonus: u64,
    },
    Cast {
        what: Move,
        at: DVec2,
        kind: u8,
    },
    Weather(Phase),
    Ended(Outcome),
}

pub type Outbox = orbstorm_runs::rules::Outbox<Command, Notice>;

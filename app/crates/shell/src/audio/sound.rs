//! The sounds that can be asked for.

use orbstorm_runs::rules::Move;

/// The pan of a sound at the edge of play.
pub const STEREO_WIDTH: f64 = 0.5;

/// A sound that plays once. A `pan` runs from -1, left, to 1, right, and a `weight` from 0, for
/// the smallest tier, to 1, for the largest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Pop(Pop),
    /// An impact. `intensity` is from 0 to 1.
    Thud {
        intensity: f32,
        weight: f32,
        pan: f32,
    },
    /// The held body is let go.
    Drop {
        pan: f32,
    },
    /// One beat. `danger` is from 0 to 1.
    Heartbeat {
        danger: f32,
    },
    /// A tier is made for the first time in a run.
    NewTier {
        weight: f32,
    },
    BigBang,
    Fever,
    FeverOver,
    Supernova,
    /// Two of the top tier vanish, in Classic.
    Bonus,
    Warning,
    /// The storm breaks.
    Thunder,
    /// The storm has passed.
    AllClear,
    Lost,
    /// A run is won, or a record set.
    Won,
    /// The first, second or third star of a level, from 1.
    Star(u8),
    /// One merge heard out of a crowd: `degree` is of the scale, and `swell` from 0 to 1.
    Grain {
        degree: i32,
        swell: f32,
        pan: f32,
    },
    /// One breath of the bed that lies under the grains. Each overlaps the next.
    Shimmer {
        degree: i32,
        swell: f32,
    },
    /// Supernovas that are not heard one by one. `strength` is from 0 to 1.
    Roll {
        strength: f32,
        pan: f32,
    },
    Cast(Move),
    /// There is now energy for a move.
    Ready(Move),
    /// A star is born, of this family.
    Birth {
        family: u8,
    },
    /// One of a deadline's last ten seconds begins.
    Countdown {
        seconds_left: u8,
    },
    /// The focus moves in a menu, or a slider by a step.
    Tick,
    Click,
    Back,
    Refused,
}

/// The sound of a merge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pop {
    /// The length of the chain so far, from 1. Pitch and volume climb with it.
    pub chain: u32,
    pub weight: f32,
    pub pan: f32,
}

//! What plays without end.

use crate::rules::{Outcome, Phase, Status, Weather};

/// How much of a storm is heard by the end of its warning.
const DISTANT_STORM: f32 = 0.45;
/// The share of the music that a storm, and the height of danger, each leave.
const MUSIC_IN_STORM: f32 = 0.7;
const MUSIC_IN_DANGER: f32 = 0.35;

/// How much there is of each layer, from 0 to 1. Changes are faded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soundscape {
    pub(super) music: f32,
    /// The music's quicker parts.
    pub(super) fever: f32,
    pub(super) wind: f32,
    pub(super) low_gravity: f32,
    pub(super) well: f32,
    pub(super) tractor: f32,
    /// The tractor's, which sets its pitch.
    pub(super) family: u8,
    /// How far all sound is slowed and muffled.
    pub(super) aiming: f32,
}

impl Soundscape {
    /// What plays until another is set, and in the lab.
    pub const SILENT: Self = Self {
        music: 0.0,
        fever: 0.0,
        wind: 0.0,
        low_gravity: 0.0,
        well: 0.0,
        tractor: 0.0,
        family: 0,
        aiming: 0.0,
    };
    /// Calm music alone: for menus, and a paused run.
    pub const MENU: Self = Self { music: 1.0, ..Self::SILENT };

    /// For a run that is being played.
    pub fn of(status: &Status) -> Self {
        if status.outcome != Outcome::Running {
            // The last sound has the stage.
            return Self::SILENT;
        }
        let mut scape = Self { fever: f32::from(status.fever_left.is_some()), ..Self::MENU };
        if let Some(forecast) = &status.forecast {
            let nearness = match forecast.phase {
                Phase::Calm => 0.0,
                Phase::Warning => DISTANT_STORM * (1.0 - forecast.share_left),
                Phase::Storm => 1.0,
            };
            match forecast.storm.weather() {
                Weather::Wind => scape.wind = nearness,
                Weather::LowGravity => scape.low_gravity = nearness,
                Weather::Well => scape.well = nearness,
            }
            scape.music *= 1.0 - (1.0 - MUSIC_IN_STORM) * nearness;
        }
        if let Some(tractor) = status.tractor {
            (scape.tractor, scape.family) = (f32::from(tractor.target.is_some()), tractor.family);
        }
        scape.aiming = f32::from(status.energy.is_some_and(|energy| energy.aiming.is_some()));
        scape.music *= 1.0 - (1.0 - MUSIC_IN_DANGER) * status.danger;
        scape
    }
}

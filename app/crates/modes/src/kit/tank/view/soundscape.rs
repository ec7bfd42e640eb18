//! What plays without end, as it follows a run.

use orbstorm_runs::rules::Outcome;
use orbstorm_shell::audio::Soundscape;

use crate::kit::tank::rules::{Phase, Status, Weather};

/// How much of a storm is heard by the end of its warning.
const DISTANT_STORM: f32 = 0.45;
/// The share of the music that a storm, and the height of danger, each leave.
const MUSIC_IN_STORM: f32 = 0.7;
const MUSIC_IN_DANGER: f32 = 0.35;

pub fn soundscape(status: &Status) -> Soundscape {
    if status.outcome != Outcome::Running {
        // The last sound has the stage.
        return Soundscape::SILENT;
    }
    let mut scape =
        Soundscape { excitement: f32::from(status.fever_left.is_some()), ..Soundscape::MENU };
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
    scape.aiming = f32::from(status.energy.is_some_and(|energy| energy.aiming.is_some()));
    scape.music *= 1.0 - (1.0 - MUSIC_IN_DANGER) * status.danger;
    scape
}

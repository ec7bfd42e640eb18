//! The mood of the picture, which follows the rules smoothly.

use orbstorm_engine::{Force, Mood};

use crate::kit::tank::rules::{Phase, Status, Weather};

/// Seconds to come and to go.
const FRONT: [f32; 2] = [0.5, 2.5];
const FEVER: [f32; 2] = [0.25, 0.8];
const DANGER: [f32; 2] = [0.3, 0.5];
const WIND: [f32; 2] = [1.5, 1.5];
/// By then all of those have come.
pub const SETTLED: f32 = 2.5;
/// The share of the reddening that comes as soon as the grace time starts.
const FIRST_ALARM: f32 = 0.3;

pub fn color_of(weather: Weather) -> [u8; 3] {
    match weather {
        Weather::Wind => [255, 150, 70],
        Weather::LowGravity => [70, 210, 200],
        Weather::Well => [170, 100, 255],
    }
}

pub fn update(mood: &mut Mood, seconds: f32, status: &Status) {
    let (mut front, mut wind) = (0.0, 0.0);
    // In a calm the forecast is already of the next storm, while the last one's cloud clears.
    if let Some(forecast) = status.forecast.as_ref().filter(|it| it.phase != Phase::Calm) {
        front = if forecast.phase == Phase::Storm { 1.0 } else { 1.0 - forecast.share_left };
        mood.storm_color = color_of(forecast.storm.weather());
        wind = forecast.storm.forces.iter().map(push_to_the_right).sum();
    }
    let danger = match status.danger > 0.0 {
        true => egui::lerp(FIRST_ALARM..=1.0, status.danger),
        false => 0.0,
    };
    approach(&mut mood.storm, front, FRONT, seconds);
    approach(&mut mood.wind, wind, WIND, seconds);
    approach(&mut mood.fever, status.fever_left.is_some().into(), FEVER, seconds);
    approach(&mut mood.danger, danger, DANGER, seconds);
}

fn push_to_the_right(force: &Force) -> f32 {
    match force {
        Force::Wind { acceleration } => acceleration.normalize_or_zero().x as f32,
        _ => 0.0,
    }
}

fn approach(value: &mut f32, target: f32, [rise, fall]: [f32; 2], seconds: f32) {
    *value += (target - *value).clamp(-seconds / fall, seconds / rise);
}

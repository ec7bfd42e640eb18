//! The storm: its name, countdown and multiplier, and ghosts of what it will bring.

use egui::Align2;
use orbstorm_engine::Prop;
use orbstorm_runs::rules::{clock, ticks};
use orbstorm_shell::ui::theme::{DIM, GOLD, WARNING, rgb};

use super::line;
use crate::kit::pen::LABEL;
use crate::kit::tank::rules::{Forecast, Phase};
use crate::kit::tank::view::canvas::Canvas;
use crate::kit::tank::view::sky::color_of;

/// Where there is room for one name, two take turns of this many seconds.
const TURN: f64 = 2.0;
/// The share of the warning over which ghosts fade in.
const FADE_IN: f32 = 0.15;
/// The warning is written this far under the line's new place, in points. Once the line is below
/// this share of the way down the tank, there is room for it above instead.
const UNDER_THE_LINE: f32 = 26.0;
const LOW_LINE: f32 = 0.42;
const ABOVE_THE_LINE: f32 = 0.21;

pub fn show(canvas: &mut Canvas, forecast: &Forecast) {
    let Forecast { phase, ref storm, .. } = *forecast;
    let names = names(forecast);
    let times = format!("×{}", storm.multiplier);
    let ink = match phase {
        Phase::Calm => DIM,
        Phase::Warning => WARNING,
        Phase::Storm => rgb(color_of(storm.weather())).lerp_to_gamma(egui::Color32::WHITE, 0.45),
    };

    let mut meter = canvas.layout.meters[2];
    let name = if canvas.layout.is_wide {
        let (heading, rest) = meter.split_top_bottom_at_fraction(0.45);
        meter = rest;
        let (title, name) = match phase {
            Phase::Calm => ("Calm".into(), "Next warning".into()),
            Phase::Warning => ("Warning".into(), names.join(" + ")),
            Phase::Storm => (format!("Storm {times}"), names.join(" + ")),
        };
        canvas.label(heading, Align2::LEFT_CENTER, &title, 1.3 * LABEL, ink);
        name
    } else {
        let name = names[(canvas.clock / TURN) as usize % names.len()];
        match phase {
            Phase::Calm => "Calm".into(),
            Phase::Warning => "Warning".into(),
            Phase::Storm => format!("{name} {times}"),
        }
    };
    let left = clock(ticks(forecast.seconds_left.ceil().into()));
    let track = canvas.meter(meter, &name, &left, ink);
    canvas.bar(track, forecast.share_left, ink);

    if phase == Phase::Storm {
        line::show_coming(canvas, storm.line, 0.6);
    } else if phase == Phase::Warning {
        let arrived = arrived(forecast);
        let opacity = arrived * egui::lerp(0.45..=0.8, canvas.pulse(1.0));
        let obstacles = storm.obstacles.iter().map(|&it| Prop::Obstacle { obstacle: it, opacity });
        let forces =
            storm.forces.iter().map(|&force| Prop::Force { force, opacity: opacity / 2.0 });
        canvas.props.extend(obstacles.chain(forces));
        line::show_coming(canvas, storm.line, arrived);
    }
}

/// Writes the warning in the tank, where the player is looking: by the line.
pub fn announce(canvas: &Canvas, forecast: &Forecast) {
    // The countdown at the line matters more, and stands in the same place.
    if forecast.phase != Phase::Warning || line::is_alarmed(canvas.status) {
        return;
    }
    let [warning, gold] = [WARNING, GOLD].map(|ink| ink.gamma_multiply(arrived(forecast)));
    let heading = format!("Storm in {}", forecast.seconds_left.ceil());
    let by_the_line = match canvas.depth_of(forecast.storm.line) {
        LOW_LINE.. => ABOVE_THE_LINE,
        line => line + UNDER_THE_LINE * canvas.layout.text / canvas.layout.field.height(),
    };
    let under = canvas.prompt(by_the_line, &heading, &names(forecast).join(" + "), warning);
    canvas.shout(under, &format!("Score ×{}", forecast.storm.multiplier), LABEL, gold);
}

fn names(forecast: &Forecast) -> Vec<&'static str> {
    forecast.storm.hazards.iter().map(|hazard| hazard.name()).collect()
}

/// How far a warning has faded in, from 0 to 1.
fn arrived(forecast: &Forecast) -> f32 {
    ((1.0 - forecast.share_left) / FADE_IN).min(1.0)
}

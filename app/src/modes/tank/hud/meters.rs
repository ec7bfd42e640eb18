//! The chain and Fever.

use egui::{Align2, Color32, Rect, vec2};

use crate::modes::tank::canvas::{Canvas, LABEL};
use crate::rules::{FEVER_CHAIN, FEVER_MULTIPLIER};
use crate::ui::theme::{ACCENT, DIM, GOLD};

/// Of a meter's track, in points.
const TRACK: f32 = 4.5;

pub fn show(canvas: &Canvas) {
    let (layout, status) = (canvas.layout, canvas.status);
    let (times, ink) = match status.chain {
        0 | 1 => (String::new(), DIM),
        chain => (format!("×{chain}"), ACCENT),
    };
    let track = words(canvas, layout.chain, "Chain", &times, ink);
    canvas.bar(track, status.chain_left, ACCENT);

    if let Some(left) = status.fever_left {
        let ink = GOLD.lerp_to_gamma(Color32::WHITE, 0.5 * (1.0 - canvas.pulse(2.0)));
        let track = words(canvas, layout.fever, "Fever", &format!("×{FEVER_MULTIPLIER}"), ink);
        canvas.bar(track, left, ink);
        return;
    }
    // One pip for each link of the chain that starts it.
    let track = words(canvas, layout.fever, "Fever", "", DIM);
    let step = (track.width() + track.height() / 2.0) / FEVER_CHAIN as f32;
    for link in 0..FEVER_CHAIN {
        let pip = track.with_max_x(track.left() + step - track.height() / 2.0);
        let pip = pip.translate(vec2(link as f32 * step, 0.0));
        canvas.bar(pip, f32::from(link < status.chain), GOLD);
    }
}

/// Writes a name and a figure at the two ends of a meter, and returns the track under them.
pub fn words(canvas: &Canvas, meter: Rect, name: &str, figure: &str, ink: Color32) -> Rect {
    let thickness = TRACK * canvas.layout.scale;
    let mut line = meter.with_max_y(meter.bottom() - 2.0 * thickness);
    if !figure.is_empty() {
        let end = line.split_left_right_at_fraction(0.62).1;
        let figure = canvas.label(end, Align2::RIGHT_BOTTOM, figure, LABEL, ink);
        line.max.x = figure.left() - 0.6 * figure.height();
    }
    canvas.label(line, Align2::LEFT_BOTTOM, name, LABEL, ink);
    meter.with_min_y(meter.bottom() - thickness)
}

/// As minutes and seconds.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

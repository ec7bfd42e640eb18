//! The chain and Fever.

use egui::Color32;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD};

use crate::kit::tank::rules::{FEVER_CHAIN, FEVER_MULTIPLIER};
use crate::kit::tank::view::canvas::Canvas;

pub fn show(canvas: &Canvas) {
    let (layout, status) = (canvas.layout, canvas.status);
    let (times, ink) = match status.chain {
        0 | 1 => (String::new(), DIM),
        chain => (format!("×{chain}"), ACCENT),
    };
    let track = canvas.meter(layout.meters[0], "Chain", &times, ink);
    canvas.bar(track, status.chain_left, ACCENT);

    if let Some(left) = status.fever_left {
        let ink = GOLD.lerp_to_gamma(Color32::WHITE, 0.5 * (1.0 - canvas.pulse(2.0)));
        let track = canvas.meter(layout.meters[1], "Fever", &format!("×{FEVER_MULTIPLIER}"), ink);
        canvas.bar(track, left, ink);
        return;
    }
    // One pip for each link of the chain that starts it.
    let track = canvas.meter(layout.meters[1], "Fever", "", DIM);
    canvas.pips(track, status.chain, FEVER_CHAIN, GOLD);
}

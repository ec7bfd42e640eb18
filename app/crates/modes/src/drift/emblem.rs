//! Drift's picture on the title.

use egui::vec2;
use orbstorm_shell::ui::theme::{GOLD, TEXT};

use crate::kit::emblem::Emblem;

/// A well bends the probe's path into a ring.
pub fn draw(emblem: &Emblem) {
    let (well, ends) = (emblem.at([0.56, 0.58]), [vec2(0.19, 0.82), vec2(0.78, 0.24)]);
    for (radius, opacity) in [(0.08, 0.8), (0.15, 0.45), (0.22, 0.2)] {
        let stroke = (emblem.length(0.025), emblem.family(4).gamma_multiply(opacity));
        emblem.painter.circle_stroke(well, emblem.length(radius), stroke);
    }
    for step in 1..=8_u8 {
        let (share, bend) = (f32::from(step) / 8.0, vec2(0.14, 0.16));
        let [from, to] = [egui::lerp(ends[0]..=bend, share), egui::lerp(bend..=ends[1], share)];
        emblem.dot(egui::lerp(from..=to, share).into(), 0.022, TEXT);
    }
    let ring = (emblem.length(0.04), GOLD);
    emblem.painter.circle_stroke(emblem.at(ends[1].into()), emblem.length(0.11), ring);
    emblem.orb(ends[0].into(), 0.085, emblem.color);
}

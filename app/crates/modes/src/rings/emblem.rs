//! Rings' picture on the title.

use std::f32::consts::TAU;

use egui::{Vec2, vec2};

use crate::kit::emblem::Emblem;

pub fn draw(emblem: &Emblem) {
    for (radius, colors) in [(0.19, "1.2.0..."), (0.36, "000.12.3")] {
        let stroke = (emblem.length(0.02), emblem.color.gamma_multiply(0.55));
        emblem.painter.circle_stroke(emblem.square.center(), emblem.length(radius), stroke);
        for (sector, color) in (0_u8..).zip(colors.chars()) {
            let at = vec2(0.5, 0.5) + radius * Vec2::angled(TAU * f32::from(sector + 5) / 8.0);
            if let Some(family) = color.to_digit(10) {
                emblem.dot(at.into(), 0.035 + 0.13 * radius, emblem.family(family as usize));
            }
        }
    }
}

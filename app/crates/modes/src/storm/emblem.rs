//! Storm's picture on the title.

use egui::{Color32, Vec2, vec2};
use orbstorm_shell::ui::theme::GOLD;

use crate::kit::emblem::Emblem;

/// A star ploughs through the strata of a pile.
pub fn draw(emblem: &Emblem) {
    let star = vec2(0.62, 0.55);
    for index in 0..88_u8 {
        let (column, row) = (f32::from(index % 11), f32::from(index / 11));
        let at = vec2(0.09 + 0.078 * column + 0.039 * (row % 2.0), 0.89 - 0.068 * row);
        let along_trail = (at - star).dot(Vec2::angled(3.8)).clamp(0.0, 1.0);
        if (at - star - along_trail * Vec2::angled(3.8)).length() > 0.2 - 0.15 * along_trail {
            let stratum = (row + 1.3 * (0.7 * column).sin() + 1.3) / 3.4;
            emblem.dot(at.into(), 0.036, emblem.family(2 - (stratum as usize).min(2)));
        }
    }
    emblem.line(&[[0.2, 0.22], star.into()], 0.1, GOLD.gamma_multiply(0.25));
    emblem.line(&[[0.3, 0.3], star.into()], 0.04, GOLD.gamma_multiply(0.7));
    emblem.orb(star.into(), 0.14, Color32::from_rgb(255, 244, 200));
}

//! The tractor, marked on the tank.

use egui::Color32;
use orbstorm_shell::ui::theme::NIGHT;

use crate::kit::tank::view::canvas::Canvas;
use crate::kit::tank::view::hud::icons::IconPen;
use crate::kit::tank::view::hud::marks::ring;
use crate::storm::rules::Tractor;

/// The renderer draws its pull. This shows where it is, on or off, and where it is going.
pub fn show(canvas: &Canvas, tractor: Tractor, radius: f64) {
    let (painter, scale) = (&canvas.clipped(), canvas.layout.scale);
    let (centre, radius) = (canvas.view.to_screen(tractor.at), canvas.view.points(radius));
    let ink = canvas.tint(tractor.family);
    let pale = ink.lerp_to_gamma(Color32::WHITE, 0.6);
    let Some(target) = tractor.target else {
        ring(painter, centre, radius, 0.55, 1.5 * scale, pale);
        painter.circle_filled(centre, 10.0 * scale, NIGHT.gamma_multiply(0.7));
        return IconPen { painter, centre, radius: 8.0 * scale, ink }.chip(tractor.family);
    };
    ring(painter, centre, radius, 1.0, 2.0 * scale, pale);
    let target = canvas.view.to_screen(target);
    painter.line_segment([centre, target], (1.2 * scale, pale.gamma_multiply(0.6)));
    painter.circle(target, 3.0 * scale, pale, (1.2 * scale, NIGHT));
}

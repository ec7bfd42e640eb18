//! The danger line, and the countdown of its grace time.

use egui::{Align2, Shape, vec2};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::theme::{DANGER, NIGHT, TEXT, WARNING};

use crate::kit::tank::rules::Status;
use crate::kit::tank::view::canvas::Canvas;

/// The share of the grace time that passes before the countdown shows, so that a bounce raises no
/// alarm.
const ALARM_FROM: f32 = 0.06;
/// Once the line is this far down the tank, the countdown fits between it and the held body.
const ROOM_ABOVE: f32 = 0.32;
/// In points.
const DASH: f32 = 9.0;
const DIAL_RADIUS: f32 = 24.0;

pub fn is_alarmed(status: &Status) -> bool {
    status.danger >= ALARM_FROM
}

/// `is_pointed_out` makes it stand out for a lesson.
pub fn show(canvas: &Canvas, is_pointed_out: bool) {
    let (scale, danger) = (canvas.layout.scale, canvas.status.danger);
    let ends @ [left, right] = canvas.across(canvas.status.line);
    if !is_alarmed(canvas.status) {
        if !(0.0..=1.0).contains(&canvas.depth_of(canvas.status.line)) {
            return;
        }
        let (width, opacity) = match is_pointed_out {
            true => (4.0, egui::lerp(0.75..=1.0, canvas.pulse(1.0))),
            false => (1.8, 0.85),
        };
        let (stroke, dash) = ((width * scale, DANGER.gamma_multiply(opacity)), DASH * scale);
        // Its shadow keeps it plain against the red sky of Fever.
        canvas.painter.line_segment(ends, ((width + 2.5) * scale, NIGHT.gamma_multiply(0.45)));
        canvas.painter.extend(Shape::dashed_line(&ends, stroke, dash, 0.7 * dash));
        return;
    }
    // The line burns in from both walls, and the run ends when the two meet. Out of sight, it
    // burns along the edge that it lies beyond.
    let glow = DANGER.gamma_multiply(egui::lerp(0.15..=0.35, canvas.pulse(2.0)));
    canvas.painter.line_segment(ends, (9.0 * scale, glow));
    canvas.painter.line_segment(ends, (2.0 * scale, DANGER));
    let middle = left.lerp(right, 0.5);
    for wall in ends {
        canvas.painter.line_segment([wall, wall.lerp(middle, danger)], (5.0 * scale, DANGER));
    }
}

pub fn count_down(canvas: &Canvas) {
    let danger = canvas.status.danger;
    if is_alarmed(canvas.status) {
        let [left, right] = canvas.across(canvas.status.line);
        let radius = DIAL_RADIUS * canvas.layout.text;
        let side = if canvas.depth_of(canvas.status.line) > ROOM_ABOVE { -1.0 } else { 1.0 };
        let centre = left.lerp(right, 0.5) + vec2(0.0, side * 1.4 * radius);
        let count = canvas.status.grace_seconds.ceil().to_string();
        canvas.painter.circle_filled(centre, 1.12 * radius, NIGHT.gamma_multiply(0.85));
        canvas.dial(centre, 0.95 * radius, 1.0 - danger, 0.16 * radius, DANGER);
        lettering::paint(canvas.painter, centre, Align2::CENTER_CENTER, &count, 0.9 * radius, TEXT);
    }
}

/// Shades the room that a storm is about to take, down to `height`.
pub fn show_coming(canvas: &Canvas, height: f64, opacity: f32) {
    let ([corner, _], ends) = (canvas.across(canvas.status.line), canvas.across(height));
    if ends[0].y <= corner.y {
        return;
    }
    let band = egui::Rect::from_min_max(corner, ends[1]);
    canvas.painter.rect_filled(band, 0, WARNING.gamma_multiply(0.12 * opacity));
    let (ink, dash) = (WARNING.gamma_multiply(0.8 * opacity), DASH * canvas.layout.scale / 3.0);
    canvas.painter.extend(Shape::dashed_line(&ends, (1.2 * canvas.layout.scale, ink), dash, dash));
}

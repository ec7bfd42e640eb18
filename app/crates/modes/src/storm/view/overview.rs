//! While a Storm level is seen close up: dark glass under the HUD, and a small map of the tank.

use egui::{Align2, Rect, StrokeKind, pos2, vec2};
use orbstorm_engine::Tank;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_shell::ui::theme::{DANGER, DIM, NIGHT, TEXT};

use crate::kit::layout::{Layout, WALL};
use crate::kit::tank::view::canvas::Canvas;
use crate::storm::rules::Tractor;

/// The map has the area of a square of this side, in points.
const SIDE: f32 = 64.0;
/// The opacity of the glass, and the magnification by which it has come.
const GLASS: f32 = 0.9;
const GLAZED_AT: f32 = 1.12;

pub fn place(layout: &Layout, tank: &Tank) -> Rect {
    let stretch = (tank.width / tank.height).sqrt() as f32;
    let size = SIDE * layout.scale * vec2(stretch, 1.0 / stretch);
    Align2::RIGHT_BOTTOM.align_size_within_rect(size, layout.field.shrink(WALL))
}

/// Covers what lies outside the stage in `window`.
pub fn glaze(canvas: &Canvas, window: Rect, magnification: f64) {
    let opacity = egui::remap_clamp(magnification as f32, 1.0..=GLAZED_AT, 0.0..=GLASS);
    let stage = canvas.layout.field.expand(WALL / 2.0);
    let panes = match canvas.layout.is_wide {
        true => [window.with_max_x(stage.left()), window.with_min_x(stage.right())],
        false => [window.with_max_y(stage.top()), window.with_min_y(stage.bottom())],
    };
    for pane in panes.into_iter().filter(|_| opacity > 0.0) {
        canvas.painter.rect_filled(pane, 0, NIGHT.gamma_multiply(opacity));
    }
}

/// It shows the pile, whose `skyline` is in units, under the line, the tractor, and the view.
pub fn show(canvas: &Canvas, skyline: &[f64], tractor: Tractor) {
    let (tank, painter, scale) = (&canvas.plan.tank, canvas.painter, canvas.layout.scale);
    let map = place(canvas.layout, tank);
    let on_map = |at: DVec2| {
        map.lerp_inside([(at.x / tank.width) as f32, 1.0 - (at.y / tank.height) as f32])
    };
    let frame = map.expand(3.0 * scale);
    painter.rect(frame, 4.0 * scale, NIGHT.gamma_multiply(0.92), (1.0, DIM), StrokeKind::Inside);
    let (mut pile, width) = (egui::Mesh::default(), map.width() / skyline.len() as f32);
    for (column, &top) in skyline.iter().enumerate() {
        let corner = pos2(map.left() + column as f32 * width, on_map(dvec2(0.0, top)).y);
        let column = Rect::from_min_max(corner, pos2(corner.x + width, map.bottom()));
        pile.add_colored_rect(column, DIM.gamma_multiply(0.4));
    }
    painter.add(pile);
    painter.hline(map.x_range(), on_map(dvec2(0.0, canvas.status.line)).y, (1.5 * scale, DANGER));

    painter.circle_filled(on_map(tractor.at), 2.5 * scale, canvas.tint(tractor.family));
    let stage = canvas.layout.field;
    let [from, to] = [stage.min, stage.max].map(|corner| on_map(canvas.view.to_world(corner)));
    let sight = Rect::from_two_pos(from, to).intersect(map);
    painter.rect_stroke(sight, 0, (1.2 * scale, TEXT), StrokeKind::Outside);
}

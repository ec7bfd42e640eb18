//! What is marked on the tank itself: the reach of a move that is being aimed.

use egui::epaint::RectShape;
use egui::{Color32, Painter, Pos2, StrokeKind, Vec2, vec2};
use orbstorm_engine::Prop;
use orbstorm_runs::rules::Move;
use orbstorm_shell::ui::shapes::arc;
use orbstorm_shell::ui::theme::{ACCENT, NIGHT, TEXT};

use crate::kit::pen::LABEL;
use crate::kit::tank::rules::MoveRules;
use crate::kit::tank::view::canvas::Canvas;
use crate::kit::tank::view::targeting::Targeting;

/// A ring is drawn as this many arcs of this many sides. egui's own circles have too few for one
/// that is many windows wide.
const ARCS: u8 = 36;
const SIDES: u8 = 4;

pub fn reticle(canvas: &mut Canvas, what: Move, targeting: &Targeting) {
    let (painter, scale, stage) = (&canvas.clipped(), canvas.layout.scale, canvas.layout.field);
    // A cold rim says that time has slowed.
    for (width, opacity) in [(14.0, 0.08), (7.0, 0.14), (2.0, 0.7)] {
        let rim = (width * scale, ACCENT.gamma_multiply(opacity));
        painter.add(RectShape::stroke(stage, 0, rim, StrokeKind::Inside));
    }
    let centre = canvas.view.to_screen(targeting.reticle());
    let reach = canvas.view.points(what.reach(canvas.plan).unwrap_or(0.0));
    painter.circle_filled(centre, reach, ACCENT.gamma_multiply(0.1));
    ring(painter, centre, reach, 1.0, 2.0 * scale, ACCENT);
    for way in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
        let ends = [6.0, 17.0].map(|away| centre + away * scale * way);
        painter.line_segment(ends, (5.0 * scale, NIGHT.gamma_multiply(0.7)));
        painter.line_segment(ends, (2.0 * scale, TEXT));
    }

    let Some(body) = targeting.body().filter(|_| what == Move::Resonance) else { return };
    let (tier, view) = (&canvas.plan.ladder.tiers[canvas.plan.tier_of(body.kind)], canvas.view);
    let radius = view.points(tier.radius) + 2.0 * scale;
    painter.circle_stroke(view.to_screen(body.at), radius, (1.5 * scale, TEXT));
    // Above the reticle, where a finger does not hide it.
    let sample = stage.shrink(34.0 * scale).clamp(centre - vec2(0.0, 64.0 * scale));
    painter.circle_stroke(sample, 18.0 * scale, (5.0 * scale, NIGHT));
    painter.circle_stroke(sample, 20.0 * scale, (1.5 * scale, TEXT));
    let (at, radius) = (view.to_world(sample), view.units(16.0 * scale));
    canvas.props.push(Prop::Body { kind: body.kind, at, radius, opacity: 1.0 });
    canvas.shout(sample + vec2(0.0, 31.0 * scale), &format!("{}s", tier.name), LABEL, TEXT);
}

/// On a shadow. `inked` is the share of each arc that is drawn.
pub fn ring(painter: &Painter, centre: Pos2, radius: f32, inked: f32, width: f32, ink: Color32) {
    for stroke in [(2.4 * width, NIGHT.gamma_multiply(0.5)), (width, ink)] {
        for start in (0..ARCS).map(|it| f32::from(it) / f32::from(ARCS)) {
            painter.line(arc(centre, radius, start, inked / f32::from(ARCS), SIDES), stroke);
        }
    }
}

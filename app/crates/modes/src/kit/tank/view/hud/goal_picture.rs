//! A goal as a picture, for a player who has yet to learn its words.

use egui::{Align2, Pos2, Rect, vec2};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::theme::{DIM, GOLD, TEXT};

use crate::kit::tank::rules::Goal;
use crate::kit::tank::view::canvas::Canvas;

/// The tier that stands for any, in a picture of a merge.
const MOON: usize = 2;

#[derive(Clone)]
enum Part {
    /// With its size, as a share of the row's height.
    Body(usize, f32),
    Sign(String),
    /// With the share that is left.
    Clock(f32),
}

/// The thing that is asked for, in a square.
pub fn badge(canvas: &mut Canvas, goal: Goal, room: Rect, share_met: f32) {
    let (centre, side) = (room.center(), room.height());
    match goal {
        Goal::Tier { tier, .. } => canvas.body(tier, centre, 0.44 * side, 1.0),
        Goal::Survive { .. } => row(canvas, &[Part::Clock(1.0 - share_met)], centre, side, 1.0),
        Goal::Chain { .. } => {
            for (tier, along, size) in [(0, -0.36, 0.11), (1, -0.14, 0.17), (2, 0.19, 0.26)] {
                canvas.body(tier, centre + side * vec2(along, along), size * side, 1.0);
            }
        }
        Goal::Score { .. } => {
            canvas.painter.circle_stroke(centre, 0.42 * side, (0.07 * side, GOLD));
            lettering::paint(canvas.painter, centre, Align2::CENTER_CENTER, "+", 0.6 * side, GOLD);
        }
    }
}

/// How it is got, in a row.
pub fn recipe(canvas: &mut Canvas, goal: Goal, centre: Pos2, height: f32, opacity: f32) {
    let sign = |text: &str| Part::Sign(text.into());
    let twins = |tier| vec![Part::Body(tier, 0.7), sign("+"), Part::Body(tier, 0.7), sign("›")];
    let parts = match goal {
        Goal::Tier { tier, .. } => [twins(tier - 1), vec![Part::Body(tier, 1.0)]].concat(),
        Goal::Score { .. } => {
            let points = Part::Sign(format!("+{}", canvas.plan.ladder.pay(MOON)));
            [twins(MOON), vec![Part::Body(MOON + 1, 1.0), points]].concat()
        }
        Goal::Chain { .. } => {
            let link = |tier| {
                [Part::Body(tier, 0.4 + 0.2 * tier as f32), Part::Sign(format!("×{}", tier))]
            };
            (1..=3).flat_map(link).collect()
        }
        Goal::Survive { .. } => vec![Part::Clock(0.75)],
    };
    row(canvas, &parts, centre, height, opacity);
}

fn row(canvas: &mut Canvas, parts: &[Part], centre: Pos2, height: f32, opacity: f32) {
    let (letters, space) = (0.32 * height, 0.18 * height);
    let width = |part: &Part| match part {
        Part::Body(_, size) => size * height + space,
        Part::Sign(text) => lettering::width(text, letters) + space,
        Part::Clock(_) => height + space,
    };
    let mut left = centre.x - parts.iter().map(width).sum::<f32>() / 2.0;
    for part in parts {
        let at = Pos2::new(left + width(part) / 2.0, centre.y);
        left += width(part);
        match part {
            &Part::Body(tier, size) => canvas.body(tier, at, size * height / 2.0, opacity),
            Part::Sign(text) => {
                let ink = TEXT.gamma_multiply(opacity);
                lettering::paint(canvas.painter, at, Align2::CENTER_CENTER, text, letters, ink);
            }
            &Part::Clock(share) => {
                let (radius, line, ink) =
                    (0.4 * height, 0.08 * height, GOLD.gamma_multiply(opacity));
                canvas.painter.circle_stroke(at, radius, (line, DIM.gamma_multiply(0.4 * opacity)));
                canvas.dial(at, radius, share, line, ink);
                let hands = [vec2(0.0, -0.6), vec2(0.0, 0.0), vec2(0.45, 0.15)];
                canvas.painter.line(hands.map(|it| at + radius * it).into(), (line, ink));
            }
        }
    }
}

//! The next body, and the ladder with the highest tier reached.

use egui::{Align2, Rect, pos2};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::theme::{DIM, GOLD, TEXT};

use crate::drop::rules::Hand;
use crate::kit::pen::LABEL;
use crate::kit::tank::view::canvas::Canvas;

/// The opacity of a tier that is yet to be made.
const UNREACHED: f32 = 0.28;
/// The longest step of the ladder, in points.
const LONGEST_STEP: f32 = 40.0;

pub fn show_next(canvas: &mut Canvas, hand: Hand) {
    let tiers = &canvas.plan.ladder.tiers;
    let bubble = canvas.next_bubble(&tiers[hand.next].name);

    // Sizes keep their order, but are drawn closer together, so that the smallest still shows.
    let dealt = tiers.iter().filter(|tier| tier.dealt > 0).map(|tier| tier.radius);
    let size = (tiers[hand.next].radius / dealt.fold(1.0, f64::max)).powf(0.7).min(1.0) as f32;
    canvas.body(hand.next, bubble.center(), 0.37 * bubble.width() * size, 1.0);
}

/// A row from the smallest, or a named column with the largest on top.
pub fn show(canvas: &mut Canvas) {
    let (layout, tiers) = (canvas.layout, &canvas.plan.ladder.tiers);
    let (room, count) = (layout.legend, tiers.len() as f32);
    let length = if layout.is_wide { room.height() } else { room.width() };
    let step = (length / count).min(LONGEST_STEP * layout.scale);
    let side = step.min(room.height());
    let names = room.with_min_x(room.left() + 1.25 * side);
    let name_height = tiers.iter().fold(0.5 * step, |height, tier| {
        lettering::fit(&tier.name, height.min(LABEL * layout.text), names.width())
    });

    for (index, tier) in tiers.iter().enumerate() {
        let along = (index as f32 + 0.5) * step;
        let centre = match layout.is_wide {
            true => pos2(room.left() + side / 2.0, room.bottom() - along),
            false => pos2(room.center().x - count * step / 2.0 + along, room.center().y),
        };
        let radius = side * egui::lerp(0.24..=0.41, index as f32 / (count - 1.0));
        let (opacity, ink) = match index.cmp(&canvas.status.tally.best_tier) {
            std::cmp::Ordering::Less => (1.0, TEXT),
            std::cmp::Ordering::Equal => {
                canvas.painter.circle_stroke(centre, radius + 0.08 * side + 0.5, (1.2, GOLD));
                (1.0, GOLD)
            }
            std::cmp::Ordering::Greater => (UNREACHED, DIM.gamma_multiply(0.75)),
        };
        canvas.body(index, centre, radius, opacity);
        if layout.is_wide {
            let row = Rect::from_x_y_ranges(names.x_range(), centre.y - step..=centre.y + step);
            canvas.label(row, Align2::LEFT_CENTER, &tier.name, name_height / layout.text, ink);
        }
    }
}

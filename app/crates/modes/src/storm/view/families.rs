//! A chip for each family, and the one that the tractor is tuned to.

use egui::{Align2, Rect, Vec2};
use orbstorm_shell::ui::theme::{DIM, NIGHT, TEXT};

use crate::kit::layout::{Layout, cell};
use crate::kit::pen::LABEL;
use crate::kit::tank::view::canvas::Canvas;
use crate::kit::tank::view::hud::icons::IconPen;
use crate::storm::rules::Tractor;

/// Beside the tank: the chips in a row, and the share of their room that their heading takes.
const ROW: usize = 5;
const HEADING: f32 = 0.18;

/// Of each family's chip.
pub fn places(layout: &Layout, families: u8) -> impl Iterator<Item = Rect> {
    let count = usize::from(families);
    let (room, grid) = match layout.is_wide {
        true => {
            let rows = count.div_ceil(ROW);
            (layout.legend.split_top_bottom_at_fraction(HEADING).1, [count.div_ceil(rows), rows])
        }
        false => (layout.legend, [count, 1]),
    };
    (0..count).map(move |index| cell(room, grid, index, 0.0))
}

pub fn show(canvas: &Canvas, tractor: Tractor) {
    let (layout, painter) = (canvas.layout, canvas.painter);
    for (family, place) in (0..).zip(places(layout, canvas.plan.families)) {
        let (centre, side, ink) = (place.center(), place.size().min_elem(), canvas.tint(family));
        if family == tractor.family {
            painter.circle_stroke(centre, 0.46 * side, (0.055 * side, TEXT));
            IconPen { painter, centre, radius: 0.38 * side, ink }.chip(family);
        } else {
            IconPen { painter, centre, radius: 0.3 * side, ink: ink.lerp_to_gamma(NIGHT, 0.2) }
                .chip(family);
        }
        if canvas.device.has_keys() {
            let badge = centre + Vec2::splat(0.33 * side);
            painter.circle_filled(badge, 0.16 * side, NIGHT);
            let room = Rect::from_center_size(badge, Vec2::splat(0.2 * side));
            canvas.label(room, Align2::CENTER_CENTER, &(family + 1).to_string(), LABEL, DIM);
        }
    }

    let (state, ink) = match tractor.target {
        Some(_) => ("Pulling", canvas.tint(tractor.family)),
        None => ("Off", DIM),
    };
    if layout.is_wide {
        let heading = layout.legend.split_top_bottom_at_fraction(HEADING).0;
        let (name, end) = heading.split_left_right_at_fraction(0.5);
        canvas.label(name.shrink(1.0), Align2::LEFT_TOP, "Tractor", LABEL, DIM);
        canvas.label(end.shrink(1.0), Align2::RIGHT_TOP, state, LABEL, ink);
    } else {
        let room = layout.next.with_min_x(layout.next.left() + 0.2 * layout.next.width());
        let (above, below) = room.split_top_bottom_at_fraction(0.5);
        canvas.label(above.shrink(3.0), Align2::RIGHT_BOTTOM, "Tractor", LABEL, DIM);
        canvas.label(below.shrink(3.0), Align2::RIGHT_TOP, state, LABEL, ink);
    }
}

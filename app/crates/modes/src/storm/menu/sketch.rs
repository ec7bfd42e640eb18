//! A small drawing of a Storm level: its strata, what stands in its tank, and its goal's place.

use egui::{Color32, Painter, Rect, StrokeKind, vec2};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_shell::ui::theme::{ACCENT, DIM, NIGHT, TEXT, rgb};

use crate::kit::tank::rules::FAMILY_COLORS;
use crate::storm::Design;
use crate::storm::rules::design::Machine;
use crate::storm::view::marks::CRACKED;

/// The area that a whole pile takes, in a level's units².
const PILE_AREA: f64 = 10_000.0;
/// The least side of a patch of colour, in points and in a level's units.
const PATCH: (f32, f64) = (2.5, 2.0);

pub fn draw(painter: &Painter, room: Rect, design: &Design, color_blind: bool) {
    let units = vec2(design.tank.x as f32, design.tank.y as f32);
    let scale = (room.size() / units).min_elem();
    let tank = Rect::from_center_size(room.center(), scale * units);
    let place = |at: DVec2| tank.left_bottom() + scale * vec2(at.x as f32, -at.y as f32);
    let pen = (2.6 * scale).max(1.3);
    painter.rect(tank, 2.0, NIGHT, (1.0, DIM.gamma_multiply(0.6)), StrokeKind::Outside);

    let (mut pile, patch) = (egui::Mesh::default(), f64::from(PATCH.0 / scale).max(PATCH.1));
    for heap in design.heaps() {
        let [min, max] = heap.place.corners();
        let size = dvec2(max.x - min.x, heap.share / 100.0 * PILE_AREA / (max.x - min.x));
        let cells = (size / patch).ceil().as_uvec2();
        let step = size / cells.as_dvec2();
        for index in 0..cells.element_product() {
            let corner = min + step * dvec2((index % cells.x).into(), (index / cells.x).into());
            let family = design.color_at(corner + step / 2.0) as usize;
            let ink =
                rgb(FAMILY_COLORS[family][usize::from(color_blind)]).lerp_to_gamma(NIGHT, 0.2);
            pile.add_colored_rect(Rect::from_two_pos(place(corner), place(corner + step)), ink);
        }
    }
    painter.add(pile);

    let bar = |ends: [DVec2; 2], ink| {
        painter.line_segment(ends.map(place), (1.8 * pen, NIGHT));
        painter.line_segment(ends.map(place), (pen, ink));
    };
    design.walls.iter().for_each(|wall| bar(wall.ends(), TEXT));
    design.barriers.iter().for_each(|barrier| bar(barrier.along.ends(), CRACKED));
    let disc = |at, radius: f64, fill, edge| {
        painter.circle(place(at), scale * radius as f32, fill, (0.6 * pen, edge))
    };
    for &machine in &design.machines {
        match machine {
            Machine::Belt { along, .. } | Machine::Gate { along, .. } => bar(along.ends(), ACCENT),
            Machine::Rock { at, radius } => _ = disc(at, radius, DIM, NIGHT),
            Machine::Wheel { at, radius, .. } => {
                _ = disc(at, radius, NIGHT.gamma_multiply(0.4), ACCENT)
            }
            Machine::Whirl { .. } => {}
        }
    }
    design.holes.iter().for_each(|hole| _ = disc(hole.at, hole.radius, Color32::BLACK, ACCENT));
    if let Some([min, max]) = design.goal.place().map(|it| it.corners().map(place)) {
        painter.rect_stroke(Rect::from_two_pos(min, max), 0, (0.5 * pen, TEXT), StrokeKind::Inside);
    }
}

//! A small drawing of a Storm level: its tank, its heap, its line, and what stands and blows in it.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Force, Obstacle, ObstacleType, Scene};
use orbstorm_shell::ui::theme::{ACCENT, DANGER, DIM, NIGHT, TEXT};

use crate::kit::tank::rules::Plan;

/// The heap's height, as a share of the line's.
const HEAP: f32 = 0.77;
/// Dots along the longer side, at each size, so that a larger level looks finer.
const DOTS: [f32; 5] = [10.0, 12.0, 14.0, 16.0, 18.0];

pub struct Sketch {
    scene: Scene,
    line: f64,
    /// Of each family: the usual colours, and the colour-blind ones.
    palettes: [Vec<Color32>; 2],
}

impl Sketch {
    pub fn of(plan: &Plan) -> Self {
        let palette = |is_safe| {
            let colors = plan.colors(is_safe).into_iter().step_by(plan.ladder.tiers.len());
            colors.map(|[red, green, blue]| Color32::from_rgb(red, green, blue)).collect()
        };
        Self { scene: plan.scene(), line: plan.line, palettes: [false, true].map(palette) }
    }

    /// `fineness` is the size's place among the sizes.
    pub fn draw(&self, painter: &Painter, room: Rect, fineness: usize, color_blind: bool) {
        let units = vec2(self.scene.tank.width as f32, self.scene.tank.height as f32);
        let scale = (room.size() / units).min_elem();
        let tank = Rect::from_center_size(room.center(), scale * units);
        let place = |at: DVec2| tank.left_bottom() + scale * vec2(at.x as f32, -at.y as f32);
        let pen = (tank.size().max_elem() / 42.0).clamp(1.5, 3.5);
        let line = place(DVec2::Y * self.line).y;

        painter.rect_filled(tank, 2.0, NIGHT);
        let heap = tank.with_min_y(tank.bottom() - HEAP * (tank.bottom() - line)).shrink(pen / 2.0);
        let pitch = tank.size().max_elem() / DOTS[fineness];
        draw_heap(painter, heap, pitch, &self.palettes[usize::from(color_blind)]);
        let ends = [tank.left(), tank.right()].map(|x| Pos2::new(x, line));
        painter.extend(Shape::dashed_line(&ends, (0.6 * pen, DANGER), 2.0 * pen, 1.5 * pen));
        for obstacle in &self.scene.obstacles {
            let ends = [obstacle.from, obstacle.to].map(place);
            draw_obstacle(painter, obstacle, ends, pen.max(scale * obstacle.radius as f32));
        }
        for force in &self.scene.forces {
            match *force {
                Force::Wind { acceleration } => {
                    let way = vec2(acceleration.x as f32, -acceleration.y as f32).normalized();
                    for share in [vec2(0.2, 0.5), vec2(0.4, 0.75)] {
                        let from = tank.lerp_inside(share);
                        arrow(painter, vec![from, from + 0.4 * tank.width() * way], pen);
                    }
                }
                Force::Vortex { at, radius, .. } => {
                    let reach = 0.5 * scale * radius as f32;
                    let on_ring =
                        |step| place(at) + reach * Vec2::angled(-TAU * step as f32 / 24.0);
                    arrow(painter, (0..=20_u8).map(on_ring).collect(), pen);
                }
                _ => {}
            }
        }
        let walls = [tank.left_top(), tank.left_bottom(), tank.right_bottom(), tank.right_top()];
        painter.line(walls.into(), (0.7 * pen, DIM));
    }
}

fn draw_heap(painter: &Painter, heap: Rect, pitch: f32, colors: &[Color32]) {
    let across = (heap.width() / pitch).round().max(1.0);
    let pitch = heap.width() / across;
    for row in 0..(heap.height() / (0.87 * pitch)) as usize {
        for column in 0..across as usize - row % 2 {
            let right = column as f32 + 0.5 + 0.5 * (row % 2) as f32;
            let at = heap.left_bottom() + pitch * vec2(right, -0.5 - 0.87 * row as f32);
            // Any scramble will do that shows no stripes.
            let mix = (31 * row * row + 17 * column * column + 7 * row * column + 3 * column) % 97;
            let color = colors[mix % colors.len()].lerp_to_gamma(NIGHT, 0.52);
            painter.circle_filled(at, pitch * (0.3 + 0.04 * (mix % 4) as f32), color);
        }
    }
}

fn draw_obstacle(painter: &Painter, obstacle: &Obstacle, ends: [Pos2; 2], radius: f32) {
    let stands_still = matches!(obstacle.r#type, ObstacleType::Wall | ObstacleType::Rock);
    let color = if stands_still { TEXT } else { ACCENT };
    if ends[0] == ends[1] {
        painter.circle(ends[0], radius, color, (1.5, NIGHT));
        return;
    }
    painter.line_segment(ends, (2.6 * radius, NIGHT));
    match obstacle.r#type {
        ObstacleType::Belt { speed } if speed > 0.0 => arrow(painter, ends.into(), radius),
        ObstacleType::Belt { .. } => arrow(painter, vec![ends[1], ends[0]], radius),
        ObstacleType::Blade { .. } => {
            painter.line_segment(ends, (1.2 * radius, color));
            painter.circle_stroke(ends[0], ends[0].distance(ends[1]), (0.5 * radius, color));
        }
        _ => _ = painter.line_segment(ends, (1.2 * radius, color)),
    }
}

/// Along a path of at least two points, with a dark edge so that it shows against the heap.
fn arrow(painter: &Painter, path: Vec<Pos2>, pen: f32) {
    let [.., before, tip] = path[..] else { return };
    let back = 2.4 * pen * (before - tip).normalized();
    let head = vec![tip + back + back.rot90(), tip, tip + back - back.rot90()];
    for stroke in [Stroke::new(2.6 * pen, NIGHT), Stroke::new(1.1 * pen, ACCENT)] {
        painter.line(path.clone(), stroke);
        painter.line(head.clone(), stroke);
    }
}

//! The pictures of the moves, and the families' marks. Their numbers are strokes of the pen.

use std::f32::consts::{PI, TAU};

use egui::emath::Rot2;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use orbstorm_runs::rules::Move;
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::theme::NIGHT;

/// Draws within a radius of 1 round `centre`, with y down.
pub struct IconPen<'a> {
    pub painter: &'a Painter,
    pub centre: Pos2,
    pub radius: f32,
    pub ink: Color32,
}

impl IconPen<'_> {
    pub fn draw_move(&self, what: Move) {
        match what {
            Move::Whirl => {
                for arm in [0.0, 1.0, 2.0] {
                    self.curve(|t| (1.0 - 0.6 * t) * Vec2::angled(TAU * arm / 3.0 + 2.6 * t * t));
                }
                self.dot(Vec2::ZERO, 0.2);
            }
            Move::Flare => {
                for (x, top) in [(-0.66, -0.25), (0.0, -0.95), (0.66, -0.25)] {
                    self.line(&[vec2(0.6 * x, 0.55), vec2(x, top)]);
                    self.line(&[
                        vec2(x - 0.26, top + 0.3),
                        vec2(x, top),
                        vec2(x + 0.26, top + 0.3),
                    ]);
                }
                self.line(&[vec2(-0.85, 0.88), vec2(0.85, 0.88)]);
            }
            Move::Tide => {
                self.curve(|t| vec2(2.0 * t - 1.0, 0.15 * (2.0 * TAU * t).sin() - 0.18));
                [-0.6, 0.0, 0.6].into_iter().for_each(|x| self.dot(vec2(x, -0.75), 0.14));
                [-0.45, 0.45].into_iter().for_each(|x| self.dot(vec2(x, 0.58), 0.36));
            }
            Move::Resonance => {
                for side in [-1.0, 1.0] {
                    self.dot(vec2(0.26 * side, 0.0), 0.24);
                    for reach in [0.68, 1.0] {
                        self.curve(|t| side * reach * Vec2::angled(1.5 * (t - 0.5)));
                    }
                }
            }
            Move::BlackHole => {
                self.curve(|t| 0.58 * Vec2::angled(TAU * t));
                let disc = |t: f32| vec2(1.1, 0.3) * Vec2::angled(5.2 * t - 1.03);
                self.curve(|t| Rot2::from_angle(-0.4) * disc(t));
            }
        }
    }

    pub fn padlock(&self) {
        self.curve(|t| vec2(0.0, -0.15) + vec2(0.42, 0.68) * Vec2::angled(PI + PI * t));
        self.bar(vec2(0.0, 0.35), vec2(0.68, 0.52));
    }

    pub fn cross(&self) {
        for side in [-0.65, 0.65] {
            self.line(&[vec2(side, -0.65), vec2(-side, 0.65)]);
        }
    }

    /// A disc of the pen's colour, with the emblem that the renderer gives that family's bodies.
    pub fn chip(&self, family: u8) {
        self.dot(Vec2::ZERO, 1.0);
        let mark = IconPen { ink: NIGHT, radius: 0.9 * self.radius, ..*self };
        match family {
            0 => {
                mark.dot(Vec2::ZERO, 0.63);
                self.dot(Vec2::ZERO, 0.3);
            }
            1 => mark.fill(&[vec2(0.0, -0.68), vec2(0.62, 0.42), vec2(-0.62, 0.42)]),
            2 => mark.bar(Vec2::ZERO, Vec2::splat(0.47)),
            3 => [vec2(0.62, 0.17), vec2(0.17, 0.62)]
                .into_iter()
                .for_each(|half| mark.bar(Vec2::ZERO, half)),
            4 => {
                let align = Align2::CENTER_CENTER;
                lettering::paint(self.painter, self.centre, align, "★", 1.1 * self.radius, NIGHT);
            }
            5 => {
                mark.dot(Vec2::ZERO, 0.64);
                self.dot(vec2(0.31, -0.11), 0.47);
            }
            6 => mark.fill(&[vec2(0.0, -0.72), vec2(0.45, 0.0), vec2(0.0, 0.72), vec2(-0.45, 0.0)]),
            7 => [-0.3, 0.3].into_iter().for_each(|y| mark.bar(vec2(0.0, y), vec2(0.56, 0.15))),
            _ => {
                let dots = [vec2(0.0, -0.4), vec2(-0.37, 0.24), vec2(0.37, 0.24)];
                dots.into_iter().for_each(|at| mark.dot(at, 0.25));
            }
        }
    }

    fn place(&self, at: Vec2) -> Pos2 {
        self.centre + self.radius * at
    }

    fn dot(&self, at: Vec2, radius: f32) {
        self.painter.circle_filled(self.place(at), self.radius * radius, self.ink);
    }

    fn bar(&self, at: Vec2, half: Vec2) {
        let bar = Rect::from_min_max(self.place(at - half), self.place(at + half));
        self.painter.rect_filled(bar, 0.08 * self.radius, self.ink);
    }

    fn fill(&self, corners: &[Vec2]) {
        let corners = corners.iter().map(|&at| self.place(at)).collect();
        self.painter.add(Shape::convex_polygon(corners, self.ink, Stroke::NONE));
    }

    fn line(&self, points: &[Vec2]) {
        let points = points.iter().map(|&at| self.place(at)).collect();
        self.painter.line(points, (0.16 * self.radius, self.ink));
    }

    /// `along` takes from 0 to 1.
    fn curve(&self, along: impl Fn(f32) -> Vec2) {
        self.line(&std::array::from_fn::<_, 25, _>(|step| along(step as f32 / 24.0)));
    }
}

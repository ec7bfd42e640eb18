//! Thin marks on the field: the goal's place, the barriers, the star's reach and the weather.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Vec2, vec2};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::theme::{DANGER, NIGHT, TEXT, WARNING};

use super::hud::GOOD;
use crate::kit::pen::LABEL;
use crate::kit::tank::rules::Phase;
use crate::kit::tank::view::canvas::Canvas;
use crate::kit::tank::view::hud::marks::ring;
use crate::storm::StormGame;
use crate::storm::rules::design::WALL;
use crate::storm::rules::star::Life;
use crate::storm::rules::weather::{METEOR_RADIUS, TWISTER_RADIUS};
use crate::storm::rules::{Goal, Weather, reach, shattering_reach};

pub const CRACKED: Color32 = Color32::from_rgb(255, 176, 84);
const HORIZON: Color32 = Color32::from_rgb(205, 170, 255);
/// Between two zigs of a crack, in a level's units.
const ZIG: f64 = 2.4;
/// Of a pile at rest, in those units squared.
const AREA_OF_A_PERCENT: f64 = 100.0;

/// Draws in a level's units.
pub struct Marks<'a> {
    canvas: &'a Canvas<'a>,
    painter: Painter,
    game: &'a StormGame,
}

impl<'a> Marks<'a> {
    pub fn new(canvas: &'a Canvas<'a>, game: &'a StormGame) -> Self {
        Self { canvas, painter: canvas.clipped(), game }
    }

    /// `cursor` is where keys or a stick would light a star.
    pub fn show(&self, cursor: Option<DVec2>) {
        self.place();
        self.barriers();
        self.weather();
        self.star();
        if let Some(at) = cursor {
            ring(&self.painter, self.at(at), self.points(4.0), 1.0, self.width(2.0), TEXT);
        }
    }

    fn place(&self) {
        let design = self.game.design();
        for hole in &design.holes {
            let (centre, radius) = (self.at(hole.at), self.points(hole.radius));
            for (width, opacity) in [(12.0, 0.12), (6.0, 0.25)] {
                let glow = (self.width(width), HORIZON.gamma_multiply(opacity));
                self.painter.circle_stroke(centre, radius, glow);
            }
            self.painter.circle(
                centre,
                radius,
                Color32::from_black_alpha(215),
                (self.width(2.0), HORIZON),
            );
            self.tag(hole.at, "Wormhole", HORIZON);
        }
        let Some([min, max]) = design.goal.place().map(|place| place.corners()) else { return };
        let (name, ink) = match design.goal {
            Goal::Fill { .. } => (format!("Fill {}", self.game.figure()), GOOD),
            Goal::Drain { .. } => (format!("Drain {}", self.game.figure()), GOOD),
            _ => ("Keep clear".into(), DANGER),
        };
        let place = Rect::from_two_pos(self.at(min), self.at(max)).shrink(self.width(1.0));
        let corners =
            [place.left_top(), place.right_top(), place.right_bottom(), place.left_bottom()];
        self.painter.rect_filled(place, 0, ink.gamma_multiply(0.07));
        self.dashes(&[&corners[..], &corners[..1]].concat(), 2.0, ink);
        self.tag(dvec2(min.x.midpoint(max.x), max.y - 4.0), &name, ink);
        // Where only one colour counts, no height would say when there is enough.
        if let Goal::Fill { color: None, share, .. } | Goal::Drain { color: None, share, .. } =
            design.goal
        {
            let y = (min.y + share * AREA_OF_A_PERCENT / (max.x - min.x)).min(max.y);
            let ends = [min.x, max.x].map(|x| self.at(dvec2(x, y)));
            self.painter.line_segment(ends, (self.width(1.5), ink));
            self.tag(dvec2(min.x.midpoint(max.x), y), "To here", ink);
        }
    }

    fn barriers(&self) {
        let barriers = (0..).zip(&self.game.design().barriers);
        for (index, barrier) in barriers.filter(|&(index, _)| !self.game.is_broken(index)) {
            let [from, to] = barrier.along.ends();
            let ink = match self.game.would_break(index) {
                true => CRACKED.lerp_to_gamma(Color32::WHITE, 0.4 + 0.6 * self.canvas.pulse(2.0)),
                false => CRACKED,
            };
            self.painter
                .line_segment([from, to].map(|at| self.at(at)), (self.points(2.0 * WALL), ink));
            let (zigs, aside) =
                ((from.distance(to) / ZIG) as u32, (to - from).normalize_or_zero().perp());
            let zig = |step: u32| {
                let side = [-0.8, 0.8][step as usize % 2];
                self.at(
                    from.lerp(to, f64::from(step) / f64::from(zigs.max(1))) + side * WALL * aside
                )
            };
            self.painter.line((0..=zigs).map(zig).collect(), (self.width(1.3), NIGHT));
            if barrier.needs > self.game.design().ready {
                self.tag(from.midpoint(to), &format!("{:.0}%", 100.0 * barrier.needs), CRACKED);
            }
        }
    }

    fn star(&self) {
        let (game, star, design) = (self.game, self.game.star(), self.game.design());
        if star.life != Life::Burning {
            return;
        }
        let (centre, charge) = (self.at(star.at), game.charge());
        let pale = self.canvas.tint(star.family).lerp_to_gamma(Color32::WHITE, 0.6);
        let rim = self.points(star.radius) + self.width(3.0);
        self.painter.circle_stroke(centre, rim, (self.width(5.0), NIGHT.gamma_multiply(0.7)));
        if self.canvas.layout.field.contains(centre) {
            self.canvas.dial(centre, rim, charge as f32, self.width(3.0), TEXT);
        }
        if let Some(target) = star.target.filter(|at| at.distance(star.at) > star.radius) {
            self.painter.circle(self.at(target), self.width(3.0), pale, (self.width(1.2), NIGHT));
        }
        if !game.is_ready() {
            return;
        }
        let has_barriers = (0..design.barriers.len()).any(|index| !game.is_broken(index));
        let radius = if has_barriers { shattering_reach(charge) } else { reach(charge) };
        ring(&self.painter, centre, self.points(radius), 0.5, self.width(1.3), pale);
        if (design.goal.place().is_some() || !design.holes.is_empty()) && !game.needs_a_breach() {
            let span = game.fallout_span(star.at.x);
            for x in span {
                let ends = [design.tank.y, 0.55 * design.tank.y].map(|y| self.at(dvec2(x, y)));
                self.dashes(&ends, 1.5, self.canvas.tint(star.family));
            }
            self.tag(dvec2(span[0].midpoint(span[1]), design.tank.y - 5.0), "Fallout", pale);
        }
    }

    fn weather(&self) {
        let (game, tank) = (self.game, self.game.design().tank);
        let forecast = self.canvas.status.forecast.as_ref().filter(|it| it.phase != Phase::Calm);
        let Some((forecast, weather)) = forecast.zip(game.design().weather) else { return };
        let is_coming = forecast.phase == Phase::Warning;
        let ink = WARNING.gamma_multiply(if is_coming {
            0.6 + 0.4 * self.canvas.pulse(2.0)
        } else {
            0.5
        });
        match weather {
            Weather::Gale { above, .. } => {
                self.arrows(above.midpoint(tank.y), DVec2::X * game.way(), ink)
            }
            Weather::Tilt { .. } => {
                self.arrows(0.85 * tank.y, dvec2(0.55 * game.way(), -0.85), ink)
            }
            Weather::Quake => [-1.0, 1.0].into_iter().for_each(|way| {
                self.arrows(8.0 + 3.0 * way, DVec2::X * way, ink);
            }),
            Weather::Twister { x, heights } => {
                for side in [-TWISTER_RADIUS, TWISTER_RADIUS] {
                    self.dashes(&heights.map(|y| self.at(dvec2(x + side, y))), 2.0, ink);
                }
                self.arrow(dvec2(x, heights[1] - 6.0), DVec2::Y, ink);
            }
            Weather::Meteors { .. } => game.strikes().into_iter().for_each(|at| {
                ring(
                    &self.painter,
                    self.at(at),
                    self.points(METEOR_RADIUS),
                    1.0,
                    self.width(2.0),
                    ink,
                );
                self.arrow(dvec2(at.x, tank.y - 10.0), DVec2::NEG_Y, ink);
            }),
        }
    }

    fn arrows(&self, height: f64, way: DVec2, ink: Color32) {
        for across in [0.2, 0.5, 0.8] {
            self.arrow(dvec2(across * self.game.design().tank.x, height), way, ink);
        }
    }

    fn arrow(&self, middle: DVec2, way: DVec2, ink: Color32) {
        let [tail, tip] = [-7.0, 7.0].map(|along| self.at(middle + along * way));
        for stroke in [(self.width(5.0), NIGHT.gamma_multiply(0.5)), (self.width(2.5), ink)] {
            self.painter.arrow(tail, tip - tail, stroke);
        }
    }

    fn dashes(&self, path: &[Pos2], width: f32, ink: Color32) {
        // A path that is many windows long would make thousands of dashes.
        let sight = self.canvas.layout.field.expand(self.width(20.0));
        let (path, dash): (Vec<_>, _) =
            (path.iter().map(|&it| sight.clamp(it)).collect(), self.width(7.0));
        self.painter.extend(Shape::dashed_line(
            &path,
            (self.width(width + 2.0), NIGHT.gamma_multiply(0.6)),
            dash,
            dash,
        ));
        self.painter.extend(Shape::dashed_line(&path, (self.width(width), ink), dash, dash));
    }

    fn tag(&self, at: DVec2, words: &str, ink: Color32) {
        let (centre, height) = (self.at(at), 0.9 * LABEL * self.canvas.layout.scale);
        let plate = Rect::from_center_size(centre, vec2(lettering::width(words, height), height));
        let plate = plate.expand2(Vec2::splat(0.5 * height));
        if self.canvas.layout.field.contains_rect(plate) {
            self.painter.rect_filled(plate, 0.6 * height, NIGHT.gamma_multiply(0.75));
            lettering::paint(&self.painter, centre, Align2::CENTER_CENTER, words, height, ink);
        }
    }

    fn at(&self, at: DVec2) -> Pos2 {
        self.canvas.view.to_screen(self.game.scale().to_world(at))
    }

    fn points(&self, length: f64) -> f32 {
        self.canvas.view.points(length * self.game.scale().length)
    }

    fn width(&self, points: f32) -> f32 {
        points * self.canvas.layout.scale
    }
}

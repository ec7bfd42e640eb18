//! Draws a chart: the figure, the path, the stars and their badges.

use std::f32::consts::{PI, TAU};

use egui::{Align, Color32, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::shapes::arc;
use orbstorm_shell::ui::stars::rating;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, NIGHT, TEXT};

use super::Voyage;
use super::chart::{Chart, Spot, Stop};
use crate::drop::sky::{Sky, light};

/// In points, on a phone: between the path's dots, and between a star and the lines to it.
const DOT_PITCH: f32 = 8.0;
const LINE_GAP: f32 = 9.0;
/// The share of its light that a star keeps until it is reached.
const UNREACHED: f32 = 0.45;

const FIGURE: Color32 = Color32::from_rgb(104, 140, 230);
const GALAXY: [Color32; 2] = [Color32::from_rgb(255, 214, 170), Color32::from_rgb(122, 132, 255)];

pub struct Field<'a> {
    pub painter: Painter,
    pub chart: &'a Chart,
    /// How far it has slid from its place.
    pub shift: Vec2,
    pub voyage: &'a dyn Voyage,
    pub seconds: f32,
}

impl Field<'_> {
    pub fn draw(&self, chosen: u64) {
        if self.chart.leaf.constellation.is_none() {
            self.galaxy();
        }
        for &[from, to] in &self.chart.lines {
            self.line(from, to, 1.3, FIGURE.gamma_multiply(0.6));
        }
        (1..self.chart.stops.len()).for_each(|to| self.path(to - 1));
        self.chart.guests.iter().for_each(|guest| self.star(guest, 0.5 * UNREACHED));
        for stop in &self.chart.stops {
            let twinkle = 0.92 + 0.08 * (1.3 * self.seconds + stop.star.at.x).sin();
            let is_reached = stop.level <= self.voyage.reached();
            self.star(&stop.star, if is_reached { twinkle } else { UNREACHED });
            self.badge(stop, stop.level == chosen);
            if stop.level == chosen {
                self.reticle(&stop.star);
            }
        }
    }

    fn star(&self, star: &Spot, strength: f32) {
        light::star(&self.painter, star.at + self.shift, star.radius, star.color, strength);
    }

    /// It stops short of both ends, as on a printed chart.
    fn line(&self, from: Pos2, to: Pos2, width: f32, color: Color32) {
        let gap = (LINE_GAP * self.chart.scale).min(0.4 * from.distance(to));
        let gap = gap * (to - from).normalized();
        let ends = [from + gap + self.shift, to - gap + self.shift];
        self.painter.line_segment(ends, (width * self.chart.scale, color));
    }

    /// Gold as far as the player has come. Its dots drift onwards.
    fn path(&self, place: usize) {
        let (from, to) = (&self.chart.stops[place], &self.chart.stops[place + 1]);
        let scale = self.chart.scale;
        let dots = (from.star.at.distance(to.star.at) / (DOT_PITCH * scale)).round().max(1.0);
        let (radius, color, drift) = if to.level <= self.voyage.reached() {
            (1.4, GOLD, (0.6 * self.seconds + 0.5).fract())
        } else {
            (1.0, DIM.gamma_multiply(0.55), 0.5)
        };
        for dot in 0..dots as u32 {
            let share = (dot as f32 + drift) / dots;
            let color = color.gamma_multiply((3.0 * (PI * share).sin()).clamp(0.0, 1.0));
            let at = self.chart.on_path(place, share) + self.shift;
            self.painter.circle_filled(at, radius * scale, color);
        }
    }

    fn reticle(&self, star: &Spot) {
        let radius = star.radius + 8.0 * self.chart.scale;
        for quarter in 0..4 {
            let start = 0.4 * self.seconds / TAU + (quarter as f32 + 0.18) / 4.0;
            self.painter
                .line(arc(star.at + self.shift, radius, start, 1.0 / TAU, 6), (1.8, ACCENT));
        }
    }

    fn badge(&self, stop: &Stop, is_chosen: bool) {
        let (painter, scale, reached) = (&self.painter, self.chart.scale, self.voyage.reached());
        let (ink, edge) = match stop.level {
            _ if is_chosen => (Color32::WHITE, ACCENT),
            level if level == reached => (TEXT, GOLD),
            level if level < reached => (TEXT, DIM.gamma_multiply(0.5)),
            _ => (DIM, DIM.gamma_multiply(0.25)),
        };
        let (rect, star) = (stop.badge.translate(self.shift), stop.star.at + self.shift);
        let end = rect.shrink(2.0).clamp(star);
        let start = star + (stop.star.radius + 3.0) * (end - star).normalized();
        painter.line_segment([start, end], (1.0, edge));
        let fill = NIGHT.lerp_to_gamma(ACCENT, if is_chosen { 0.24 } else { 0.05 });
        let width = if is_chosen { 1.8 } else { 1.0 };
        painter.rect(rect, 9.0 * scale, fill, (width, edge), StrokeKind::Inside);

        let (top, bottom) = rect.shrink(4.0 * scale).split_top_bottom_at_fraction(0.56);
        let number = stop.level.to_string();
        lettering::centred(painter, top, &number, 10.0 * scale, ink);
        if stop.level > reached {
            padlock(painter, bottom.center(), 9.0 * scale, DIM);
        } else {
            rating(painter, bottom, Align::Center, self.voyage.stars(stop.level));
        }
        if Sky::load().story_page_at(stop.level).is_some() {
            // On the side away from the star, which it would hide.
            let side = (rect.center().x - star.x).signum();
            let corner = rect.center_top() + vec2(side * (rect.width() / 2.0 + scale), scale);
            book(painter, corner, 7.5 * scale);
        }
    }

    /// Two arms of dust, which turn slowly.
    fn galaxy(&self) {
        let ((centre, radius), mut chance) = (self.chart.galaxy(), light::scatter(1));
        let centre = centre + self.shift;
        light::glow(&self.painter, centre, 1.2 * radius, GALAXY[1], 0.35);
        light::glow(&self.painter, centre, 0.45 * radius, GALAXY[0], 0.7);
        for speck in 0..520 {
            let out = chance();
            let angle = PI * (speck % 2) as f32 - 5.5 * out + 0.02 * self.seconds;
            let stray = 0.13 * chance().powi(2) * Vec2::angled(TAU * chance());
            let at = centre + radius * (out * Vec2::angled(angle) + stray);
            let color = GALAXY[0].lerp_to_gamma(GALAXY[1], out.sqrt());
            if speck % 5 == 0 {
                light::glow(&self.painter, at, 0.22 * radius, color, 0.04 + 0.12 * out);
            }
            self.painter.circle_filled(at, 0.5 + 0.6 * chance(), light::shine(color, 0.5));
        }
    }
}

pub fn padlock(painter: &Painter, centre: Pos2, height: f32, color: Color32) {
    let body = Rect::from_center_size(centre + height * vec2(0.0, 0.22), height * vec2(0.84, 0.58));
    let shackle = |step: u8| {
        let way = Vec2::angled(PI + PI * f32::from(step) / 8.0);
        body.center_top() + height * vec2(0.25, 0.38) * way
    };
    painter.line((0..=8).map(shackle).collect(), (0.14 * height, color));
    painter.rect_filled(body, 0.12 * height, color);
}

/// The mark of a level at which a page of the story opens.
fn book(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle_filled(centre, radius, GOLD);
    for side in [-1.0, 1.0] {
        let corners = [(0.08, -0.28), (0.62, -0.46), (0.62, 0.32), (0.08, 0.5)];
        let corners = corners.map(|(x, y)| centre + radius * vec2(side * x, y));
        painter.add(egui::Shape::convex_polygon(corners.into(), NIGHT, egui::Stroke::NONE));
    }
}

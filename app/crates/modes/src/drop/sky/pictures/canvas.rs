//! The brushes. A picture runs from -1 to 1 each way, with y down.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};
use orbstorm_shell::ui::shapes::sheet;
use orbstorm_shell::ui::theme::NIGHT;

use crate::drop::sky::light::{self, shine};

/// Towards the lamp that lights most spheres: up, to the left, and out of the page.
pub const LAMP: [f32; 3] = [-0.55, -0.5, 0.67];
/// Of a moon: each crater's middle and radius.
const CRATERS: [(Vec2, f32); 5] = [
    (vec2(-0.35, -0.3), 0.27),
    (vec2(0.3, 0.1), 0.2),
    (vec2(-0.2, 0.45), 0.17),
    (vec2(0.25, -0.55), 0.14),
    (vec2(-0.7, 0.15), 0.12),
];

pub struct Canvas<'a> {
    painter: &'a Painter,
    centre: Pos2,
    /// Points to a unit.
    scale: f32,
}

impl<'a> Canvas<'a> {
    pub fn new(painter: &'a Painter, room: Rect) -> Self {
        Self { painter, centre: room.center(), scale: room.size().min_elem() / 2.0 }
    }

    pub fn glow(&self, at: Vec2, radius: f32, color: Color32, strength: f32) {
        light::glow(self.painter, self.place(at), self.scale * radius, color, strength);
    }

    pub fn star(&self, at: Vec2, radius: f32, color: Color32) {
        light::star(self.painter, self.place(at), self.scale * radius, color, 1.0);
    }

    pub fn disc(&self, at: Vec2, radius: f32, color: Color32) {
        self.painter.circle_filled(self.place(at), self.scale * radius, color);
    }

    pub fn speck(&self, at: Vec2, radius: f32, color: Color32, strength: f32) {
        self.disc(at, radius, shine(color, strength));
    }

    /// A solid line with round ends.
    pub fn limb(&self, from: Vec2, to: Vec2, width: f32, color: Color32) {
        self.painter.line_segment([self.place(from), self.place(to)], (self.scale * width, color));
        [from, to].into_iter().for_each(|end| self.disc(end, width / 2.0, color));
    }

    /// See [`sheet`].
    pub fn sheet(&self, cells: [u32; 2], vertex: impl Fn(f32, f32) -> (Vec2, Color32)) {
        sheet(self.painter, cells, |first, second| {
            let (at, color) = vertex(first, second);
            (self.place(at), color)
        });
    }

    /// A band of light along `path`, soft at its edges. Both functions take a share of the way,
    /// and `look` gives the half width and the strength there.
    pub fn ribbon(
        &self,
        color: Color32,
        path: impl Fn(f32) -> Vec2,
        look: impl Fn(f32) -> (f32, f32),
    ) {
        let length: f32 = (0..8)
            .map(|it| it as f32 / 8.0)
            .fold(0.0, |length, share| length + (path(share + 0.125) - path(share)).length());
        self.sheet([(28.0 * length).clamp(12.0, 96.0) as u32, 4], |along, across| {
            let side = (path(along + 0.002) - path(along - 0.002)).normalized().rot90();
            let ((width, strength), across) = (look(along), 2.0 * across - 1.0);
            let color = shine(color, strength * (1.0 - across.abs()).powf(1.5));
            (path(along) + across * width * side, color)
        });
    }

    pub fn ring(&self, at: Vec2, radius: f32, width: f32, color: Color32, strength: f32) {
        self.ribbon(color, |round| at + radius * Vec2::angled(TAU * round), |_| (width, strength));
    }

    /// A ball lit from `lamp`. `surface` gives the colour at a place on its disc of radius 1.
    pub fn sphere(&self, at: Vec2, radius: f32, lamp: [f32; 3], surface: impl Fn(Vec2) -> Color32) {
        let rings = (0.6 * self.scale * radius).clamp(6.0, 44.0) as u32;
        let pixel = 1.0 / (self.scale * self.painter.pixels_per_point());
        self.sheet([rings + 1, 3 * rings], |out, round| {
            let (way, out) = (Vec2::angled(TAU * round), out * (rings + 1) as f32 / rings as f32);
            // One ring more, which is clear, smooths the edge.
            if out > 1.001 {
                return (at + (radius + pixel) * way, Color32::TRANSPARENT);
            }
            let (out, height) = (out * FRAC_PI_2).sin_cos();
            let facing = (out * way).dot(vec2(lamp[0], lamp[1])) + height * lamp[2];
            let lit = (0.16 + facing).clamp(0.0, 1.0).powf(0.8);
            (at + radius * out * way, NIGHT.lerp_to_gamma(surface(out * way), 0.1 + 0.9 * lit))
        });
    }

    pub fn moon(&self, at: Vec2, radius: f32, lamp: [f32; 3], color: Color32) {
        self.glow(at, 2.2 * radius, color, 0.4);
        self.sphere(at, radius, lamp, |place| {
            let depth =
                |(middle, size): (Vec2, f32)| 4.0 * (1.0 - (place - middle).length() / size);
            let deepest = CRATERS.into_iter().map(depth).fold(0.0, f32::max);
            color.lerp_to_gamma(NIGHT, 0.24 * deepest.min(1.0))
        });
    }

    /// With land and cloud, which slide by as `turn` grows.
    pub fn planet(&self, at: Vec2, radius: f32, lamp: [f32; 3], color: Color32, turn: f32) {
        self.glow(at, 2.0 * radius, color, 1.0);
        self.sphere(at, radius, lamp, |place| {
            let (x, y) = (place.x.asin() + turn, place.y.asin());
            let land = (3.1 * x + 1.6 * (2.7 * y).sin()).sin() * (3.3 * y + (2.3 * x).cos()).cos();
            let cloud = (9.0 * y + 1.8 * (2.6 * x + turn).sin()).sin() * (1.9 * x - y).cos();
            color
                .lerp_to_gamma(Color32::from_rgb(96, 204, 140), (7.0 * land - 1.8).clamp(0.0, 1.0))
                .lerp_to_gamma(Color32::WHITE, (1.7 * cloud - 0.8).clamp(0.0, 1.0))
        });
    }

    fn place(&self, at: Vec2) -> Pos2 {
        self.centre + self.scale * at
    }
}

/// From 0 up to 1 and back, as `share` goes from 0 to 1.
pub fn arch(share: f32) -> f32 {
    (4.0 * share * (1.0 - share)).max(0.0)
}

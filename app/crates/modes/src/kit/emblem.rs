//! A small picture of each mode in play, for its row on the title.

use egui::{Color32, Painter, Pos2, Rect};
use orbstorm_shell::ui::theme::{NIGHT, rgb};
use orbstorm_shell::ui::widgets;

use super::tank::rules::FAMILY_COLORS;

/// What one is drawn with. Places and lengths are shares of the square's side.
pub struct Emblem<'a> {
    pub painter: &'a Painter,
    pub square: Rect,
    /// The mode's own.
    pub color: Color32,
    pub is_color_blind: bool,
    /// In days from 1970.
    pub today: u32,
}

impl Emblem<'_> {
    /// Lays the ground, and has `picture` draw on it.
    pub fn draw(&self, picture: fn(&Emblem)) {
        let ground = NIGHT.lerp_to_gamma(self.color, 0.1);
        self.painter.rect_filled(self.square, widgets::ROUNDING - 4.0, ground);
        picture(self);
    }

    pub fn family(&self, family: usize) -> Color32 {
        rgb(FAMILY_COLORS[family][usize::from(self.is_color_blind)])
    }

    pub fn at(&self, place: [f32; 2]) -> Pos2 {
        self.square.lerp_inside(place)
    }

    pub fn length(&self, share: f32) -> f32 {
        share * self.square.width()
    }

    pub fn dot(&self, at: [f32; 2], radius: f32, color: Color32) {
        self.painter.circle_filled(self.at(at), self.length(radius), color);
    }

    pub fn orb(&self, at: [f32; 2], radius: f32, color: Color32) {
        widgets::orb(self.painter, self.at(at), self.length(radius), color);
    }

    pub fn line(&self, points: &[[f32; 2]], width: f32, color: Color32) {
        let points = points.iter().map(|&point| self.at(point)).collect();
        self.painter.line(points, (self.length(width), color));
    }
}

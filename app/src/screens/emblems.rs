//! A small picture of each mode in play, for its row on the title.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Pos2, Rect, Vec2, vec2};
use orbstorm_modes::kit::listing::Listing;
use orbstorm_modes::kit::tank::rules::FAMILY_COLORS;
use orbstorm_runs::storage;
use orbstorm_shell::ui::theme::{DANGER, DIM, GOLD, NIGHT, TEXT, rgb};
use orbstorm_shell::ui::{lettering, outline, widgets};

use super::Facts;

/// Places and lengths are shares of the square's side.
struct Canvas<'a> {
    painter: &'a Painter,
    square: Rect,
    color: Color32,
    is_color_blind: bool,
}

/// A mode that has no picture here gets an orb of its colour.
pub fn draw(painter: &Painter, square: Rect, listing: &Listing, facts: &Facts) {
    let ground = NIGHT.lerp_to_gamma(listing.color, 0.1);
    painter.rect_filled(square, widgets::ROUNDING - 4.0, ground);
    let is_color_blind = facts.settings.color_blind;
    let canvas = Canvas { painter, square, color: listing.color, is_color_blind };
    match listing.name {
        "Storm" => canvas.storm(),
        "Odyssey" => canvas.constellation(),
        "Classic" => canvas.tank(),
        "Endless" => canvas.chain(),
        "Rings" => canvas.rings(),
        "Drift" => canvas.flight(),
        "Daily" => canvas.calendar(facts.today),
        _ => canvas.orb([0.5, 0.5], 0.3, listing.color),
    }
}

impl Canvas<'_> {
    /// A star ploughs through the strata of a pile.
    fn storm(&self) {
        let star = vec2(0.62, 0.55);
        for index in 0..88_u8 {
            let (column, row) = (f32::from(index % 11), f32::from(index / 11));
            let at = vec2(0.09 + 0.078 * column + 0.039 * (row % 2.0), 0.89 - 0.068 * row);
            let along_trail = (at - star).dot(Vec2::angled(3.8)).clamp(0.0, 1.0);
            if (at - star - along_trail * Vec2::angled(3.8)).length() > 0.2 - 0.15 * along_trail {
                let stratum = (row + 1.3 * (0.7 * column).sin() + 1.3) / 3.4;
                self.dot(at.into(), 0.036, self.family(2 - (stratum as usize).min(2)));
            }
        }
        self.line(&[[0.2, 0.22], star.into()], 0.1, GOLD.gamma_multiply(0.25));
        self.line(&[[0.3, 0.3], star.into()], 0.04, GOLD.gamma_multiply(0.7));
        self.orb(star.into(), 0.14, Color32::from_rgb(255, 244, 200));
    }

    fn constellation(&self) {
        let stars = [[0.17, 0.8], [0.33, 0.52], [0.58, 0.66], [0.6, 0.34], [0.82, 0.19]];
        self.line(&stars[..3], 0.035, GOLD.gamma_multiply(0.8));
        self.line(&stars[2..], 0.025, self.color.gamma_multiply(0.6));
        stars[..2].iter().for_each(|&star| self.dot(star, 0.06, GOLD));
        stars[3..].iter().for_each(|&star| self.dot(star, 0.05, self.color));
        self.orb(stars[2], 0.11, TEXT);
    }

    /// A body is about to fall on its twin.
    fn tank(&self) {
        self.line(&[[0.13, 0.3], [0.13, 0.89], [0.87, 0.89], [0.87, 0.3]], 0.03, DIM);
        for x in [0.18, 0.32, 0.46] {
            self.line(&[[x, 0.36], [x + 0.08, 0.36]], 0.025, DANGER);
        }
        self.orb([0.36, 0.66], 0.205, self.family(1));
        self.orb([0.71, 0.74], 0.13, self.color);
        self.orb([0.71, 0.21], 0.13, self.color);
        [0.42, 0.49, 0.56].into_iter().for_each(|y| self.dot([0.71, y], 0.017, TEXT));
    }

    /// Each merge of a chain is larger, under a storm's lightning.
    fn chain(&self) {
        self.orb([0.17, 0.8], 0.075, self.family(3));
        self.orb([0.37, 0.75], 0.125, self.family(1));
        self.orb([0.7, 0.67], 0.21, self.color);
        self.line(&[[0.47, 0.09], [0.27, 0.31], [0.43, 0.33], [0.22, 0.57]], 0.055, GOLD);
    }

    fn rings(&self) {
        for (radius, colors) in [(0.19, "1.2.0..."), (0.36, "000.12.3")] {
            let stroke = (self.length(0.02), self.color.gamma_multiply(0.55));
            self.painter.circle_stroke(self.square.center(), self.length(radius), stroke);
            for (sector, color) in (0_u8..).zip(colors.chars()) {
                let at = vec2(0.5, 0.5) + radius * Vec2::angled(TAU * f32::from(sector + 5) / 8.0);
                if let Some(family) = color.to_digit(10) {
                    self.dot(at.into(), 0.035 + 0.13 * radius, self.family(family as usize));
                }
            }
        }
    }

    /// A well bends the probe's path into a ring.
    fn flight(&self) {
        let (well, ends) = (self.at([0.56, 0.58]), [vec2(0.19, 0.82), vec2(0.78, 0.24)]);
        for (radius, opacity) in [(0.08, 0.8), (0.15, 0.45), (0.22, 0.2)] {
            let stroke = (self.length(0.025), self.family(4).gamma_multiply(opacity));
            self.painter.circle_stroke(well, self.length(radius), stroke);
        }
        for step in 1..=8_u8 {
            let (share, bend) = (f32::from(step) / 8.0, vec2(0.14, 0.16));
            let [from, to] = [egui::lerp(ends[0]..=bend, share), egui::lerp(bend..=ends[1], share)];
            self.dot(egui::lerp(from..=to, share).into(), 0.022, TEXT);
        }
        let ring = (self.length(0.04), GOLD);
        self.painter.circle_stroke(self.at(ends[1].into()), self.length(0.11), ring);
        self.orb(ends[0].into(), 0.085, self.color);
    }

    fn calendar(&self, today: u32) {
        let leaf = self.square.shrink(self.length(0.16));
        let (top, rest) = leaf.split_top_bottom_at_fraction(0.26);
        let (rounding, stroke) = (self.length(0.07), (self.length(0.03), self.color));
        self.painter.rect_stroke(leaf, rounding, stroke, egui::StrokeKind::Inside);
        self.painter.rect_filled(top, rounding, self.color);
        let date = storage::date(today);
        let day = date.rsplit('-').next().unwrap_or_default().trim_start_matches('0');
        outline::instead(self.painter.ctx(), "", || {
            let (centre, height) = (Align2::CENTER_CENTER, self.length(0.26));
            lettering::paint(self.painter, rest.center(), centre, day, height, TEXT);
        });
    }

    fn family(&self, family: usize) -> Color32 {
        rgb(FAMILY_COLORS[family][usize::from(self.is_color_blind)])
    }

    fn at(&self, place: [f32; 2]) -> Pos2 {
        self.square.lerp_inside(place)
    }

    fn length(&self, share: f32) -> f32 {
        share * self.square.width()
    }

    fn dot(&self, at: [f32; 2], radius: f32, color: Color32) {
        self.painter.circle_filled(self.at(at), self.length(radius), color);
    }

    fn orb(&self, at: [f32; 2], radius: f32, color: Color32) {
        widgets::orb(self.painter, self.at(at), self.length(radius), color);
    }

    fn line(&self, points: &[[f32; 2]], width: f32, color: Color32) {
        let points = points.iter().map(|&point| self.at(point)).collect();
        self.painter.line(points, (self.length(width), color));
    }
}

//! The map's text: the heading, the tally of stars, and the card of the chosen level.

use egui::{Align2, Painter, Rect, StrokeKind, vec2};
use orbstorm_runs::rules::{MOST_STARS, grouped};
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::stars::rating;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT};
use orbstorm_shell::ui::widgets::{self, Icon, ROUNDING};

use super::Voyage;
use super::field::padlock;
use super::leaf::Leaf;
use crate::drop::sky::Sky;

const TAIL_LINE: &str = "The chart ends here, but the sky does not. No one has named this star.";

/// The line and the goal have a font of their height over this, so a high card has larger type.
const LINES: f32 = 7.0;

pub struct Words<'a> {
    pub painter: &'a Painter,
    pub voyage: &'a dyn Voyage,
    pub text_size: f32,
}

impl Words<'_> {
    pub fn heading(&self, room: Rect, leaf: Leaf) {
        let ((name, meaning), painter) = (leaf.heading(), self.painter);
        let (top, bottom) = room.split_top_bottom_at_fraction(0.56);
        let (height, size) = (18.0 * self.text_size.sqrt(), 14.0 * self.text_size);
        lettering::centred(painter, top, name, height, TEXT);
        widgets::sentence(painter, bottom, Align2::CENTER_CENTER, meaning, size, DIM);
    }

    pub fn tally(&self, room: Rect, leaf: Leaf) {
        let earned: usize = leaf.levels().map(|level| usize::from(self.voyage.stars(level))).sum();
        let most = leaf.levels().count() * usize::from(MOST_STARS);
        let text = format!("{} {earned} / {most}", Icon::Star.text());
        let (height, color) = (12.0 * self.text_size, if earned > 0 { GOLD } else { DIM });
        lettering::centred(self.painter, room, &text, height, color);
    }

    pub fn card(&self, room: Rect, level: u64) {
        let (painter, size) = (self.painter, self.text_size);
        let number = format!("Level {}", grouped(level));
        let (name, line) = match Sky::load().star_of(level) {
            Some((_, star)) => (star.name.as_str(), star.line.as_str()),
            None => ("Uncharted", TAIL_LINE),
        };
        let (first, rest) = room.split_top_bottom_at_y(room.top() + 14.0 * size.sqrt());
        let (second, rest) = rest.split_top_bottom_at_y(rest.top() + 33.0 * size.sqrt());
        let (left, right) = first.split_left_right_at_x(first.right() - 4.0 * first.height());
        lettering::paint_within(painter, left, Align2::LEFT_CENTER, &number, 10.0 * size, DIM);
        rating(painter, right, egui::Align::Max, self.voyage.stars(level));
        lettering::paint_within(painter, second, Align2::LEFT_CENTER, name, 17.0 * size, TEXT);

        let (fact, goal) = rest.split_top_bottom_at_fraction(0.58);
        let font = (rest.height() / LINES).clamp(14.0, 17.0) * size;
        let faint = DIM.lerp_to_gamma(TEXT, 0.55);
        widgets::sentence(painter, fact, Align2::LEFT_TOP, line, font, faint);
        let aim = self.voyage.goal(level);
        widgets::sentence(painter, goal, Align2::LEFT_CENTER, &aim, font, ACCENT);
    }

    /// In place of the Play button.
    pub fn locked(&self, rect: Rect) {
        let (painter, edge) = (self.painter, (1.0, DIM.gamma_multiply(0.35)));
        painter.rect_stroke(rect, ROUNDING, edge, StrokeKind::Inside);
        let (room, height) = (rect.shrink(12.0).translate(vec2(10.0, 0.0)), 12.0 * self.text_size);
        let room = room.shrink2(vec2(10.0, 0.0));
        let word = lettering::centred(painter, room, "Locked", height, DIM);
        padlock(painter, word.left_center() - vec2(15.0, 0.0), 15.0, DIM);
    }
}

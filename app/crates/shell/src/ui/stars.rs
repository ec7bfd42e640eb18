//! A level's stars, and what each asks.

use egui::{Align, Align2, Color32, Painter, Rect, pos2};
use orbstorm_runs::rules::MOST_STARS;

use super::theme::{DIM, GOLD, TEXT};
use super::widgets::{self, Icon};
use super::{lettering, outline};

/// From one star to the next, in their heights.
const PITCH: f32 = 1.3;

/// In words, from the first star. A mode without levels has none.
#[derive(Clone)]
pub struct Asks(pub Vec<String>);

impl Asks {
    /// A line for each.
    pub fn draw(&self, painter: &Painter, room: Rect, text: f32, earned: u8) {
        let height = room.height() / f32::from(MOST_STARS);
        for (place, words) in (0..).zip(&self.0) {
            let top = room.top() + f32::from(place) * height;
            let line = Rect::from_x_y_ranges(room.x_range(), top..=top + height);
            let (badge, rest) = line.split_left_right_at_x(line.left() + 1.05 * height);
            let (star, ink) = (Icon::Star.text(), color(place < earned));
            lettering::paint_within(painter, badge, Align2::LEFT_CENTER, star, 0.58 * height, ink);
            widgets::sentence(painter, rest, Align2::LEFT_CENTER, words, 14.0 * text, TEXT);
        }
    }
}

/// Three stars in a row, of which `earned` are lit.
pub fn rating(painter: &Painter, room: Rect, align: Align, earned: u8) {
    let pitch = (PITCH * room.height()).min(room.width() / f32::from(MOST_STARS));
    let left = align.align_size_within_range(pitch * f32::from(MOST_STARS), room.x_range()).min;
    outline::instead(painter.ctx(), &in_words(earned), || {
        for place in 0..MOST_STARS {
            let at = pos2(left + pitch * (f32::from(place) + 0.5), room.center().y);
            let (star, ink) = (Icon::Star.text(), color(place < earned));
            lettering::paint(painter, at, Align2::CENTER_CENTER, star, pitch / PITCH, ink);
        }
    });
}

pub fn in_words(earned: u8) -> String {
    format!("{earned} of {MOST_STARS} stars")
}

pub fn color(is_earned: bool) -> Color32 {
    if is_earned { GOLD } else { DIM.gamma_multiply(0.35) }
}

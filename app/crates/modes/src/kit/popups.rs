//! Floating score text, banners, and the room for toasts.

use orbstorm_shell::ui::theme::{ACCENT, GOLD, TEXT};
use orbstorm_shell::ui::toast_room;

use super::feedback::{Banner, ScoreText};
use super::layout::WALL;
use super::pen::Pen;

/// Of capitals at a scale of 1, in points.
const HEIGHT: f32 = 13.5;
const TAG_HEIGHT: f32 = 9.5;
/// How far down the tank a banner is written, unless the line's countdown needs the place.
const BANNER_PLACE: f32 = 0.45;
/// The share of the tank's height that a banner keeps clear to each side, and the opacity of a
/// score text that floats into it.
const CLEARANCE: f32 = 0.1;
const BEHIND_A_BANNER: f32 = 0.25;
/// The shares of its life in which a banner swells into place, and fades.
const ENTRANCE: f32 = 0.12;
const EXIT: f32 = 0.25;

/// A banner keeps under `warning`, which is how far down the tank something else is written.
pub fn show<'a>(
    pen: &Pen,
    texts: impl Iterator<Item = ScoreText<'a>>,
    banner: Option<Banner>,
    warning: Option<f32>,
) {
    toast_room::offer(pen.painter.ctx(), pen.layout.field.shrink(WALL));
    let depth = warning.map_or(BANNER_PLACE, |depth| {
        depth.clamp(BANNER_PLACE - CLEARANCE, 1.0 - 4.0 * CLEARANCE) + 2.0 * CLEARANCE
    });
    let is_in_sight = |at| pen.layout.field.contains(pen.view.to_screen(at));
    for text in texts.filter(|text| is_in_sight(text.at)) {
        let is_behind = banner.is_some() && (pen.depth_of(text.at.y) - depth).abs() < CLEARANCE;
        let opacity = text.opacity * if is_behind { BEHIND_A_BANNER } else { 1.0 };
        let ink = if text.accent { ACCENT } else { TEXT }.gamma_multiply(opacity);
        // The points are already multiplied, so the multiplier is a tag and not part of a sum.
        let (points, tag) = text.text.split_once(' ').unwrap_or((text.text, ""));
        let points = pen.shout(pen.view.to_screen(text.at), points, HEIGHT * text.scale, ink);
        let over = points.center_top() - egui::vec2(0.0, 0.6 * HEIGHT * pen.layout.text);
        pen.shout(over, tag, TAG_HEIGHT, GOLD.gamma_multiply(opacity));
    }
    if let Some(banner) = banner {
        show_banner(pen, banner, depth);
    }
}

fn show_banner(pen: &Pen, banner: Banner, depth: f32) {
    let entered = (banner.age / ENTRANCE).min(1.0);
    let swell = match pen.settings.reduce_motion {
        true => 1.0,
        false => egui::lerp(0.4..=1.0, egui::emath::easing::back_out(entered)),
    };
    let opacity = entered.min((1.0 - banner.age) / EXIT).clamp(0.0, 1.0);

    // A figure goes on a line of its own, or a phone would shrink the whole to fit.
    let (word, figure) = banner
        .text
        .split_once("! ")
        .map_or((banner.text, ""), |(word, rest)| (&banner.text[..=word.len()], rest));
    let (height, place) = (HEIGHT * banner.scale * swell, pen.down_the_field(depth));
    let word = pen.shout(place, word, height, GOLD.gamma_multiply(opacity));
    let (under, height) = (place + egui::vec2(0.0, 1.3 * word.height()), word.height());
    pen.shout(under, figure, 0.75 * height / pen.layout.text, TEXT.gamma_multiply(opacity));
}

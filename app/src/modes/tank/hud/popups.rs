//! Floating score text, and banners.

use super::line;
use crate::feel::{Banner, Feel};
use crate::modes::tank::canvas::Canvas;
use crate::ui::theme::{ACCENT, GOLD, TEXT};

/// Of capitals at a scale of 1, in points.
const HEIGHT: f32 = 13.5;
/// How far down the tank a banner is written, unless the line's countdown needs the place.
const BANNER_PLACE: f32 = 0.45;
/// The share of the tank's height that a banner keeps clear to each side, and the opacity of a
/// score text that floats into it.
const CLEARANCE: f32 = 0.1;
const BEHIND_A_BANNER: f32 = 0.25;
/// The shares of its life in which a banner swells into place, and fades.
const ENTRANCE: f32 = 0.12;
const EXIT: f32 = 0.25;

pub fn show(canvas: &Canvas, feel: &Feel) {
    let depth = match line::is_alarmed(canvas) {
        true => canvas.depth_of(canvas.status.line).max(BANNER_PLACE - CLEARANCE) + 2.0 * CLEARANCE,
        false => BANNER_PLACE,
    };
    let banner = feel.banner();
    for text in feel.score_texts().filter(|text| text.at.y < canvas.plan.tank.height) {
        let is_behind = banner.is_some() && (canvas.depth_of(text.at.y) - depth).abs() < CLEARANCE;
        let opacity = text.opacity * if is_behind { BEHIND_A_BANNER } else { 1.0 };
        let ink = if text.accent { ACCENT } else { TEXT }.gamma_multiply(opacity);
        canvas.shout(canvas.view.to_screen(text.at), text.text, HEIGHT * text.scale, ink);
    }
    if let Some(banner) = banner {
        show_banner(canvas, banner, depth);
    }
}

fn show_banner(canvas: &Canvas, banner: Banner, depth: f32) {
    let entered = (banner.age / ENTRANCE).min(1.0);
    let swell = match canvas.settings.reduce_motion {
        true => 1.0,
        false => egui::lerp(0.4..=1.0, egui::emath::easing::back_out(entered)),
    };
    let opacity = entered.min((1.0 - banner.age) / EXIT).clamp(0.0, 1.0);

    // A figure goes on a line of its own, or a phone would shrink the whole to fit.
    let (word, figure) = banner
        .text
        .split_once("! ")
        .map_or((banner.text, ""), |(word, rest)| (&banner.text[..=word.len()], rest));
    let (height, place) = (HEIGHT * banner.scale * swell, canvas.down_the_tank(depth));
    let word = canvas.shout(place, word, height, GOLD.gamma_multiply(opacity));
    let (under, height) = (place + egui::vec2(0.0, 1.3 * word.height()), word.height());
    canvas.shout(under, figure, 0.75 * height / canvas.layout.text, TEXT.gamma_multiply(opacity));
}

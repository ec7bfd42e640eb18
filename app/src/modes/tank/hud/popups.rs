//! Floating score text, and banners.

use crate::feel::Feel;
use crate::modes::tank::canvas::Canvas;
use crate::ui::theme::{ACCENT, GOLD, TEXT};

/// Of capitals at a scale of 1, in points.
const HEIGHT: f32 = 13.5;
/// How far down the tank a banner is written.
const BANNER_PLACE: f32 = 0.45;
/// The shares of its life in which a banner swells into place, and fades.
const ENTRANCE: f32 = 0.12;
const EXIT: f32 = 0.25;

pub fn show(canvas: &Canvas, feel: &Feel) {
    for text in feel.score_texts() {
        let ink = if text.accent { ACCENT } else { TEXT }.gamma_multiply(text.opacity);
        canvas.shout(canvas.view.to_screen(text.at), text.text, HEIGHT * text.scale, ink);
    }
    let Some(banner) = feel.banner() else { return };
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
    let (height, place) = (HEIGHT * banner.scale * swell, canvas.down_the_tank(BANNER_PLACE));
    let word = canvas.shout(place, word, height, GOLD.gamma_multiply(opacity));
    let (under, height) = (place + egui::vec2(0.0, 1.3 * word.height()), word.height());
    canvas.shout(under, figure, 0.75 * height / canvas.layout.text, TEXT.gamma_multiply(opacity));
}

//! Floating score text, banners, and the room for toasts.

use egui::{Id, Rect};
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

/// Writes a [prompt](Pen::prompt) that score texts keep off, from the next frame on.
pub fn prompt(pen: &Pen, share: f32, heading: &str, detail: &str, ink: egui::Color32) {
    let (middle, end) = (pen.down_the_field(share).y, pen.prompt(share, heading, detail, ink).y);
    let top = middle - HEIGHT * pen.layout.text;
    let band = Rect::from_x_y_ranges(pen.layout.field.x_range(), top..=end);
    pen.painter.ctx().data_mut(|data| data.insert_temp(prompt_id(), Some(band)));
}

fn prompt_id() -> Id {
    Id::unique("prompt")
}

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
    let prompt: Option<Rect> =
        pen.painter.ctx().data_mut(|data| data.remove_temp(prompt_id())).flatten();
    let meets_prompt = |text: &ScoreText| {
        // Its tag stands over it.
        let reach = 1.5 * HEIGHT * text.scale.max(1.0) * pen.layout.text;
        prompt.is_some_and(|band| band.expand(reach).contains(pen.view.to_screen(text.at)))
    };
    for text in texts.filter(|text| is_in_sight(text.at) && !meets_prompt(text)) {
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

#[cfg(test)]
mod tests {
    use egui::{Pos2, vec2};
    use orbstorm_engine::Tank;
    use orbstorm_engine::glam::dvec2;
    use orbstorm_runs::storage::Settings;
    use orbstorm_shell::ui::{outline, theme};

    use super::*;
    use crate::kit::controls::Device;
    use crate::kit::layout::{Layout, Needs};
    use crate::kit::view::View;

    #[test]
    fn score_texts_keep_off_a_prompt_for_as_long_as_it_shows() {
        let (window, tank) =
            (Rect::from_min_size(Pos2::ZERO, vec2(320.0, 568.0)), Tank::new(480.0, 760.0));
        let (aspect, text_size, actions) = (480.0 / 760.0, 1.5, None);
        let needs =
            Needs { aspect, meters: false, goal: false, actions, transport: false, text_size };
        let (context, layout) = (theme::context(), &Layout::new(window, needs));
        let (view, settings) = (View::new(&tank, layout.field, window, 1.0), &Settings::default());
        let frame = |has_prompt: bool| {
            let mut output = context.run_ui(Default::default(), |ui| {
                let (painter, device) = (ui.painter(), Device::Touch);
                let pen = &Pen { painter, layout, view, settings, device, clock: 0.0 };
                let at = |row: u8| dvec2(240.0, 20.0 * f64::from(row));
                let text = |row| ScoreText {
                    at: at(row),
                    text: "+10 ×2",
                    scale: 1.0,
                    opacity: 1.0,
                    accent: false,
                };
                show(pen, (1..38).map(text), None, None);
                if has_prompt {
                    prompt(pen, 0.74, "Save a picture?", "Press C", ACCENT);
                }
            });
            output.textures_delta.clear();
            outline::take(&context).items
        };
        frame(true);
        let items = frame(true);
        let (scores, words) = items.split_at(items.len() - 2);
        assert!(scores.len() > 30);
        assert!(!scores.iter().any(|it| words.iter().any(|line| line.rect.intersects(it.rect))));
        frame(false);
        assert_eq!(frame(false).len(), 2 * 37);
    }
}

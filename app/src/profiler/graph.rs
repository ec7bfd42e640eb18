//! The profile on screen: stage times stacked tick by tick, their legend, and the counters.

use std::time::Duration;

use egui::{Align2, Color32, Mesh, Rangef, Rect, RichText, Sense, TextStyle, Ui, vec2};

use super::drawing;
use super::history::{History, TICKS};
use crate::ui::theme;

/// In points.
const GRAPH_HEIGHT: f32 = 110.0;
const ROW_HEIGHT: f32 = 14.0;
const COLUMN_GAP: f32 = 14.0;
/// Neighbours in the stack differ in hue.
const PALETTE: [u32; 17] = [
    0x8d99c9, 0xb5763c, 0x3e9c8f, 0xc9c06a, 0xff8a3d, 0x6f7a8c, 0xa678f0, 0x58c95e, 0x3d9bff,
    0xf2557f, 0xffd84d, 0x45dbe0, 0xd45ad9, 0xb4ea72, 0xf0f0f5, 0xc2413a, 0x5457d6,
];

/// A name, its value if that is known, and its colour in the graph.
pub type Row = (&'static str, Option<String>, Option<Color32>);

/// `wall` is the wall time between ticks.
pub fn show(ui: &mut Ui, history: &History, wall: Option<Duration>) {
    let time = |ms: Option<f64>| ms.map(|ms| format!("{ms:.3}"));
    let drawn = drawing::times(ui.ctx()).map(|(name, ms)| (name, time(ms), None));
    table(ui, "Drawing, median GPU ms a frame", drawn.into());
    let Some(newest) = history.samples.back() else {
        ui.label(theme::note("No tick has been profiled yet. Resume, or step."));
        return;
    };
    if let Some(ceiling) = history.ceiling() {
        graph(ui, history, ceiling);
    } else {
        ui.label(RichText::new("GPU times are unavailable on this adapter.").color(theme::WARNING));
    }
    let stages =
        history.stage_times().map(|(place, name, ms)| (name, time(ms), Some(color(place))));
    table(ui, "GPU, median ms a tick", stages.collect());

    let wall = wall.map(|wall| wall.as_secs_f64() * 1e3);
    let totals = [("all stages", history.total()), ("wall time", wall)];
    let spans = history.host_times().chain(totals).map(|(name, ms)| (name, time(ms), None));
    table(ui, "Host and totals, ms a tick", spans.collect());

    let counts = newest.counters.named().map(|(name, count)| (name, Some(count.to_string()), None));
    table(ui, "Last tick", counts.collect());
}

/// The newest tick is on the right. One that was not timed leaves a gap.
fn graph(ui: &mut Ui, history: &History, ceiling: f64) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), GRAPH_HEIGHT), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0, Color32::from_black_alpha(140));
    let width = rect.width() / TICKS as f32;
    let mut bars = Mesh::default();
    for (age, sample) in history.samples.iter().rev().enumerate() {
        let (right, mut floor) = (rect.right() - age as f32 * width, rect.bottom());
        for &(name, ms) in sample.stages.iter().filter(|_| sample.total().is_some()) {
            let place = history.stages.iter().position(|&stage| stage == name);
            let top = floor - (ms.unwrap_or_default() / ceiling) as f32 * rect.height();
            let bar = Rect::from_x_y_ranges(Rangef::new(right - width, right), top..=floor);
            bars.add_colored_rect(bar, color(place.unwrap_or_default()));
            floor = top;
        }
    }
    painter.add(bars);
    let font = TextStyle::Small.resolve(ui.style());
    let scale = painter.layout_no_wrap(format!("{} ms", ceiling as f32), font, theme::TEXT);
    let place = Rect::from_min_size(rect.min, scale.size() + vec2(8.0, 2.0));
    painter.rect_filled(place, 0, Color32::from_black_alpha(200));
    painter.galley(place.min + vec2(4.0, 1.0), scale, theme::TEXT);
}

/// In two columns.
pub fn table(ui: &mut Ui, title: &str, rows: Vec<Row>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(theme::note(title));
    let lines = rows.len().div_ceil(2);
    let size = vec2(ui.available_width(), lines as f32 * ROW_HEIGHT + 4.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let (painter, font) = (ui.painter(), TextStyle::Small.resolve(ui.style()));
    let width = (rect.width() - COLUMN_GAP) / 2.0;
    for (index, (name, value, swatch)) in rows.into_iter().enumerate() {
        let (column, line) = ((index / lines) as f32, (index % lines) as f32);
        let mut start = rect.min + vec2(column * (width + COLUMN_GAP), (line + 0.5) * ROW_HEIGHT);
        let (value, ink) = value.map_or(("n/a".into(), theme::WARNING), |it| (it, theme::ACCENT));
        painter.text(start + vec2(width, 0.0), Align2::RIGHT_CENTER, value, theme::CODE, ink);
        if let Some(swatch) = swatch {
            let square = Rect::from_center_size(start + vec2(4.0, 0.0), vec2(8.0, 8.0));
            painter.rect_filled(square, 2, swatch);
            start.x += 12.0;
        }
        painter.text(start, Align2::LEFT_CENTER, name, font.clone(), theme::TEXT);
    }
}

fn color(place: usize) -> Color32 {
    let [_, r, g, b] = PALETTE[place % PALETTE.len()].to_be_bytes();
    Color32::from_rgb(r, g, b)
}

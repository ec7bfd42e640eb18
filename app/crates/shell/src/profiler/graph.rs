//! The profile on screen: stage times stacked tick by tick, what limits each, and the counters.

use std::time::Duration;

use egui::{Align2, Color32, Mesh, Rangef, Rect, RichText, Sense, TextStyle, Ui, vec2};
use orbstorm_engine::{Breakdown, StageCost};

use super::drawing;
use super::history::{History, TICKS, ms};
use crate::ui::theme;

const DRAWING: &str = "Drawing, median GPU ms a frame";
/// In points.
const GRAPH_HEIGHT: f32 = 70.0;
const ROW_HEIGHT: f32 = 14.0;
const COLUMN_GAP: f32 = 14.0;
/// The headings of a stage's figures, and where each ends, as a share of the width.
const FIGURES: [(&str, f32); 5] =
    [("ms", 0.475), ("%", 0.56), ("MB", 0.675), ("GB/s", 0.79), ("limit", 1.0)];
/// Neighbours in the stack differ in hue.
const PALETTE: [u32; 17] = [
    0x8d99c9, 0xb5763c, 0x3e9c8f, 0xc9c06a, 0xff8a3d, 0x6f7a8c, 0xa678f0, 0x58c95e, 0x3d9bff,
    0xf2557f, 0xffd84d, 0x45dbe0, 0xd45ad9, 0xb4ea72, 0xf0f0f5, 0xc2413a, 0x5457d6,
];

/// A name, and its value if that is known.
pub type Row = (&'static str, Option<String>);

/// `wall` is the wall time between ticks.
pub fn show(ui: &mut Ui, history: &History, wall: Option<Duration>) {
    let timed = |(name, ms): (_, Option<f64>)| (name, ms.map(|ms| format!("{ms:.3}")));
    let drawn = drawing::times(ui.ctx()).map(timed);
    let Some(newest) = history.samples.back() else {
        ui.label(theme::note("Waiting for the times of a tick."));
        return table(ui, DRAWING, drawn.into());
    };
    if let Some(ceiling) = history.ceiling() {
        graph(ui, history, ceiling);
    } else {
        ui.label(RichText::new("GPU times are unavailable on this adapter.").color(theme::WARNING));
    }
    let breakdown = history.breakdown();
    stages(ui, history, &breakdown);
    if let Some((roofline, over)) = history.floor.roofline().zip(breakdown.over_floor) {
        let [copy, dispatch] = [roofline.copy_gb_per_s, roofline.dispatch_us].map(short);
        let floor = format!("{over:.1} × the floor: {copy} GB/s, and {dispatch} µs a dispatch");
        ui.label(theme::note(floor).color(theme::TEXT));
    }
    for hint in &breakdown.hints {
        ui.label(theme::note(hint.to_string()).color(theme::WARNING));
    }
    table(ui, DRAWING, drawn.into());
    let spans = history.host_times().chain([("wall time", wall.map(ms))]);
    table(ui, "Host, ms a tick", spans.map(timed).collect());
    let counts = newest.counters.named().map(|(name, count)| (name, Some(count.to_string())));
    table(ui, "Last tick", counts.collect());
}

/// A line for each stage, and one for their sum.
fn stages(ui: &mut Ui, history: &History, Breakdown { stages, total, .. }: &Breakdown) {
    let size = vec2(ui.available_width(), (stages.len() + 2) as f32 * ROW_HEIGHT + 2.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let (painter, font) = (ui.painter(), TextStyle::Small.resolve(ui.style()));
    let at =
        |share: f32, line: usize| rect.min + vec2(share * size.x, (line as f32 + 0.5) * ROW_HEIGHT);
    painter.text(at(0.0, 0), Align2::LEFT_CENTER, "GPU, a typical tick", font.clone(), theme::DIM);
    for (heading, end) in FIGURES {
        painter.text(at(end, 0), Align2::RIGHT_CENTER, heading, font.clone(), theme::DIM);
    }
    for (stage, line) in stages.iter().chain([total]).zip(1..) {
        let &StageCost { name, ms, percent, bytes, gb_per_s, limit, .. } = stage;
        if line <= stages.len() {
            let square = Rect::from_center_size(at(0.0, line) + vec2(4.0, 0.0), vec2(8.0, 8.0));
            painter.rect_filled(square, 2, color(history.place(name)));
        }
        let start = at(0.0, line) + vec2(12.0, 0.0);
        painter.text(start, Align2::LEFT_CENTER, name, font.clone(), theme::TEXT);
        let figures = [
            ms.map(|ms| if ms < 1.0 { format!("{ms:.3}") } else { short(ms) }),
            percent.map(|percent| format!("{percent:.0}")),
            Some(short(bytes as f64 / 1e6)),
            gb_per_s.map(short),
            limit.map(|limit| limit.to_string()),
        ];
        for (figure, (_, end)) in figures.into_iter().zip(FIGURES) {
            value(painter, at(end, line), figure);
        }
    }
}

/// In four characters, up to 9,999.
fn short(figure: f64) -> String {
    format!("{figure:.*}", usize::from(figure < 9.995) + usize::from(figure < 99.95))
}

fn value(painter: &egui::Painter, right: egui::Pos2, value: Option<String>) {
    let (value, ink) = value.map_or(("n/a".into(), theme::WARNING), |it| (it, theme::ACCENT));
    painter.text(right, Align2::RIGHT_CENTER, value, theme::CODE, ink);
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
        for (name, time) in sample.by_stage().into_iter().filter(|_| sample.gpu_time().is_some()) {
            let top = floor - (ms(time.unwrap_or_default()) / ceiling) as f32 * rect.height();
            let bar = Rect::from_x_y_ranges(Rangef::new(right - width, right), top..=floor);
            bars.add_colored_rect(bar, color(history.place(name)));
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
    for (index, (name, figure)) in rows.into_iter().enumerate() {
        let (column, line) = ((index / lines) as f32, (index % lines) as f32);
        let start = rect.min + vec2(column * (width + COLUMN_GAP), (line + 0.5) * ROW_HEIGHT);
        value(painter, start + vec2(width, 0.0), figure);
        painter.text(start, Align2::LEFT_CENTER, name, font.clone(), theme::TEXT);
    }
}

fn color(place: usize) -> Color32 {
    let [_, r, g, b] = PALETTE[place % PALETTE.len()].to_be_bytes();
    Color32::from_rgb(r, g, b)
}

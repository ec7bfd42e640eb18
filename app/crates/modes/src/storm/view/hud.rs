//! Round the stage: the goal and the pace, the score, and the Supernova button.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Rect, StrokeKind, vec2};
use orbstorm_runs::rules::{clock, grouped, ticks};
use orbstorm_shell::ui::theme::{ACCENT, DANGER, DIM, GOLD, NIGHT, TEXT, WARNING};
use orbstorm_shell::ui::widgets;

use crate::kit::controls::Device;
use crate::kit::layout::{WALL, band};
use crate::kit::pen::{LABEL, TRACK};
use crate::kit::tank::view::canvas::Canvas;
use crate::kit::tank::view::hud::icons::IconPen;
use crate::storm::StormGame;
use crate::storm::rules::Pace;

pub const GOOD: Color32 = Color32::from_rgb(120, 232, 160);
/// The clock turns red at this.
const FEW_TICKS: u64 = ticks(10.0);
/// The opacity of the glass round the stage, which keeps the sky out of the words: when it is whole,
/// and when it is zoomed. Then the magnification that counts as zoomed.
const GLASS: RangeInclusive<f32> = 0.7..=0.94;
const GLAZED_AT: f32 = 1.12;

/// Covers what lies outside the stage in `window`.
pub fn glaze(canvas: &Canvas, window: Rect, magnification: f64) {
    let opacity = egui::remap_clamp(magnification as f32, 1.0..=GLAZED_AT, GLASS);
    let stage = canvas.layout.field.expand(WALL / 2.0);
    let panes = match canvas.layout.is_wide {
        true => [window.with_max_x(stage.left()), window.with_min_x(stage.right())],
        false => [window.with_max_y(stage.top()), window.with_min_y(stage.bottom())],
    };
    for pane in panes {
        canvas.painter.rect_filled(pane, 0, NIGHT.gamma_multiply(opacity));
    }
}

pub fn goal(canvas: &Canvas, game: &StormGame) {
    let (room, design, painter) = (canvas.layout.goal, game.design(), canvas.painter);
    let (mut words, track, under) = match canvas.layout.is_wide {
        true => (band(room, 0.0, 0.54), band(room, 0.6, 0.7), band(room, 0.8, 1.0)),
        false => (band(room, 0.0, 0.42), band(room, 0.46, 0.6), band(room, 0.7, 1.0)),
    };
    if let Some(left) = game.ticks_left() {
        let ink = if left < FEW_TICKS && game.load().is_none() { DANGER } else { TEXT };
        let end = words.split_left_right_at_fraction(0.76).1;
        // Rounded up, so that it reads 0:00 only at the end.
        let time = clock(left.next_multiple_of(ticks(1.0)));
        words.max.x = canvas.label(end, Align2::RIGHT_CENTER, &time, 1.4 * LABEL, ink).left() - 6.0;
    }
    if let Some(color) = design.goal.color() {
        let radius = 8.0 * canvas.layout.scale;
        let centre = words.left_center() + vec2(radius, 0.0);
        IconPen { painter, centre, radius, ink: canvas.tint(color as u8) }.chip(color as u8);
        words.min.x += 2.6 * radius;
    }
    widgets::sentence(
        painter,
        words,
        Align2::LEFT_CENTER,
        &design.task,
        15.0 * canvas.layout.text,
        GOLD,
    );

    let (pace, ink) = match (game.standing(), game.load()) {
        _ if game.ticks_left().is_none() || game.ticks() == 0 => ("", GOOD),
        (_, None) if game.can_be_given_up() => ("", TEXT),
        (Pace::Ahead, None) => ("On pace", GOOD),
        (Pace::Close, None) => ("Slipping", TEXT),
        (Pace::Behind, None) => ("Behind", WARNING),
        (Pace::Ahead, Some(_)) => ("Safe", GOOD),
        (Pace::Close, Some(_)) => ("Nearly full", WARNING),
        (Pace::Behind, Some(_)) => ("Too full", DANGER),
    };
    canvas.bar(track, game.load().unwrap_or(game.progress()) as f32, ink);
    if game.ticks_left().is_some() && game.load().is_none() {
        let x = egui::lerp(track.x_range(), game.time_used() as f32);
        painter.vline(x, track.y_range().expand(2.0), (2.0, TEXT));
    }
    let figure = game.load().map_or(game.figure(), |load| format!("{:.0}% full", 100.0 * load));
    let under = if canvas.layout.is_wide {
        under
    } else {
        under.with_max_x(canvas.layout.meters[0].left())
    };
    let par = game.next_par().filter(|_| game.ticks_left().is_some());
    let (first, second) = under.split_left_right_at_fraction(par.map_or(1.0, |_| 0.66));
    let words = format!("{figure}  {pace}");
    canvas.label(first, Align2::LEFT_CENTER, words.trim_end(), 1.1 * LABEL, ink);
    if let Some((stars, left)) = par {
        let words = format!("{stars}★ {}", clock(left.next_multiple_of(ticks(1.0))));
        let room = second.shrink2(vec2(4.0, 0.0));
        canvas.label(room, Align2::RIGHT_CENTER, &words, LABEL, TEXT);
    }
}

pub fn score(canvas: &Canvas) {
    let (status, points) = (canvas.status, grouped(canvas.status.tally.points));
    let fever = if status.fever_left.is_some() { 2 } else { 1 };
    let (words, ink) = match status.chain.max(1).saturating_mul(fever) {
        1 => (points, DIM),
        times => (format!("×{times}  {points}"), if fever > 1 { GOLD } else { ACCENT }),
    };
    canvas.label(canvas.layout.meters[0], Align2::RIGHT_CENTER, &words, LABEL, ink);
}

/// It fills with the star's colour as that grows, and a notch marks the size that is wanted.
pub fn trigger(canvas: &Canvas, game: &StormGame) {
    let (place, scale, painter) = (canvas.layout.next, canvas.layout.scale, canvas.painter);
    if !place.is_positive() {
        return;
    }
    let (rounding, star) = (12.0 * scale, game.star());
    painter.rect_filled(place, rounding, TRACK.gamma_multiply(0.6));
    let (charge, wanted) = (game.charge() as f32, game.wanted_charge() as f32);
    if star.is_solid() {
        let filled = place.with_max_x(egui::lerp(place.x_range(), charge));
        let tint =
            canvas.tint(star.family).gamma_multiply(if game.is_ready() { 0.6 } else { 0.35 });
        painter.with_clip_rect(filled).rect_filled(place, rounding, tint);
    }
    let x = egui::lerp(place.x_range(), wanted).min(place.right() - rounding);
    for end in [place.top(), place.bottom() - 5.0 * scale] {
        painter.vline(x, end..=end + 5.0 * scale, (2.0 * scale, TEXT));
    }
    let is_live = game.is_ready() || game.can_be_given_up();
    if is_live {
        let width = if charge >= wanted { 2.0 + 1.5 * canvas.pulse(1.5) } else { 1.0 };
        painter.rect_stroke(place, rounding, (width * scale, GOLD), StrokeKind::Inside);
    }
    let key = match canvas.device {
        Device::Mouse if is_live => " · Right click",
        Device::Keyboard if is_live => " · Space",
        _ => "",
    };
    let state = match game.supernovas_left() {
        _ if star.is_solid() => format!("Star {}%{key}", (100.0 * charge).floor()),
        Some(left) => format!("{left} left"),
        None => "No star yet".into(),
    };
    let (name, ink) = (
        if game.can_be_given_up() { "New star" } else { "Supernova" },
        if star.is_solid() { TEXT } else { DIM },
    );
    let (above, below) = place.shrink(8.0 * scale).split_top_bottom_at_fraction(0.58);
    canvas.label(above.shrink(2.0), Align2::CENTER_CENTER, name, 1.6 * LABEL, ink);
    canvas.label(below.shrink(1.0), Align2::CENTER_BOTTOM, &state, 0.9 * LABEL, ink);
}

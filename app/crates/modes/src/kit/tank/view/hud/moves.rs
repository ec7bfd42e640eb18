//! The energy pool, and a button for each move.

use egui::{Align2, Color32, Rect, StrokeKind, vec2};
use orbstorm_runs::rules::Move;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, NIGHT, TEXT};

use super::icons::IconPen;
use crate::kit::controls::MOVE_KEYS;
use crate::kit::layout::{Layout, cell};
use crate::kit::pen::{LABEL, TRACK};
use crate::kit::tank::rules::{Energy, MOST_ENERGY, MoveRules};
use crate::kit::tank::view::canvas::Canvas;

/// In points: the pool's meter where it stands over the buttons, and the gap between two.
const METER: f32 = 20.0;
const GAP: f32 = 4.0;

/// The pool's place, and each move's. While none is unlocked, the pool has none.
pub fn places(layout: &Layout) -> (Rect, [Rect; Move::COUNT]) {
    let (room, gap) = (layout.actions, GAP * layout.scale);
    let (pool, rest) = if layout.are_actions_locked {
        (Rect::NOTHING, room)
    } else if layout.is_wide {
        let pool = room.with_max_y(room.top() + METER * layout.scale);
        (pool, room.with_min_y(pool.bottom() + 2.0 * gap))
    } else {
        let (pool, rest) = room.split_left_right_at_fraction(0.19);
        (pool.with_max_x(pool.right() - 2.0 * gap), rest)
    };
    let grid = if rest.height() > 0.5 * rest.width() { [1, Move::COUNT] } else { [Move::COUNT, 1] };
    (pool, std::array::from_fn(|index| cell(rest, grid, index, gap)))
}

/// `focus` is the move under the pointer, or the one that a gamepad has chosen.
pub fn show(canvas: &Canvas, energy: Energy, focus: Option<Move>) {
    let (pool, buttons) = places(canvas.layout);
    if canvas.layout.are_actions_locked {
        for (what, place) in Move::ALL.into_iter().zip(buttons) {
            let ink = if focus == Some(what) { TEXT } else { DIM.lerp_to_gamma(NIGHT, 0.2) };
            let (above, below) = place.split_top_bottom_at_fraction(0.62);
            pen(canvas, above, 0.4, ink).padlock();
            let level = what.rules().unlocks_at.to_string();
            canvas.label(
                below.shrink2(vec2(2.0, 0.0)),
                Align2::CENTER_BOTTOM,
                &level,
                0.7 * LABEL,
                ink,
            );
        }
        return;
    }
    show_pool(canvas, pool, energy);
    for (what, place) in Move::ALL.into_iter().zip(buttons) {
        show_button(canvas, what, place, energy, focus == Some(what));
    }
}

fn show_pool(canvas: &Canvas, room: Rect, energy: Energy) {
    let figure = energy.pool.floor().to_string();
    let track = if canvas.layout.is_wide {
        canvas.meter(room, "Energy", &figure, ACCENT)
    } else {
        let (name, meter) = room.shrink2(vec2(0.0, 2.0)).split_top_bottom_at_fraction(0.36);
        canvas.label(name, Align2::LEFT_CENTER, "Energy", 0.85 * LABEL, DIM);
        canvas.meter(meter, &figure, "", ACCENT)
    };
    canvas.bar(track, (energy.pool / MOST_ENERGY) as f32, ACCENT);
    for what in &Move::ALL[..Move::COUNT - 1] {
        let x = egui::lerp(track.x_range(), (what.rules().price / MOST_ENERGY) as f32);
        canvas.painter.vline(x, track.y_range(), (1.5, NIGHT));
    }
}

fn show_button(canvas: &Canvas, what: Move, place: Rect, energy: Energy, has_focus: bool) {
    let (rules, scale, painter) = (what.rules(), canvas.layout.scale, canvas.painter);
    let (is_locked, is_ready) = (!canvas.plan.has(what), energy.allows(canvas.plan, what));
    let is_aimed = energy.aiming == Some(what);
    let ink = match (is_locked, is_ready) {
        (true, _) => DIM.lerp_to_gamma(NIGHT, 0.35),
        (_, true) => GOLD,
        _ => DIM,
    };
    let rounding = 9.0 * scale;
    painter.rect_filled(place, rounding, TRACK.gamma_multiply(if is_locked { 0.3 } else { 0.55 }));
    if !is_locked {
        // It fills from the left as the pool nears its price.
        let end = egui::lerp(place.x_range(), (energy.pool / rules.price).min(1.0) as f32);
        let fill = if is_ready { GOLD } else { ACCENT }.gamma_multiply(0.16);
        painter.with_clip_rect(place.with_max_x(end)).rect_filled(place, rounding, fill);
    }
    if has_focus || is_ready {
        let edge = if has_focus || is_aimed { (2.0 * scale, TEXT) } else { (1.2 * scale, GOLD) };
        painter.rect_stroke(place, rounding, edge, StrokeKind::Inside);
    }

    let price = match is_locked {
        true => format!("Lv {}", rules.unlocks_at),
        false => rules.price.to_string(),
    };
    let key =
        if canvas.device.has_keys() && !is_locked { MOVE_KEYS[what as usize].name() } else { "" };
    let room = place.shrink(4.0 * scale);
    let picture = if room.width() > 2.5 * room.height() {
        let picture = room.with_max_x(room.left() + 1.2 * room.height());
        let words = room.with_min_x(picture.right() + 4.0 * scale).with_max_x(room.right() - 4.0);
        let (name, end) = words.split_left_right_at_fraction(0.86);
        let (above, below) = name.split_top_bottom_at_fraction(0.55);
        canvas.label(above.shrink(1.0), Align2::LEFT_CENTER, rules.name, LABEL, ink);
        let below = below.translate(vec2(0.0, 1.0));
        canvas.label(below.shrink(1.0), Align2::LEFT_CENTER, &price, 0.8 * LABEL, DIM);
        canvas.label(end, Align2::RIGHT_CENTER, key, LABEL, DIM);
        picture
    } else {
        let (picture, words) = room.split_top_bottom_at_fraction(0.72);
        let (words, name) =
            (words.expand2(vec2(1.0, 0.0)), if is_locked { &price } else { rules.name });
        canvas.label(words, Align2::CENTER_BOTTOM, name, 0.8 * LABEL, ink);
        let corner = picture.with_max_x(picture.left() + 0.2 * picture.width());
        canvas.label(corner, Align2::LEFT_TOP, key, 0.65 * LABEL, DIM);
        picture
    };
    match (is_locked, is_aimed) {
        (true, _) => pen(canvas, picture, 0.32, ink).padlock(),
        (_, true) => pen(canvas, picture, 0.42, TEXT).cross(),
        _ => pen(canvas, picture, 0.42, ink).draw_move(what),
    }
}

/// Its radius is a `share` of the room's shorter side.
fn pen<'a>(canvas: &Canvas<'a>, room: Rect, share: f32, ink: Color32) -> IconPen<'a> {
    let radius = share * room.size().min_elem();
    IconPen { painter: canvas.painter, centre: room.center(), radius, ink }
}

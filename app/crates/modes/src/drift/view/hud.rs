//! Round the field: the level, the energy, the chain, and what things cost.

use egui::{Align2, Rect, vec2};
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, TEXT};

use super::chart::Inks;
use crate::drift::rules::{LEAST_COST, LONGEST_CHAIN, MOST_COST, Push, Voyage, WALL_COST};
use crate::kit::layout::cell;
use crate::kit::pen::{LABEL, Pen};

/// `push` is the one being aimed.
pub fn show(pen: &Pen, voyage: &Voyage, push: Option<Push>) {
    let layout = pen.layout;
    let (for_energy, for_chain) = match layout.is_wide {
        true => (layout.meters[0], layout.meters[1]),
        // Clear of the field's top wall, which has the colour of energy.
        false => {
            let up = vec2(0.0, -3.0 * layout.scale);
            (layout.meters[0].union(layout.meters[1]).translate(up), layout.meters[2].translate(up))
        }
    };
    energy(pen, for_energy, voyage, push.map_or(0, Push::cost));
    chain(pen, for_chain, voyage.chain);
    let (name, figure) = layout.next.split_top_bottom_at_fraction(0.36);
    pen.label(name, Align2::RIGHT_BOTTOM, "Level", LABEL, DIM);
    pen.label(
        figure.shrink2(vec2(0.0, 4.0)),
        Align2::RIGHT_CENTER,
        &voyage.number.to_string(),
        1.8 * LABEL,
        TEXT,
    );
    prices(pen);
}

/// The part that the push would take is in gold.
fn energy(pen: &Pen, place: Rect, voyage: &Voyage, cost: u32) {
    let Some(level) = &voyage.level else {
        return pen.bar(pen.meter(place, "Energy", "", DIM), 0.0, DIM);
    };
    let is_low = voyage.energy <= WALL_COST && voyage.target().is_some();
    let ink = match is_low {
        true => Inks::of(pen.settings).harm.lerp_to_gamma(TEXT, 0.5 * (1.0 - pen.pulse(1.2))),
        false => ACCENT,
    };
    let price = if cost > 0 { format!(" · Push {cost}") } else { String::new() };
    let name = format!("Energy {}{price}", voyage.energy);
    let track = pen.meter(place, &name, "", if cost > 0 { GOLD } else { ink });
    let share = |energy: u32| energy as f32 / level.energy.max(1) as f32;
    pen.bar(track, share(voyage.energy), ink);
    if cost > 0 {
        let [from, to] = [voyage.energy.saturating_sub(cost), voyage.energy]
            .map(|it| egui::lerp(track.x_range(), share(it)));
        let spent = Rect::from_x_y_ranges(from..=to, track.y_range().expand(1.0));
        pen.painter.rect_filled(spent, track.height() / 2.0, GOLD);
    }
}

/// A pip for each link.
fn chain(pen: &Pen, place: Rect, links: u32) {
    let (figure, ink) =
        if links == 0 { (String::new(), DIM) } else { (format!("×{links}"), GOLD) };
    let track = pen.meter(place, "Chain", &figure, ink);
    for link in 0..LONGEST_CHAIN {
        let pip = cell(track, [LONGEST_CHAIN as usize, 1], link as usize, track.height() / 2.0);
        pen.bar(pip, f32::from(link < links), GOLD);
    }
}

/// Under the field, or beside it.
fn prices(pen: &Pen) {
    let (room, push) = (pen.layout.legend, format!("{LEAST_COST} to {MOST_COST}"));
    if !pen.layout.is_wide {
        let line = format!("A push costs {push} · A wall {WALL_COST}");
        pen.label(room, Align2::CENTER_CENTER, &line, 0.9 * LABEL, DIM);
        return;
    }
    let rows =
        [("Energy costs", String::new()), ("A push", push), ("A wall", WALL_COST.to_string())];
    let room = room.with_min_y(room.top().max(room.bottom() - 66.0 * pen.layout.text));
    for (index, (name, price)) in rows.iter().enumerate() {
        let ink = if price.is_empty() { ACCENT } else { DIM };
        let (left, right) =
            cell(room, [1, rows.len()], index, 0.0).split_left_right_at_fraction(0.6);
        pen.label(left, Align2::LEFT_CENTER, name, 0.9 * LABEL, ink);
        pen.label(right, Align2::RIGHT_CENTER, price, 0.9 * LABEL, TEXT);
    }
}

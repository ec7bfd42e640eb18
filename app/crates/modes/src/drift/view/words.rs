//! What Drift says: its lesson, why something was refused, and how a level ended.

use egui::Align;
use orbstorm_runs::rules::grouped;
use orbstorm_shell::ui::theme::{ACCENT, DANGER, GOLD, WARNING};

use crate::drift::rules::{FIELD, Phase, Voyage, WALL_COST};
use crate::kit::controls::Device;
use crate::kit::layout::WALL;
use crate::kit::pen::{Card, Pen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooShort,
    OffTheProbe,
    InFlight,
}

/// In points, before the player's text size: the height of a card of two lines.
const CARD_HEIGHT: f32 = 56.0;

/// Beside the field or under it. With no room there, at the end of it that is further from what
/// matters now.
pub fn show(pen: &Pen, voyage: &Voyage, card: &Card) {
    let (layout, window) = (pen.layout, pen.painter.ctx().content_rect());
    if layout.is_wide {
        return pen.card_in(layout.meters[2].with_max_y(layout.transport.top()), Align::Min, card);
    }
    let is_replay = layout.transport.height() > 0.0;
    let top =
        if is_replay { layout.transport.bottom() } else { layout.field.bottom() + 2.0 * WALL };
    let below = layout.legend.with_min_y(top).with_max_y(window.bottom() - WALL);
    if below.height() >= CARD_HEIGHT * layout.text {
        let lowest =
            below.bottom().min(layout.transport.bottom() + 1.4 * CARD_HEIGHT * layout.text);
        return pen.card_in(below.with_max_y(lowest), Align::Max, card);
    }
    let wells = voyage.level.iter().flat_map(|level| &level.wells).map(|well| well.at);
    let places =
        wells.filter(|_| voyage.is_revealed()).chain(voyage.target()).chain([voyage.probe]);
    let (low, high) =
        places.fold((FIELD.y, 0.0_f64), |(low, high), at| (low.min(at.y), high.max(at.y)));
    // It stays put during a flight.
    let is_top_clear = matches!(voyage.phase, Phase::Flying(_)) || FIELD.y - high >= low;
    pen.card(if is_top_clear { Align::Min } else { Align::Max }, card);
}

/// Each step goes once it has been done. `is_aiming` is whether letting go would push.
pub fn lesson(voyage: &Voyage, is_aiming: bool, device: Device) -> Option<Card> {
    let (heading, detail) = match (voyage.phase, voyage.path.len(), is_aiming) {
        (Phase::Anchored, 0, false) => ("Aim", format!("{} towards the gold ring", aiming(device))),
        (Phase::Anchored, 0, true) => {
            ("Push", format!("{}. A longer arrow costs more", pushing(device)))
        }
        (Phase::Flying(_), 1, _) => {
            ("Watch the trail", "Hidden wells bend the probe's path".into())
        }
        (Phase::Anchored, _, false) => {
            ("Pass the ring", format!("Allow for the bend. A wall costs {WALL_COST} energy"))
        }
        _ => return None,
    };
    Some(Card::new(heading, detail, ACCENT))
}

pub fn charting(level: u32) -> Card {
    Card::new(format!("Charting level {level}"), "Trial probes are finding a way through", ACCENT)
}

pub fn refusing(refusal: Refusal, device: Device) -> Card {
    let (heading, detail) = match refusal {
        Refusal::TooShort => match device {
            Device::Mouse | Device::Touch => {
                ("Too short", "That cost nothing. Drag further".into())
            }
            _ => ("Aim first", aiming(device).to_string()),
        },
        Refusal::OffTheProbe => {
            ("Start on the probe", "Press on it, and drag the way to go".into())
        }
        Refusal::InFlight => ("In flight", "Push again when the probe has stopped".into()),
    };
    Card::new(heading, detail, WARNING)
}

/// A replay has no `device` to go on with.
pub fn ending(voyage: &Voyage, device: Option<Device>) -> Card {
    let onward = match device {
        Some(Device::Mouse) => " Click to go on",
        Some(Device::Touch) => " Tap to go on",
        Some(Device::Keyboard) => " Space goes on",
        Some(Device::Gamepad) => " The bottom button goes on",
        None => "",
    };
    if voyage.phase == Phase::Stranded {
        return Card::new(
            "Out of energy",
            format!("These wells were pulling you.{onward}"),
            DANGER,
        );
    }
    // The first level may be cleared before its lesson has spoken of them.
    let wells = if voyage.number == 1 { "These hidden wells bent your path.\n" } else { "" };
    let detail = format!("{wells}+{} for the energy left.{onward}", grouped(voyage.bonus()));
    Card::new(format!("Level {} cleared", voyage.number), detail, GOLD)
}

fn aiming(device: Device) -> &'static str {
    match device {
        Device::Mouse | Device::Touch => "Press on the probe and drag",
        Device::Keyboard => "Hold the arrow keys to point",
        Device::Gamepad => "Tilt the stick to point",
    }
}

fn pushing(device: Device) -> &'static str {
    match device {
        Device::Mouse => "Release the button",
        Device::Touch => "Lift your finger",
        Device::Keyboard => "Press Space",
        Device::Gamepad => "Press the bottom button",
    }
}

//! Words about the moves: what one does, why it was refused, and that it has become ready.

use egui::Color32;
use orbstorm_runs::rules::Move;
use orbstorm_shell::ui::theme::{ACCENT, DIM, GOLD, WARNING};

use crate::kit::controls::{Device, MOVE_KEYS};
use crate::kit::pen::Card;
use crate::kit::tank::rules::{Energy, MoveRules, Plan};

/// Seconds on show.
const REFUSAL: f32 = 2.5;
const NEWS: f32 = 5.0;

#[derive(Debug, Default)]
pub struct Hints {
    /// With the seconds that it has left.
    shown: Option<(Card, f32)>,
    /// How many moves have been announced. They are in order of price.
    announced: usize,
}

impl Hints {
    pub fn card(&self) -> Option<Card> {
        self.shown.clone().map(|(card, left)| card.fading(left))
    }

    pub fn refuse(&mut self, what: Move, energy: Energy, plan: &Plan) {
        self.object(Card { ink: WARNING, ..describe(what, energy, plan) });
    }

    /// Says, briefly, why a press did nothing.
    pub fn object(&mut self, card: Card) {
        self.shown = Some((card, REFUSAL));
    }

    pub fn want_body(&mut self) {
        self.object(Card::new("No body there", "Resonance needs one, to take its kind", WARNING));
    }

    pub fn tell(&mut self, card: Card) {
        self.shown = Some((card, NEWS));
    }

    pub fn clear(&mut self) {
        self.shown = None;
    }

    pub fn update(&mut self, seconds: f32) {
        self.shown.take_if(|(_, left)| {
            *left -= seconds;
            *left <= 0.0
        });
    }

    /// Says so if a move is ready for the first time in this run. Returns whether it did.
    pub fn announce(&mut self, energy: Energy, plan: &Plan, device: Device) -> bool {
        let fresh = Move::ALL[self.announced..].iter().rfind(|&&what| energy.allows(plan, what));
        let Some(&what) = fresh.filter(|_| self.shown.is_none()) else { return false };
        let key = MOVE_KEYS[what as usize].name();
        let how = match device {
            Device::Mouse => format!("Click it, or press {key}"),
            Device::Touch => "Tap it".into(),
            Device::Keyboard => format!("Press {key}"),
            Device::Gamepad => "Press the top button".into(),
        };
        let (heading, does) = (format!("{} is ready", what.rules().name), what.rules().does);
        self.shown = Some((Card::new(heading, format!("{does}. {how}"), GOLD), NEWS));
        self.announced = what as usize + 1;
        true
    }
}

/// What a move does, and what stands in its way.
pub fn describe(what: Move, energy: Energy, plan: &Plan) -> Card {
    let rules = what.rules();
    let card = |state: &str, detail: String, ink: Color32| {
        Card::new(format!("{}{state}", rules.name), detail, ink)
    };
    if !plan.has(what) {
        card(" is locked", format!("Reach Odyssey level {}", rules.unlocks_at), DIM)
    } else if energy.allows(plan, what) {
        card("", rules.does.into(), GOLD)
    } else {
        let short = (rules.price - energy.pool).ceil();
        card("", format!("{}. It needs {short} more energy", rules.does), ACCENT)
    }
}

/// How to place a move that is being aimed.
pub fn placing(what: Move, device: Device) -> Card {
    let how = match device {
        Device::Mouse => "Click to place it. Right-click to cancel",
        Device::Touch => "Slide, and lift to place it. Its button cancels",
        Device::Keyboard => "Space places it. Esc cancels",
        Device::Gamepad => "The bottom button places it. The right one cancels",
    };
    Card::new(format!("{} · slow motion", what.rules().name), how, ACCENT)
}

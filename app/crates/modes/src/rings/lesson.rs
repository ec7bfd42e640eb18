//! The first round's lesson: a card at a time, each gone once it has been done.

use orbstorm_runs::rules::{Rules, Tally};
use orbstorm_shell::ui::theme::{ACCENT, WARNING};

use super::board::RINGS;
use super::rules::Rings;
use crate::kit::controls::Device;
use crate::kit::pen::Card;

/// The last card stays for at least this many seconds, and until the next drop.
const READING_TIME: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Drop,
    Match,
    Turn,
    KeepRoom,
    Done,
}

#[derive(Debug)]
pub struct Lesson {
    pub step: Step,
    /// Seconds since the step began, and how things stood then.
    age: f32,
    tally: Tally,
    turns: [i32; RINGS],
}

impl Lesson {
    pub fn new(game: &Rings) -> Self {
        Self { step: Step::Drop, age: 0.0, tally: game.tally(), turns: game.state().turns }
    }

    pub fn is_done(&self) -> bool {
        self.step == Step::Done
    }

    pub fn update(&mut self, seconds: f32, game: &Rings) {
        self.age += seconds;
        let has_dropped = game.tally().turns > self.tally.turns;
        let step = match self.step {
            Step::Drop if has_dropped => Step::Match,
            Step::Match if game.tally().scorings > self.tally.scorings => Step::Turn,
            Step::Turn if game.state().turns != self.turns => Step::KeepRoom,
            Step::KeepRoom if has_dropped && self.age >= READING_TIME => Step::Done,
            _ => return,
        };
        *self = Self { step, ..Self::new(game) };
    }

    pub fn card(&self, device: Device) -> Option<Card> {
        let (heading, detail) = match (self.step, device) {
            (Step::Drop, Device::Mouse) => ("Drop", "Click a sector, and the orb falls in"),
            (Step::Drop, Device::Touch) => ("Drop", "Tap a sector, and the orb falls in"),
            (Step::Drop, Device::Keyboard) => ("Drop", "Left and right to aim, then Space"),
            (Step::Drop, Device::Gamepad) => ("Drop", "Left and right, then the bottom button"),
            (Step::Match, _) => ("Match three", "Join a colour round a ring, or across rings"),
            (Step::Turn, Device::Mouse | Device::Touch) => {
                ("Turn a ring", "Drag it round. A turn takes one energy")
            }
            (Step::Turn, Device::Keyboard) => ("Turn a ring", "Up and down to choose, then Q or E"),
            (Step::Turn, Device::Gamepad) => {
                ("Turn a ring", "Up and down to choose, then a shoulder")
            }
            (Step::KeepRoom, _) => ("Keep room", "Debris falls in too. A full disc ends the round"),
            (Step::Done, _) => return None,
        };
        let ink = if self.step == Step::KeepRoom { WARNING } else { ACCENT };
        Some(Card::new(heading, detail, ink).fading(self.age))
    }
}

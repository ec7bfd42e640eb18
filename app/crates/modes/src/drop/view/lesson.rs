//! The first-run lesson: a few words at a time over a real run, each gone once it has been done.

use egui::{Align2, vec2};
use orbstorm_runs::rules::Tally;
use orbstorm_shell::ui::lettering;
use orbstorm_shell::ui::theme::{ACCENT, DANGER, TEXT};

use crate::drop::rules::Hand;
use crate::kit::controls::Device;
use crate::kit::pen::LABEL;
use crate::kit::tank::view::canvas::Canvas;

/// Aiming has been learnt once the body has moved this far, in units, or after this many drops.
const AIMED: f64 = 90.0;
const DROPS_WITHOUT_AIM: u64 = 2;
/// The line is pointed out for at least this many seconds, and until the next drop.
const READING_TIME: f32 = 4.0;
/// Seconds over which a step fades in.
const FADE: f32 = 0.3;
/// How far down the tank the words are: under a storm's warning, and over the first pile.
const PLACE: f32 = 0.56;
/// The same over the cups of a level.
const HIGH_PLACE: f32 = 0.24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    #[default]
    Aim,
    Drop,
    Match,
    MindTheLine,
    Done,
}

#[derive(Debug, Default)]
pub struct Lesson {
    step: Step,
    /// Seconds since the step began, and the drops before it.
    age: f32,
    drops_before: u64,
    x: Option<f64>,
    travelled: f64,
}

impl Lesson {
    pub fn step(&self) -> Step {
        self.step
    }

    /// `x` is where the held body is.
    pub fn update(&mut self, seconds: f32, x: f64, tally: &Tally) {
        self.age += seconds;
        self.travelled += (x - self.x.replace(x).unwrap_or(x)).abs();
        let next = match self.step {
            Step::Aim if self.travelled >= AIMED || tally.turns >= DROPS_WITHOUT_AIM => Step::Drop,
            Step::Drop if tally.turns > 0 => Step::Match,
            Step::Match if tally.scorings > 0 => Step::MindTheLine,
            Step::MindTheLine if self.age >= READING_TIME && tally.turns > self.drops_before => {
                Step::Done
            }
            _ => return,
        };
        (self.step, self.age, self.drops_before) = (next, 0.0, tally.turns);
    }

    pub fn show(&self, canvas: &mut Canvas, hand: Option<Hand>) {
        let Some((heading, hint)) = words(self.step, canvas.device) else { return };
        let opacity = (self.age / FADE).min(1.0);
        let ink = if self.step == Step::MindTheLine { DANGER } else { ACCENT };
        let place = if canvas.plan.goal.is_some() { HIGH_PLACE } else { PLACE };
        let under = canvas.prompt(place, heading, hint, ink.gamma_multiply(opacity));
        let (Some(hand), Some(x)) = (hand, self.x) else { return };
        let scale = canvas.layout.scale;
        let write = |canvas: &Canvas, at, text, height: f32| {
            let ink = TEXT.gamma_multiply(opacity);
            lettering::paint(canvas.painter, at, Align2::CENTER_CENTER, text, height * scale, ink);
        };
        match self.step {
            Step::Aim => {
                let held = canvas.view.to_screen((x, hand.height).into());
                let radius = canvas.view.points(canvas.plan.ladder.tiers[hand.held].radius);
                let away = vec2(radius + (14.0 + 6.0 * canvas.pulse(1.0)) * scale, 0.0);
                write(canvas, held - away, "‹", 1.8 * LABEL);
                write(canvas, held + away, "›", 1.8 * LABEL);
            }
            Step::Match => {
                let at = |x: f32| under + vec2(x, 16.0) * scale;
                for (tier, x, radius) in [(0, -64.0, 12.0), (0, -12.0, 12.0), (1, 54.0, 18.0)] {
                    canvas.body(hand.held + tier, at(x), radius * scale, opacity);
                }
                write(canvas, at(-38.0), "+", 1.4 * LABEL);
                write(canvas, at(18.0), "›", 1.4 * LABEL);
            }
            _ => {}
        }
    }
}

fn words(step: Step, device: Device) -> Option<(&'static str, &'static str)> {
    Some(match (step, device) {
        (Step::Aim, Device::Mouse) => ("Aim", "Move the mouse"),
        (Step::Aim, Device::Touch) => ("Aim", "Hold and slide"),
        (Step::Aim, Device::Keyboard) => ("Aim", "Arrow keys, or A and D"),
        (Step::Aim, Device::Gamepad) => ("Aim", "Tilt the stick"),
        (Step::Drop, Device::Mouse) => ("Drop", "Click"),
        (Step::Drop, Device::Touch) => ("Drop", "Lift your finger"),
        (Step::Drop, Device::Keyboard) => ("Drop", "Press Space"),
        (Step::Drop, Device::Gamepad) => ("Drop", "Press the bottom button"),
        (Step::Match, _) => ("Match two", "Twins merge and grow"),
        (Step::MindTheLine, _) => ("Mind the line", "Stay under the red dashes"),
        (Step::Done, _) => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_teaches_nothing_and_a_player_who_never_aims_still_gets_through() {
        let (mut lesson, mut tally) = (Lesson::default(), Tally::default());
        let mut settle = |tally: &Tally| {
            (0..60).for_each(|_| lesson.update(1.0, 240.0, tally));
            lesson.step()
        };
        assert_eq!(settle(&tally), Step::Aim);
        tally.turns = 2;
        assert_eq!(settle(&tally), Step::Match);
        tally.scorings = 1;
        assert_eq!(settle(&tally), Step::MindTheLine);
        tally.turns = 3;
        assert_eq!(settle(&tally), Step::Done);
    }
}

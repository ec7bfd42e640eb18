//! Notices that a Storm level is too large for the machine, and suggests a smaller one, once.

use egui::{Align2, Rect, Ui, vec2};
use orbstorm_runs::rules::Size;
use orbstorm_shell::ui::theme::WARNING;
use orbstorm_shell::ui::widgets;

use crate::kit::controls::{Device, Order};
use crate::kit::layout::Layout;
use crate::kit::pen::Pen;

/// A run under this share of real time, for this many seconds on end, has fallen behind.
const LEAST_SPEED: f64 = 0.85;
const PATIENCE: f32 = 4.0;
/// A longer frame counts as this many seconds, so that one stall is not enough.
const STALL: f32 = 0.5;
/// Seconds for which it is said, and for the first of which a press meant for the game is not
/// taken as a yes.
const SAID_FOR: f32 = 15.0;
const GUARD: f32 = 0.8;
/// With no size to offer it only keeps the coach quiet, so it is brief.
const NOTED_FOR: f32 = 2.5;

#[derive(Debug)]
pub struct SlowdownPrompt {
    smaller: Option<Size>,
    slow_for: f32,
    /// Seconds since it was said.
    age: Option<f32>,
}

impl SlowdownPrompt {
    pub fn new(size: Size) -> Self {
        Self { smaller: size.smaller(), slow_for: 0.0, age: None }
    }

    /// Takes note of a frame. `speed` is None while there is still quality to give up.
    pub fn record(&mut self, seconds: f32, speed: Option<f64>) {
        let (seconds, is_slow) = (seconds.min(STALL), speed.is_some_and(|it| it < LEAST_SPEED));
        self.slow_for = if is_slow { self.slow_for + seconds } else { 0.0 };
        self.age = self.age.map(|age| age + seconds).or((self.slow_for >= PATIENCE).then_some(0.0));
    }

    pub fn is_said(&self) -> bool {
        let lasts = if self.smaller.is_some() { SAID_FOR } else { NOTED_FOR };
        self.age.is_some_and(|age| age < lasts)
    }

    pub fn is_asking(&self) -> bool {
        self.is_said() && self.smaller.is_some()
    }

    /// Returns whether the smaller size is taken.
    pub fn answer(&mut self, is_yes: bool) -> bool {
        let is_heard = self.is_asking() && (!is_yes || self.age >= Some(GUARD));
        self.age = if is_heard { Some(SAID_FOR) } else { self.age };
        is_heard && is_yes
    }

    /// Where its two answers are. It takes the place of the goal and the coach, and covers no play.
    pub fn buttons(layout: &Layout) -> Rect {
        let (goal, height) = (layout.goal, layout.pause.height());
        let bottom = if layout.is_wide { goal.bottom() + height } else { layout.legend.bottom() };
        Rect::from_x_y_ranges(goal.x_range(), bottom - height..=bottom)
    }

    pub fn words(&self) -> Option<String> {
        self.is_said().then(|| match self.smaller {
            Some(size) => format!("This device cannot keep up. Start again at {}?", size.name()),
            None => "This device cannot keep up, even at the smallest size".into(),
        })
    }

    /// Returns the answer that was clicked.
    pub fn show(&self, ui: &Ui, pen: &Pen) -> Option<Order> {
        let (words, layout) = (self.words()?, pen.layout);
        let room = match self.smaller {
            Some(_) => layout.goal.with_max_y(Self::buttons(layout).top() - 2.0),
            None => layout.legend,
        };
        let size = 14.0 * layout.text;
        widgets::sentence(pen.painter, room, Align2::CENTER_CENTER, &words, size, WARNING);
        let size = self.smaller?.name();
        let [yes, no] = match pen.device {
            Device::Keyboard => [format!("Y: play {size}"), "N: stay".into()],
            Device::Gamepad => ["Left: yes".into(), "Right: no".into()],
            Device::Mouse | Device::Touch => [format!("Play {size}"), "Stay".into()],
        };
        let (left, right) = Self::buttons(pen.layout).split_left_right_at_fraction(0.5);
        let gap = vec2(3.0, 0.0);
        let yes = widgets::button(&yes).small().primary().show(ui, left.shrink2(gap)).clicked();
        let no = widgets::button(&no).small().show(ui, right.shrink2(gap)).clicked();
        (yes || no).then_some(Order::Answer(yes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(prompt: &mut SlowdownPrompt, frames: usize, speed: Option<f64>) -> bool {
        (0..frames).for_each(|_| prompt.record(0.1, speed));
        prompt.is_asking()
    }

    #[test]
    fn it_asks_once_and_only_after_a_long_slow_spell_at_the_lowest_quality() {
        let mut prompt = SlowdownPrompt::new(Size::ALL[1]);
        prompt.record(60.0, Some(0.1));
        for speed in [Some(0.9), None] {
            assert!(!play(&mut prompt, 30, Some(0.5)) && !play(&mut prompt, 100, speed));
        }
        assert!(play(&mut prompt, 42, Some(0.8)));
        assert!(!prompt.answer(true) && prompt.is_asking(), "that press was meant for the game");
        assert!(
            !prompt.answer(false) && !play(&mut prompt, 100, Some(0.1)) && !prompt.answer(true)
        );
    }

    #[test]
    fn the_smallest_size_says_so_and_offers_nothing() {
        let mut prompt = SlowdownPrompt::new(Size::ALL[0]);
        assert!(
            !play(&mut prompt, 60, Some(0.5)) && prompt.words().is_some() && !prompt.answer(true)
        );
    }
}

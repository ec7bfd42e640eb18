//! Short messages that come and go, one at a time. A click sends one away early.

use std::collections::VecDeque;

use egui::{Align2, Id, Rect, Sense, Ui, vec2};
use orbstorm_shell::page::page;
use orbstorm_shell::ui::layout::Layout;
use orbstorm_shell::ui::theme::TEXT;
use orbstorm_shell::ui::toast_room;
use orbstorm_shell::ui::widgets::{self, PADDING};

/// A message stays this many seconds, and then as long as a slow reader needs for its letters.
const LEAST_STAY: f32 = 2.5;
const LETTERS_PER_SECOND: f32 = 20.0;
/// In seconds.
const FADE: f32 = 0.25;
/// The most of a menu's height that one takes, at its foot, where no heading or score is.
const SHARE_OF_MENU: f32 = 0.3;

#[derive(Default)]
pub struct Toasts {
    waiting: VecDeque<String>,
    /// Of the first, in seconds.
    age: f32,
}

impl Toasts {
    /// A trouble that repeats, such as a full disk, waits in line only once.
    pub fn add(&mut self, message: String) {
        if !self.waiting.contains(&message) {
            page().into_iter().for_each(|page| page.announce(&message));
            self.waiting.push_back(message);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn advance(&mut self, seconds: f32) {
        let Some(message) = self.waiting.front() else { return };
        self.age += seconds;
        if self.age > stay(message) {
            self.waiting.pop_front();
            self.age = 0.0;
        }
    }

    /// Call it last, so that it lies over all else and takes the clicks on it.
    pub fn show(&mut self, ui: &Ui) {
        let offered = toast_room::take(ui.ctx());
        let Some(message) = self.waiting.front() else { return };
        let layout = Layout::of(ui, 0.0);
        let mut painter = ui.painter().clone();
        painter.set_opacity((self.age.min(stay(message) - self.age) / FADE).min(1.0));

        let (_, foot) = layout.room.split_top_bottom_at_fraction(1.0 - SHARE_OF_MENU);
        let (room, padding) = (offered.unwrap_or(foot), vec2(PADDING, 0.75 * PADDING));
        let most = room.size().min(layout.sheet(1.4, f32::INFINITY).size()) - 2.0 * padding;
        let (words, size) = (Rect::from_min_size(room.min, most), 14.0 * layout.text);
        let galley = widgets::wrap(&painter, words, Align2::LEFT_TOP, message, size, TEXT);
        let rect =
            Align2::CENTER_BOTTOM.align_size_within_rect(galley.size() + 2.0 * padding, room);
        widgets::card(&painter, rect);
        painter.galley(rect.min + padding, galley, TEXT);
        if ui.interact(rect, Id::unique("toast"), Sense::CLICK).clicked() {
            self.age = self.age.max(stay(message) - FADE);
        }
    }
}

fn stay(message: &str) -> f32 {
    LEAST_STAY + message.chars().count() as f32 / LETTERS_PER_SECOND
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_take_turns_and_one_that_repeats_is_shown_once() {
        let mut toasts = Toasts::default();
        toasts.advance(60.0);
        for message in ["The disk is full", "Saved", "The disk is full"] {
            toasts.add(message.into());
        }
        toasts.advance(LEAST_STAY);
        assert_eq!(toasts.waiting, ["The disk is full", "Saved"]);
        toasts.advance(1.0);
        assert_eq!(toasts.waiting, ["Saved"]);
    }
}

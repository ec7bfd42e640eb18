//! Short messages that come and go, one at a time. A click sends one away early.

use std::collections::VecDeque;

use egui::{Align2, Id, Rect, Sense, Ui, Vec2, vec2};
use orbstorm_shell::page::page;
use orbstorm_shell::ui::layout::{LEAST_GAP, Layout};
use orbstorm_shell::ui::outline::{self, Item, Role};
use orbstorm_shell::ui::theme::TEXT;
use orbstorm_shell::ui::toast_room;
use orbstorm_shell::ui::widgets::{self, PADDING};

/// A message stays this many seconds, and then as long as a slow reader needs for its letters.
const LEAST_STAY: f32 = 2.5;
const LETTERS_PER_SECOND: f32 = 20.0;
/// In seconds.
const FADE: f32 = 0.25;
/// The font's size, and the least that is worth having to keep off a menu's words.
const SIZE: f32 = 14.0;
const LEGIBLE: f32 = 12.0;
/// In points. In less, a line would hold a word or two.
const NARROWEST: f32 = 150.0;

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

        let widest = layout.sheet(1.4, f32::INFINITY).width();
        let wrap = |room: Rect, size: f32| {
            let most = room.size().min(vec2(widest, f32::INFINITY)) - 2.0 * padding(room);
            let words = Rect::from_min_size(room.min, most.max(Vec2::splat(1.0)));
            widgets::wrap(&painter, words, Align2::LEFT_TOP, message, size, TEXT)
        };
        let size = SIZE * layout.text;
        let room = offered.unwrap_or_else(|| {
            // What size the words would have there, if they fit at all.
            find_room(ui, &layout, |room| {
                let galley = wrap(room, size);
                let fits = galley.size().y <= room.height() - 2.0 * padding(room).y;
                if fits { galley.job.sections[0].format.font_id.size } else { 0.0 }
            })
        });
        let galley = wrap(room, size);
        let card = galley.size() + 2.0 * padding(room);
        let rect = Align2::CENTER_BOTTOM.align_size_within_rect(card, room);
        widgets::card(&painter, rect);
        painter.galley(rect.min + padding(room), galley, TEXT);
        let response = ui.interact(rect, Id::unique("toast"), Sense::CLICK);
        outline::control(&response, Role::Status, message);
        if response.clicked() {
            self.age = self.age.max(stay(message) - FADE);
        }
    }
}

fn padding(room: Rect) -> Vec2 {
    vec2(PADDING, 0.75 * PADDING).min(0.08 * room.size())
}

/// The lowest box in which the words read well, since a run's score is at the top. It has no control
/// in it, and no other words either, unless the window is too small for that.
fn find_room(ui: &Ui, layout: &Layout, font_size: impl Fn(Rect) -> f32) -> Rect {
    let items = outline::with(ui.ctx(), |it| it.items.clone());
    let best = |avoids: fn(&Item) -> bool| {
        let obstacles = items.iter().filter(|it| avoids(it)).map(|it| it.rect.expand(LEAST_GAP));
        let rooms = toast_room::free(layout.room, obstacles).into_iter();
        let usable = rooms.filter(|it| it.width() >= NARROWEST && it.height() >= 2.0 * LEGIBLE);
        let rated = usable.map(|room| (font_size(room), room));
        rated.max_by_key(|&(size, room)| [size.min(SIZE), room.bottom(), size].map(|it| it as i32))
    };
    let clear = best(|_| true).filter(|&(size, _)| size >= LEGIBLE.min(SIZE * layout.text).floor());
    clear.or_else(|| best(Item::is_control)).map_or(layout.room, |(_, room)| room)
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

//! A page of the story: its picture, its words, and a button to go on.

use egui::{Align2, Rect, Ui, UiBuilder, pos2, vec2};
use orbstorm_runs::rules::LadderName;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::ui::theme::{DIM, GOLD, TEXT};
use orbstorm_shell::ui::widgets::{self, button};
use orbstorm_shell::ui::{Order, lettering};

use super::{Page, light, pictures};
use crate::kit::tank::rules::Ladder;

/// All in points, at the usual text size. Round the window's edge, and between the parts.
const MARGIN: f32 = 16.0;
/// The widest line that reads well, and the height of the words with their heading and button.
const WORDS_WIDTH: f32 = 440.0;
const WORDS_HEIGHT: f32 = 286.0;
const LARGEST_PICTURE: f32 = 640.0;
const BUTTON_HEIGHT: f32 = 50.0;
/// Seconds in which the page fades in.
const ARRIVAL: f32 = 0.6;

pub struct Story {
    page: &'static Page,
    /// For the colours of the bodies.
    ladder: Ladder,
    /// Seconds for which it has shown.
    age: f32,
}

impl Story {
    pub fn new(page: &'static Page) -> Self {
        Self { page, ladder: Ladder::load(LadderName::Seven), age: 0.0 }
    }

    /// Covers the window. Returns whether the player has asked to go on.
    pub fn show(&mut self, ui: &mut Ui, pad: &Pad, settings: &Settings) -> bool {
        self.age += ui.input(|input| input.stable_dt);
        let (seconds, text_size) = (light::clock(ui, settings), settings.text_size);
        let colors = pictures::colors(&self.ladder, settings);
        light::night(ui, self.page.picture.haze(&colors), seconds);

        let mut ui = ui.new_child(UiBuilder::new().id_salt("story"));
        ui.set_opacity(if settings.reduce_motion { 1.0 } else { (self.age / ARRIVAL).min(1.0) });
        let [picture, words, go_on] = parts(ui.ctx().content_rect(), text_size);
        self.page.picture.draw(ui.painter(), picture, &colors, seconds);
        self.write(&ui, words, text_size);

        let is_clicked = button("Continue").primary().show(&ui, go_on).clicked();
        let orders = ui.input(|input| Order::all(input, pad));
        let goes_on = |order| matches!(order, Order::Confirm | Order::Back | Order::BackOrQuit);
        is_clicked || orders.into_iter().any(goes_on)
    }

    fn write(&self, ui: &Ui, room: Rect, text_size: f32) {
        let (painter, Page { level, title, unlocks, text, .. }) = (ui.painter(), self.page);
        let (over, color) = match unlocks {
            Some(name) => (format!("New move: {name}"), GOLD),
            None => (format!("Level {level}"), DIM),
        };
        let (first, rest) = room.split_top_bottom_at_y(room.top() + 20.0 * text_size.sqrt());
        let (second, rest) = rest.split_top_bottom_at_y(rest.top() + 38.0 * text_size.sqrt());
        lettering::paint_within(painter, first, Align2::CENTER_TOP, &over, 10.0 * text_size, color);
        lettering::paint_within(painter, second, Align2::CENTER_TOP, title, 20.0 * text_size, TEXT);
        let size = if room.width() < WORDS_WIDTH { 18.0 } else { 21.0 } * text_size;
        widgets::sentence(painter, rest, Align2::CENTER_TOP, text, size, TEXT);
    }
}

/// The boxes of the picture, the words and the button.
pub(super) fn parts(window: Rect, text_size: f32) -> [Rect; 3] {
    let (room, swell) = (window.shrink(MARGIN), text_size.max(1.0));
    let words = (swell * vec2(WORDS_WIDTH, WORDS_HEIGHT)).min(room.size());
    let (picture, column) = if room.width() > room.height() {
        let words = vec2(words.x.min(0.52 * room.width()), words.y);
        let side = (room.width() - words.x - MARGIN).min(room.height()).min(LARGEST_PICTURE);
        let both = Rect::from_center_size(room.center(), vec2(side + MARGIN + words.x, side));
        let column = Align2::RIGHT_CENTER.align_size_within_rect(words, both);
        (both.with_max_x(both.left() + side), column)
    } else {
        let words = vec2(words.x, words.y.min(0.62 * room.height()));
        let side = (room.height() - words.y - MARGIN).min(room.width()).min(LARGEST_PICTURE);
        let both = Rect::from_center_size(room.center(), vec2(side, side + MARGIN + words.y));
        let column = Align2::CENTER_BOTTOM.align_size_within_rect(words, both);
        (both.with_max_y(both.top() + side), column)
    };
    let middle = pos2(column.center().x, column.bottom() - BUTTON_HEIGHT / 2.0);
    let go_on = Rect::from_center_size(middle, vec2(220.0 * swell.sqrt(), BUTTON_HEIGHT));
    [picture, column.with_max_y(go_on.top() - MARGIN / 2.0), go_on]
}

//! How the window is shared between the chart and what surrounds it.

use egui::{Align2, Rect, Vec2, vec2};

/// All in points. Round the window's edge, between parts, and inside the card.
const MARGIN: f32 = 16.0;
const GAP: f32 = 8.0;
const PADDING: f32 = 14.0;
/// A large window has a wider margin: this share of its shorter side.
const MARGIN_SHARE: f32 = 0.04;
/// Of a round button: as small as a thumb can be sure of.
const THUMB: f32 = 44.0;
const BUTTON_HEIGHT: f32 = 46.0;
/// At the usual text size. A narrow card is higher, for its lines wrap sooner.
const CARD_WIDTH: f32 = 400.0;
const CARD_HEIGHT: f32 = 204.0;
const SIDE_CARD_HEIGHT: f32 = 260.0;
/// The most of a wide window that the card takes, and the most of a high one.
const CARD_SHARE: f32 = 0.42;
/// On a larger window, the map stays in the middle.
const LARGEST: Vec2 = vec2(1120.0, 1000.0);

pub struct Parts {
    pub back: Rect,
    pub heading: Rect,
    pub chart: Rect,
    pub previous: Rect,
    /// Between the two arrows.
    pub tally: Rect,
    pub next: Rect,
    pub card: Rect,
    /// On the card.
    pub words: Rect,
    pub story: Rect,
    pub play: Rect,
}

impl Parts {
    pub fn of(window: Rect, text_size: f32) -> Self {
        let room = window.shrink(MARGIN.max(MARGIN_SHARE * window.size().min_elem()));
        let room = Rect::from_center_size(room.center(), room.size().min(LARGEST));
        let swell = text_size.max(1.0);
        let (sky, column) = if room.width() > room.height() {
            let width = (CARD_WIDTH * swell).min(CARD_SHARE * room.width());
            let height = (SIDE_CARD_HEIGHT * swell + GAP + THUMB).min(room.height());
            let column = Align2::RIGHT_CENTER.align_size_within_rect(vec2(width, height), room);
            (room.with_max_x(column.left() - GAP), column)
        } else {
            let width = (CARD_WIDTH * swell).min(room.width());
            let height = (CARD_HEIGHT * swell).min(CARD_SHARE * room.height()) + GAP + THUMB;
            let column = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(width, height), room);
            (room.with_max_y(column.top()), column)
        };
        let (bar, chart) = sky.split_top_bottom_at_y(sky.top() + THUMB);
        let pager = column.with_max_y(column.top() + THUMB);
        let card = column.with_min_y(pager.bottom() + GAP);
        let inside = card.shrink(PADDING);
        let buttons = inside.with_min_y(inside.bottom() - BUTTON_HEIGHT);
        let (story, play) = buttons.split_left_right_at_fraction(0.38);
        Self {
            back: bar.with_max_x(bar.left() + THUMB),
            heading: bar.shrink2(vec2(THUMB + GAP, 0.0)),
            chart: chart.shrink2(vec2(0.0, GAP / 2.0)),
            previous: pager.with_max_x(pager.left() + THUMB),
            tally: pager.shrink2(vec2(THUMB + GAP, 0.0)),
            next: pager.with_min_x(pager.right() - THUMB),
            card,
            words: inside.with_max_y(buttons.top() - GAP),
            story: story.with_max_x(story.right() - GAP),
            play,
        }
    }
}

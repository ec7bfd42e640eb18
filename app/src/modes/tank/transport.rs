//! A replay's pause, speed and progress.

use std::time::Duration;

use egui::{Align2, Rect, Ui, Vec2, vec2};
use orbstorm_engine::TICKS_PER_SECOND;

use super::canvas::{Canvas, LABEL, WORDS_WIDTH};
use super::controls::Order;
use super::hud::meters;
use crate::ui::theme::{ACCENT, DANGER, TEXT};
use crate::ui::widgets::{self, Icon, icon_button};

const SPEEDS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const REAL_TIME: usize = 2;
/// How far down the tank the words go that say that a replay is stopped, or has gone astray.
const STOPPED_PLACE: f32 = 0.66;
const MISMATCH_PLACE: f32 = 0.33;

#[derive(Debug)]
pub struct Transport {
    /// The length of the replay.
    ticks: u64,
    /// A place in [`SPEEDS`].
    speed: usize,
    is_stopped: bool,
}

impl Transport {
    pub fn new(ticks: u64) -> Self {
        Self { ticks, speed: REAL_TIME, is_stopped: false }
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Act => self.is_stopped = !self.is_stopped,
            Order::Left | Order::Turn(..0) => self.speed = self.speed.saturating_sub(1),
            Order::Right | Order::Turn(_) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            _ => {}
        }
    }

    pub fn is_real_time(&self) -> bool {
        !self.is_stopped && self.speed == REAL_TIME
    }

    /// How often to advance in a frame, and by how much. One advance covers 1/20 s at most.
    pub fn steps(&self, elapsed: Duration) -> (u32, Duration) {
        let speed = if self.is_stopped { 0.0 } else { SPEEDS[self.speed] };
        ((speed as u32).max(1), elapsed.mul_f32(speed.min(1.0)))
    }

    /// Returns what a click on one of its buttons asks for.
    pub fn show(&self, ui: &Ui, canvas: &Canvas) -> Option<Order> {
        let (room, scale) = (canvas.layout.transport, canvas.layout.scale);
        let side = canvas.layout.pause.height();
        let first = Align2::LEFT_BOTTOM.align_size_within_rect(Vec2::splat(side), room);
        let button = |place: u8| first.translate(vec2(f32::from(place) * 1.1 * side, 0.0));
        let meter = match canvas.layout.is_wide {
            true => room.with_max_y(first.top() - 8.0 * scale),
            false => {
                room.with_min_x(button(2).right() + 10.0 * scale).shrink2(vec2(0.0, 0.2 * side))
            }
        };
        let tick = canvas.status.tick.min(self.ticks);
        let clock = |ticks| meters::clock(ticks / u64::from(TICKS_PER_SECOND));
        let time = format!("{} / {}", clock(tick), clock(self.ticks));
        let track = meters::words(canvas, meter, &time, &format!("×{}", SPEEDS[self.speed]), TEXT);
        canvas.bar(track, tick as f32 / self.ticks.max(1) as f32, ACCENT);
        if self.is_stopped {
            canvas.prompt(STOPPED_PLACE, "Stopped", "", ACCENT);
        }

        let toggle = if self.is_stopped { Icon::Play } else { Icon::Pause };
        let buttons =
            [(Icon::Slower, Order::Left), (toggle, Order::Act), (Icon::Faster, Order::Right)];
        let mut clicked = None;
        for (place, (icon, order)) in (0..).zip(buttons) {
            clicked = clicked.or(icon_button(ui, button(place), icon).clicked().then_some(order));
        }
        clicked
    }
}

/// Says that what is on show is no longer what was recorded, and `why`.
pub fn show_mismatch(canvas: &Canvas, why: &str) {
    let text = canvas.layout.text;
    let size = vec2(WORDS_WIDTH * canvas.layout.tank.width(), 100.0 * text);
    let card = Rect::from_center_size(canvas.down_the_tank(MISMATCH_PLACE), size);
    widgets::card(canvas.painter, card);
    let (heading, words) = card.shrink(10.0 * text).split_top_bottom_at_fraction(0.25);
    canvas.label(heading, Align2::CENTER_TOP, "Replay does not match", 1.3 * LABEL, DANGER);
    widgets::sentence(canvas.painter, words, Align2::CENTER_CENTER, why, 13.0 * text, TEXT);
}

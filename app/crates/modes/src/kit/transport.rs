//! A replay's pause, speed and progress. It skips the time that a puzzle's player spent thinking.

use std::cell::Cell;
use std::time::Duration;

use egui::{Align2, Rect, Ui, Vec2, vec2};
use orbstorm_engine::Error;
use orbstorm_runs::rules::{Rules, clock, ticks};
use orbstorm_runs::run::{AnyRun, Run};
use orbstorm_runs::simulation::LONGEST_FRAME;
use orbstorm_shell::page::page;
use orbstorm_shell::ui::outline;
use orbstorm_shell::ui::theme::{ACCENT, DANGER, TEXT};
use orbstorm_shell::ui::widgets::{self, Icon, icon_button};
use web_time::Instant;

use super::controls::Order;
use super::pen::{LABEL, Pen, WORDS_WIDTH};
use super::popups;
use super::profile::{FrameTimes, Profile};

const SPEEDS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const REAL_TIME: usize = 2;
/// How far down the tank the words go that say that a replay is stopped, or has gone astray.
const STOPPED_PLACE: f32 = 0.66;
const MISMATCH_PLACE: f32 = 0.33;
/// The seconds of a pause for thought that are shown after a move has played out, and before the next.
const AFTER_A_MOVE: f64 = 0.7;
const BEFORE_A_MOVE: f64 = 0.3;
/// The most of a frame that goes on running the ticks of a pause.
const SKIPPING: Duration = Duration::from_millis(6);

#[derive(Debug)]
pub struct Transport {
    /// The length of the replay.
    ticks: u64,
    /// A place in [`SPEEDS`].
    speed: usize,
    is_stopped: bool,
    /// A puzzle's digest, and the tick at which that was first seen.
    unchanged: Cell<(u64, u64)>,
}

impl Transport {
    pub fn new(ticks: u64) -> Self {
        Self { ticks, speed: REAL_TIME, is_stopped: false, unchanged: Cell::default() }
    }

    pub fn handle(&mut self, order: Order) {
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
    fn steps(&self, elapsed: Duration) -> (u32, Duration) {
        let speed = if self.is_stopped { 0.0 } else { SPEEDS[self.speed] };
        ((speed as u32).max(1), elapsed.mul_f32(speed.min(1.0)))
    }

    /// Whether a puzzle has stood still for a while, and will for a while yet.
    fn is_in_a_pause<R: Rules>(&self, run: &Run<R>) -> bool {
        if self.is_stopped || run.setup().mode.has_tank() || run.is_waiting() {
            return false;
        }
        let (digest, now) = (run.game().digest(), run.world().tick());
        if self.unchanged.get().0 != digest {
            self.unchanged.set((digest, now));
        }
        let next = run.upcoming_input().map_or(now + run.ticks_left(), |(tick, _)| tick);
        now >= self.unchanged.get().1 + ticks(AFTER_A_MOVE) && next > now + ticks(BEFORE_A_MOVE)
    }

    /// The ticks of a pause must still be run, for the checkpoints' sake, but as fast as may be.
    fn skip<R: Rules>(&self, run: &mut Run<R>) -> Result<(), Error> {
        let start = Instant::now();
        while start.elapsed() < SKIPPING && self.is_in_a_pause(run) {
            let before = run.world().tick();
            run.advance(LONGEST_FRAME)?;
            // A page hears nothing from the GPU until its frame has ended.
            if run.world().tick() == before && page().is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Returns what a click on one of its buttons asks for.
    fn show(&self, ui: &Ui, pen: &Pen, tick: u64) -> Option<Order> {
        let (room, scale) = (pen.layout.transport, pen.layout.scale);
        let side = pen.layout.pause.height();
        let first = Align2::LEFT_BOTTOM.align_size_within_rect(Vec2::splat(side), room);
        let button = |place: u8| first.translate(vec2(f32::from(place) * 1.1 * side, 0.0));
        let meter = match pen.layout.is_wide {
            true => room.with_max_y(first.top() - 8.0 * scale),
            false => {
                room.with_min_x(button(2).right() + 10.0 * scale).shrink2(vec2(0.0, 0.2 * side))
            }
        };
        let tick = tick.min(self.ticks);
        let time = format!("{} / {}", clock(tick), clock(self.ticks));
        let track = pen.meter(meter, &time, &format!("×{}", SPEEDS[self.speed]), TEXT);
        pen.bar(track, tick as f32 / self.ticks.max(1) as f32, ACCENT);
        if self.is_stopped {
            popups::prompt(pen, STOPPED_PLACE, "Stopped", "", ACCENT);
        }

        let toggle = if self.is_stopped { Icon::Play } else { Icon::Pause };
        let buttons = [
            (Icon::Slower, "Slower", Order::Left),
            (toggle, toggle.name(), Order::Act),
            (Icon::Faster, "Faster", Order::Right),
        ];
        let mut clicked = None;
        for (place, (icon, name, order)) in (0..).zip(buttons) {
            let response = icon_button(ui, button(place), icon);
            outline::rename(&response, name);
            clicked = clicked.or(response.clicked().then_some(order));
        }
        clicked
    }
}

/// Moves `run` on by a frame, at the speed of its transport if it has one. Returns the seconds shown.
pub fn advance<R: Rules>(
    transport: Option<&Transport>,
    run: &mut Run<R>,
    profile: &mut Profile,
    elapsed: Duration,
) -> Result<f32, Error> {
    let (steps, step) = transport.map_or((1, elapsed), |it| it.steps(elapsed));
    let (start, mut shown, mut rules) = (run.world().tick(), 0.0, Duration::ZERO);
    for _ in 0..steps {
        shown += run.advance(step)?;
        rules += run.rules_time();
    }
    if let Some(transport) = transport.filter(|_| !elapsed.is_zero()) {
        transport.skip(run)?;
    }
    let ticks = run.world().tick() - start;
    profile.update(run.world_mut(), FrameTimes { elapsed, rules, ticks });
    Ok(shown)
}

/// The way to the menu, and all that a replay adds. Returns what a click asks for.
pub fn show_buttons(
    transport: Option<&Transport>,
    ui: &Ui,
    pen: &Pen,
    run: &dyn AnyRun,
) -> Option<Order> {
    if let Some(mismatch) = run.mismatch() {
        show_mismatch(pen, &format!("Its {mismatch}."));
    }
    // A replay has a pause of its own, so its way to the menu looks different.
    let menu = if transport.is_some() { Icon::Home } else { Icon::Pause };
    let menu = icon_button(ui, pen.layout.pause, menu).clicked().then_some(Order::Pause);
    menu.or(transport.and_then(|it| it.show(ui, pen, run.world().tick())))
}

/// Says that what is on show is no longer what was recorded, and `why`.
fn show_mismatch(pen: &Pen, why: &str) {
    let text = pen.layout.text;
    let size = vec2(WORDS_WIDTH * pen.layout.field.width(), 100.0 * text);
    let card = Rect::from_center_size(pen.down_the_field(MISMATCH_PLACE), size);
    widgets::card(pen.painter, card);
    let (heading, words) = card.shrink(10.0 * text).split_top_bottom_at_fraction(0.25);
    pen.label(heading, Align2::CENTER_TOP, "Replay does not match", 1.3 * LABEL, DANGER);
    widgets::sentence(pen.painter, words, Align2::CENTER_CENTER, why, 13.0 * text, TEXT);
}

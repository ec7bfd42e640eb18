//! The map of the levels, one constellation at a time.

pub(super) mod chart;
mod field;
pub(super) mod leaf;
pub(super) mod parts;
mod words;

use egui::{Color32, Rect, Sense, Ui, UiBuilder, vec2};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::ui::Order;
use orbstorm_shell::ui::widgets::{self, Icon, ROUNDING, button};

use super::{Page, Sky, light};
use chart::Chart;
use field::Field;
use leaf::Leaf;
use parts::Parts;
use words::Words;

/// Seconds in which one leaf slides out and the next in, and how far, as a share of the chart.
const SLIDE_TIME: f32 = 0.35;
const SLIDE_REACH: f32 = 0.45;
/// A drag of this many points turns the leaf.
const SWIPE: f32 = 48.0;
const HAZE: Color32 = Color32::from_rgb(96, 110, 255);

/// What the map needs to know of the player's progress, and of the levels, which count from 1.
pub trait Voyage {
    /// The furthest level that may be played: the first that is not yet won.
    fn reached(&self) -> u64;
    /// From 0, for a level that is not won, to 3.
    fn stars(&self, level: u64) -> u8;
    /// In a few words. It is asked in every frame, also of levels that are not reached.
    fn goal(&self, level: u64) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapChoice {
    Play(u64),
    Story(&'static Page),
    Back,
}

pub struct Map {
    chosen: u64,
    /// Of the chosen level's leaf, once the window is known.
    chart: Option<Chart>,
    leaving: Option<Leaving>,
    /// How far the chart is being dragged, in points.
    drag: f32,
    /// Whether the focus is on Story, and not on Play.
    is_on_story: bool,
    /// Once keys or a gamepad have been used, and until the pointer is.
    shows_focus: bool,
    sound: Option<Sound>,
}

/// The leaf before, on its way out.
struct Leaving {
    chart: Chart,
    /// Where a drag had left it, in points.
    from: f32,
    /// From 0 to 1.
    gone: f32,
}

impl Map {
    /// Opens with this level chosen.
    pub fn new(first_unwon_level: u64) -> Self {
        Self {
            chosen: first_unwon_level.max(1),
            chart: None,
            leaving: None,
            drag: 0.0,
            is_on_story: false,
            shows_focus: false,
            sound: None,
        }
    }

    /// Covers the window.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        voyage: &dyn Voyage,
        pad: &Pad,
        settings: &Settings,
    ) -> Option<MapChoice> {
        let ui = &ui.new_child(UiBuilder::new().id_salt("map"));
        let (parts, reached) =
            (Parts::of(ui.ctx().content_rect(), settings.text_size), voyage.reached());
        let orders = ui.input(|input| Order::all(input, pad));
        self.shows_focus |= !orders.is_empty();
        self.shows_focus &= !ui.input(|input| input.pointer.any_pressed());
        let ordered = orders.into_iter().find_map(|order| self.handle_order(order, reached));
        let dragged = self.drag;
        self.follow_pointer(ui, parts.chart, reached);
        self.lay_out(parts.chart, dragged);

        self.draw_sky(ui, voyage, settings);
        widgets::card(ui.painter(), parts.card);
        let words = Words { painter: ui.painter(), voyage, text_size: settings.text_size };
        words.heading(parts.heading, Leaf::of(self.chosen));
        words.tally(parts.tally, Leaf::of(self.chosen));
        words.card(parts.words, self.chosen);
        if self.chosen > reached {
            words.locked(parts.play);
        }
        let clicked = self.show_buttons(ui, &parts, reached);
        ordered.or(clicked)
    }

    /// The sound that the last frame made.
    pub fn next_sound(&mut self) -> Option<Sound> {
        self.sound.take()
    }

    fn handle_order(&mut self, order: Order, reached: u64) -> Option<MapChoice> {
        match order {
            Order::Sideways(by) => {
                let last = Leaf::furthest(reached).last;
                self.choose(self.chosen.saturating_add_signed(by.into()).clamp(1, last));
            }
            Order::Turn(by) => self.turn(by.into(), reached),
            Order::Step(_) => {
                self.is_on_story ^= true;
                self.sound = Some(Sound::Tick);
            }
            Order::Confirm if self.is_on_story => return self.read(reached),
            Order::Confirm => return self.play(reached),
            Order::Back | Order::BackOrQuit => {
                self.sound = Some(Sound::Back);
                return Some(MapChoice::Back);
            }
        }
        None
    }

    fn choose(&mut self, level: u64) {
        if std::mem::replace(&mut self.chosen, level) != level {
            self.sound = Some(Sound::Tick);
        }
    }

    /// The leaf before or after, if there is one.
    fn neighbour(&self, side: i64, reached: u64) -> Option<Leaf> {
        let leaf = Leaf::of(self.chosen);
        let level = if side < 0 { leaf.first - 1 } else { leaf.last.checked_add(1)? };
        (1..=Leaf::furthest(reached).last).contains(&level).then(|| Leaf::of(level))
    }

    fn turn(&mut self, side: i64, reached: u64) {
        if let Some(leaf) = self.neighbour(side, reached) {
            self.choose(if leaf.levels().contains(&reached) { reached } else { leaf.first });
        }
    }

    fn play(&mut self, reached: u64) -> Option<MapChoice> {
        let is_open = self.chosen <= reached;
        self.sound = Some(if is_open { Sound::Click } else { Sound::Refused });
        is_open.then_some(MapChoice::Play(self.chosen))
    }

    fn read(&mut self, reached: u64) -> Option<MapChoice> {
        self.sound = Some(Sound::Click);
        Sky::load().story_page_by(self.chosen.min(reached)).map(MapChoice::Story)
    }

    fn follow_pointer(&mut self, ui: &Ui, room: Rect, reached: u64) {
        let response = ui.interact(room, ui.scope_id().with("chart"), Sense::CLICK | Sense::DRAG);
        let tap = response.interact_pointer_pos().filter(|_| response.clicked());
        if let Some(level) = tap.and_then(|at| self.chart.as_ref()?.level_at(at)) {
            self.choose(level);
        }
        if response.drag_stopped() && self.drag.abs() > SWIPE {
            self.turn(if self.drag < 0.0 { 1 } else { -1 }, reached);
        }
        self.drag = response.total_drag_delta().map_or(0.0, |drag| drag.x);
    }

    /// Makes the chart anew if the leaf or the window has changed.
    fn lay_out(&mut self, room: Rect, dragged: f32) {
        let leaf = Leaf::of(self.chosen);
        if let Some(chart) = self.chart.take_if(|chart| chart.leaf.first != leaf.first) {
            self.leaving = Some(Leaving { chart, from: dragged, gone: 0.0 });
        }
        self.chart.take_if(|chart| chart.room != room);
        self.chart.get_or_insert_with(|| Chart::new(leaf, room));
    }

    fn draw_sky(&mut self, ui: &Ui, voyage: &dyn Voyage, settings: &Settings) {
        let seconds = light::clock(ui, settings);
        light::night(ui, HAZE, seconds);
        self.leaving.take_if(|leaving| {
            leaving.gone += ui.input(|input| input.stable_dt) / SLIDE_TIME;
            leaving.gone >= 1.0 || settings.reduce_motion
        });
        let Some(chart) = &self.chart else { return };
        let draw = |chart: &Chart, shift: f32, opacity: f32| {
            let mut painter = ui.painter().clone();
            painter.multiply_opacity(opacity);
            Field { painter, chart, shift: vec2(shift, 0.0), voyage, seconds }.draw(self.chosen);
        };
        let Some(leaving) = &self.leaving else { return draw(chart, self.drag, 1.0) };
        let gone = egui::emath::easing::cubic_out(leaving.gone);
        let side = if chart.leaf.first > leaving.chart.leaf.first { 1.0 } else { -1.0 };
        let reach = side * SLIDE_REACH * chart.room.width();
        draw(&leaving.chart, leaving.from - reach * gone, (1.0 - gone).powi(2));
        draw(chart, self.drag + reach * (1.0 - gone), gone);
    }

    fn show_buttons(&mut self, ui: &Ui, parts: &Parts, reached: u64) -> Option<MapChoice> {
        let mut choice = None;
        if button("Story").small().show(ui, parts.story).clicked() {
            choice = self.read(reached);
        }
        let play = button("Play").icon(Icon::Play).primary();
        if self.chosen <= reached && play.show(ui, parts.play).clicked() {
            choice = self.play(reached);
        }
        for (rect, icon, side) in
            [(parts.previous, Icon::Slower, -1), (parts.next, Icon::Faster, 1)]
        {
            if self.neighbour(side, reached).is_some()
                && widgets::icon_button(ui, rect, icon).clicked()
            {
                self.turn(side, reached);
            }
        }
        if widgets::icon_button(ui, parts.back, Icon::Back).clicked() {
            choice = self.handle_order(Order::Back, reached);
        }
        if self.shows_focus {
            let focused = if self.is_on_story { parts.story } else { parts.play };
            widgets::focus_ring(ui.painter(), focused, ROUNDING);
        }
        choice
    }
}

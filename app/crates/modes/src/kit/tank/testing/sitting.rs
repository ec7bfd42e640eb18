//! A mode on screen, with the events that a window would send.

use std::sync::LazyLock;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, Vec2, vec2};
use orbstorm_engine::Gpu;
use orbstorm_runs::rules::{Difficulty, Input, LadderName, Mode, Rules, Setup, Size, StormLevel};
use orbstorm_runs::run::Run;
use orbstorm_runs::simulation::LONGEST_FRAME;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::pad::{Button, Pad};
use orbstorm_shell::ui::theme;
use orbstorm_testing::{button, key};
use pollster::block_on;

use crate::kit::layout::Layout;
use crate::kit::view::View;
use crate::kit::{ModeHost, ModeView, OnScreen, Options, Request};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);
pub const PHONE: Vec2 = vec2(360.0, 640.0);
pub const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };
pub const ENDLESS: Mode = Mode::Endless { difficulty: Difficulty::Inferno };

/// A run in a window that only egui knows of.
pub struct Sitting<V: ModeView> {
    pub play: ModeHost<V>,
    pub settings: Settings,
    /// Its presses are used up by the next frame.
    pub pad: Pad,
    pub window: Vec2,
    /// Whether a menu lies over the run.
    pub is_behind: bool,
    pub context: egui::Context,
    pub arranged: Option<(Layout, View)>,
    pub shapes: Vec<egui::epaint::ClippedShape>,
    pub requests: Vec<Request>,
}

/// Something that a player does.
pub type Deed<'a, V> = &'a dyn Fn(&mut Sitting<V>);

pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| {
        crate::kit::offscreen::without_timestamps(orbstorm_testing::gpu()).unwrap()
    });
    &GPU
}

pub fn run<R: Rules>(mode: Mode) -> Run<R> {
    Run::new(gpu(), Setup::new(mode, 7)).unwrap()
}

/// At the smallest size. `level` counts from 0.
pub fn storm(level: usize) -> Mode {
    Mode::Storm { level: StormLevel::all().nth(level).unwrap(), size: Size::ALL[0] }
}

impl<V: ModeView> Sitting<V> {
    pub fn of(run: Run<V::Rules>, options: Options) -> Self {
        let mut sitting = Self {
            play: ModeHost::new(run, options),
            settings: Settings::default(),
            pad: Pad::default(),
            window: PHONE,
            is_behind: false,
            context: theme::context(),
            arranged: None,
            shapes: Vec::new(),
            requests: Vec::new(),
        };
        sitting.wait(1);
        sitting
    }

    /// A frame of a GPU that keeps up.
    pub fn frame_of(&mut self, elapsed: Duration, events: impl Into<Vec<Event>>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.window));
        let input = egui::RawInput { screen_rect, events: events.into(), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| {
            self.arranged = Some(self.play.arrange(ui, &self.settings));
            if self.is_behind {
                self.play.backdrop(ui, &self.settings);
            } else {
                self.requests.extend(self.play.interact(ui, &self.pad, &self.settings));
            }
        });
        output.textures_delta.clear();
        self.shapes = std::mem::take(&mut output.shapes);
        self.pad.pressed.clear();
        self.play.advance(elapsed, &self.settings).unwrap();
        block_on(self.play.cx.run.world_mut().finish()).unwrap();
    }

    pub fn frame(&mut self, events: impl Into<Vec<Event>>) {
        self.frame_of(FRAME, events);
    }

    /// A frame too short for a tick, unless an input asks for one.
    pub fn glance(&mut self, events: impl Into<Vec<Event>>) {
        self.frame_of(Duration::from_millis(1), events);
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame([]));
    }

    /// Plays in long frames, for a minute at most.
    pub fn wait_until(&mut self, is_done: impl Fn(&ModeHost<V>) -> bool) {
        for _ in 0..1200 {
            if is_done(&self.play) {
                return;
            }
            self.frame_of(LONGEST_FRAME, []);
        }
        panic!("it never happened, by tick {}", self.tick());
    }

    pub fn click(&mut self, at: Pos2) {
        self.frame([Event::PointerMoved(at), button(at, true)]);
        self.frame([button(at, false)]);
    }

    pub fn tap_key(&mut self, which: Key) {
        self.frame([key(which, true), key(which, false)]);
    }

    pub fn press(&mut self, button: Button) {
        self.pad.pressed.push(button);
        self.frame([]);
    }

    pub fn layout(&self) -> Layout {
        self.arranged.unwrap().0
    }

    pub fn on_screen(&self, at: orbstorm_engine::glam::DVec2) -> Pos2 {
        self.arranged.unwrap().1.to_screen(at)
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.play.cx.run.replay().inputs.iter().map(|&(_, input)| input).collect()
    }

    /// What the last frame wrote in the plain font.
    pub fn sentences(&self) -> Vec<&str> {
        let texts = self.shapes.iter().filter_map(|it| match &it.shape {
            Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        texts.collect()
    }

    pub fn tick(&self) -> u64 {
        self.play.cx.run.world().tick()
    }
}

pub fn right_button(pos: Pos2, pressed: bool) -> Event {
    let (button, modifiers) = (PointerButton::Secondary, Modifiers::NONE);
    Event::PointerButton { pos, button, pressed, modifiers }
}

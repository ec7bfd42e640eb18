//! The game in a window that only egui knows of.

mod layouts;
mod levels;
mod menus;
mod racing;
mod rest;
mod saving;
mod tools;
mod upgrade;

use std::any::Any;

use egui::epaint::ClippedShape;
use egui::{Event, Key, Modifiers, Pos2, Rect, Shape, Vec2, pos2, vec2};
use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{Body, Obstacle, ObstacleType};
use orbstorm_modes::drop::{DropRun as Run, DropView};
use orbstorm_modes::kit::ModeHost;
use orbstorm_runs::rules::{LadderName, Mode, Setup};
use orbstorm_runs::run::AnyRun;
use orbstorm_runs::storage::Folders;
use orbstorm_shell::pad::Button;
use orbstorm_testing::{click, gpu, latest_run, save_run};
use pollster::block_on;
use tempfile::TempDir;

use super::*;

type Play = ModeHost<DropView>;

const FRAME: Duration = Duration::from_millis(50);
const PHONE: Vec2 = vec2(360.0, 640.0);
/// Of the HUD, on a [`PHONE`].
const PAUSE_BUTTON: Pos2 = pos2(30.0, 32.0);
const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

struct Sitting {
    app: App,
    home: TempDir,
    context: egui::Context,
    window: Vec2,
    device: Device,
    /// Of the last frame.
    shapes: Vec<ClippedShape>,
    heard: Vec<Cue>,
}

impl Sitting {
    fn new(opening: Opening) -> Self {
        Self::at(tempfile::tempdir().unwrap(), opening)
    }

    fn at(home: TempDir, opening: Opening) -> Self {
        let mut sitting = Self {
            app: App::new(gpu(), Store::open(Folders::under(home.path())), opening).unwrap(),
            home,
            context: theme::context(),
            window: PHONE,
            device: Device::Keyboard,
            shapes: Vec::new(),
            heard: Vec::new(),
        };
        sitting.settle();
        sitting
    }

    /// In a run with a known seed.
    fn playing() -> Self {
        Self::new(Opening::Play(Start::Exactly(Setup::new(CLASSIC, 7))))
    }

    /// The game is given no chance to save, and is started again.
    fn kill_and_open(self, opening: Opening) -> Self {
        drop(self.app);
        Self::at(self.home, opening)
    }

    /// What another process would find.
    fn on_disk(&self) -> Store {
        Store::open(Folders::under(self.home.path()))
    }

    /// A frame of a GPU that keeps up.
    fn frame(&mut self, events: Vec<Event>, pressed: Vec<Button>) {
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.window)),
            predicted_dt: FRAME.as_secs_f32(),
            events,
            ..Default::default()
        };
        let pad = Pad { pressed, ..Pad::default() };
        let mut output = self.context.run_ui(input, |ui| self.app.interact(ui, &pad));
        output.textures_delta.clear();
        self.shapes = std::mem::take(&mut output.shapes);
        if let Some(session) = &mut self.app.stage.session {
            block_on(session.play.run_mut().world_mut().finish()).unwrap();
        }
        // To a measurement, each frame of play seems to take a whole frame.
        let burst = self.app.size_search.as_mut().map_or(0, |size_search| size_search.run_unseen());
        self.app.advance(FRAME * burst.max(1)).unwrap();
        // And a disk that keeps up.
        while self.app.store.is_writing() {
            std::thread::yield_now();
            self.app.store.poll();
        }
        self.heard.extend(std::iter::from_fn(|| self.app.next_cue()));
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new(), Vec::new()));
    }

    /// Until a screen has arrived.
    fn settle(&mut self) {
        self.wait(6);
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..400 {
            if is_done(self) {
                return;
            }
            self.wait(1);
        }
        panic!("still waiting, on {}", self.screen());
    }

    /// The key or the button, whichever the device has.
    fn hit(&mut self, key: Key, button: Button) {
        let modifiers = Modifiers::NONE;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        match self.device {
            Device::Gamepad => self.frame(Vec::new(), vec![button]),
            _ => self.frame(vec![event(true), event(false)], Vec::new()),
        }
    }

    fn pointer(&mut self, pos: Pos2, pressed: bool) {
        let events = click(pos, pressed, self.device == Device::Touch);
        self.frame(events, Vec::new());
    }

    /// Clicks or taps `at`, or else hits the key or the button.
    fn act(&mut self, at: Pos2, key: Key, button: Button) {
        match self.device {
            Device::Mouse | Device::Touch => {
                [true, false].into_iter().for_each(|it| self.pointer(at, it))
            }
            Device::Keyboard | Device::Gamepad => self.hit(key, button),
        }
        self.settle();
    }

    fn controls(&self) -> Vec<(String, Rect)> {
        let controls = &self.app.stage.screens.focus().expect("a menu").controls;
        controls.iter().map(|control| (control.name.clone(), control.rect)).collect()
    }

    fn focused(&self) -> String {
        self.controls().swap_remove(self.app.stage.screens.focus().unwrap().place()).0
    }

    /// Brings the focus to a control, if the device uses it. Returns its box.
    #[track_caller]
    fn reach(&mut self, name: &str) -> Rect {
        let has = |sitting: &Self, name: &str| sitting.controls().iter().any(|it| it.0 == name);
        if !has(self, name) && has(self, "Next page") {
            self.press("Next page");
        }
        let controls = self.controls();
        if matches!(self.device, Device::Keyboard | Device::Gamepad) {
            for _ in &controls {
                if self.focused() != name {
                    self.hit(Key::ArrowDown, Button::Down);
                }
            }
            assert_eq!(self.focused(), name, "among {controls:?}");
        }
        controls.iter().find(|(it, _)| it == name).unwrap_or_else(|| panic!("no {name}")).1
    }

    #[track_caller]
    fn press(&mut self, name: &str) {
        let at = self.reach(name).center();
        self.act(at, Key::Enter, Button::Confirm);
    }

    /// Moves a slider or a choice to the left.
    fn lower(&mut self, name: &str, share_of_width: f32) {
        let at = self.reach(name).lerp_inside(vec2(share_of_width, 0.5));
        self.act(at, Key::ArrowLeft, Button::Left);
    }

    fn back(&mut self) {
        let button = self.controls().into_iter().find(|(name, _)| name == "Back");
        self.act(button.map_or(Pos2::ZERO, |(_, rect)| rect.center()), Key::Escape, Button::Back);
    }

    fn pause(&mut self) {
        self.act(PAUSE_BUTTON, Key::Escape, Button::Pause);
    }

    fn drop_one(&mut self) {
        let drops = self.run().game().status().tally.turns;
        self.act((self.window / 2.0).to_pos2(), Key::Space, Button::Confirm);
        self.wait_until(|sitting| sitting.run().game().status().tally.turns > drops);
    }

    /// Ten points, from two Motes that no input accounts for.
    fn score(&mut self) {
        let run = self.run();
        for x in [20.0, 50.0] {
            let mote = Body::new(run.game().plan().kind_name(0), dvec2(x, 20.0));
            run.world_mut().spawn(&mote).unwrap();
        }
        block_on(run.play(20)).unwrap();
    }

    /// Ends the run with a body on a shelf above the line.
    fn pile_over_the_line(&mut self) {
        self.score();
        let run = self.run();
        let shelf = Obstacle::new(ObstacleType::Wall, dvec2(0.0, 650.0), dvec2(100.0, 650.0), 5.0);
        run.world_mut().add_obstacle(&shelf).unwrap();
        let body = Body::new(run.game().plan().kind_name(2), dvec2(50.0, 690.0));
        run.world_mut().spawn(&body).unwrap();
        block_on(run.play(600)).unwrap();
    }

    /// Until the result appears.
    fn lose(&mut self) {
        self.pile_over_the_line();
        self.wait_until(|sitting| sitting.screen() == "result");
    }

    /// Until a result takes input.
    fn calm_down(&mut self) {
        self.wait(16);
    }

    fn run(&mut self) -> &mut Run {
        let play: &mut dyn Any = &mut *self.app.stage.session.as_mut().expect("a run").play;
        &mut play.downcast_mut::<Play>().expect("a tank with a hand").cx.run
    }

    fn any_run(&mut self) -> &mut dyn AnyRun {
        self.app.stage.session.as_mut().expect("a run").play.run_mut()
    }

    fn screen(&self) -> &'static str {
        match self.app.stage.screens.top() {
            None if self.app.behind.is_some() => "replay",
            None => "play",
            Some(Screen::Title) => "title",
            Some(Screen::Variants(_)) => "variants",
            Some(Screen::Storms(_)) => "storms",
            Some(Screen::Measuring(_)) => "measuring",
            Some(Screen::Loading(..)) => "loading",
            Some(Screen::TooBig(_)) => "too big",
            Some(Screen::Odyssey(_)) => "map",
            Some(Screen::Story(..)) => "story",
            Some(Screen::Verdict(_)) => "verdict",
            Some(Screen::Scores(_)) => "scores",
            Some(Screen::Settings) => "settings",
            Some(Screen::Controls(_)) => "controls",
            Some(Screen::Tools) => "tools",
            Some(Screen::DeviceTest) => "device test",
            Some(Screen::Pause) => "pause",
            Some(Screen::Confirm(..)) => "confirm",
            Some(Screen::Saved { .. }) => "saved",
            Some(Screen::Result(_)) => "result",
        }
    }

    /// All that the last frame says in the plain font.
    fn sentences(&self) -> String {
        let text = |clipped: &ClippedShape| match &clipped.shape {
            Shape::Text(text) => format!("{}\n", text.galley.text()),
            _ => String::new(),
        };
        self.shapes.iter().map(text).collect()
    }
}

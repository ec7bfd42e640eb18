//! The game: a run on screen, or the orrery, with menus over it. It knows nothing of windows.

mod actions;
mod clips;
mod levels;
mod loading;
mod racing;
mod recovery;
mod rest;
mod saving;
#[cfg(test)]
mod tests;
mod tools;
mod transfers;
mod with_lab;

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use egui::Ui;
use orbstorm_engine::{Gpu, Renderer, wgpu};
use orbstorm_modes::kit::listing::Start;
use orbstorm_modes::kit::{Governor, OnScreen, Request};
use orbstorm_modes::storm::clip::ClipMaker;
use orbstorm_modes::storm::sizing::SizeSearch;
use orbstorm_runs::rules::{Setup, Size};
use orbstorm_runs::run::{Replay, Rival};
use orbstorm_runs::storage::{self, RunId, Settings, Store};
use orbstorm_shell::audio::{Sound, Soundscape};
use orbstorm_shell::cue::Cue;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::platform::{Program, Starter};
use orbstorm_shell::ui::menu::Orders;
use orbstorm_shell::ui::{layout, theme};

use crate::device_test::DeviceTest;
use crate::lab::Source;
use crate::screens::{Action, Facts, Orrery, Paused, Portraits, Screen, Screens, Toasts};
use recovery::Interrupted;
use rest::Rest;
use with_lab::GameWithLab;

pub use saving::save_news;

/// How dark the scene is behind any menu but the title.
const VEIL: f32 = 0.62;
/// The settings have no card, so the HUD of a paused run must not show between their rows.
const THICK_VEIL: f32 = 0.92;
/// Over the heap of a measurement, which is there to be looked at.
const THIN_VEIL: f32 = 0.15;
/// Seconds in which the veil goes from clear to black, or back.
const VEIL_TIME: f32 = 0.35;
/// Seconds in which a widget lights or slides.
const WIDGET_TIME: f32 = 0.14;
/// Menus count a longer frame as this long, so that a stall uses up no message and no guard.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// A second, while the device is tested. More would take from what is being measured.
const TESTING_FRAMES: u32 = 5;

/// What the game opens on.
pub enum Opening {
    Menu,
    Play(Start),
    /// A Storm level, at the size that suits the device or that the player last chose.
    PlayAtOwnSize(Start),
    Replay(Box<Replay>),
    Race(Rival),
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a link asks for it"))]
    DeviceTest,
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a link asks for it"))]
    Lab(Source),
    /// The menu, with why a link cannot be followed.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a link asks for it"))]
    Refusal(anyhow::Error),
    /// What was on screen when the last GPU failed.
    Recovered(Interrupted),
}

pub struct App {
    gpu: Gpu,
    store: Store,
    orrery: Orrery,
    portraits: Portraits,
    /// While there is one, it is on screen in place of the orrery.
    size_search: Option<SizeSearch>,
    /// Searches that were cancelled, until their heaps are laid.
    cancelled: Vec<SizeSearch>,
    clip: Option<ClipMaker>,
    stage: Stage,
    device_test: Option<DeviceTest>,
    /// For the clipboard.
    text_to_copy: Option<String>,
    /// What the lab is to open, before the next frame.
    lab_request: Option<Source>,
    /// What a replay has been put in front of.
    behind: Option<Stage>,
    /// A run that has left the screen, and whose keyframe is still on its way.
    closing: Option<Session>,
    /// The run that the player last played.
    last_played: Option<Setup>,
    /// The last that the player chose to race.
    rival: Option<Rival>,
    /// Whether the player has asked for the lesson again.
    wants_lesson: bool,
    /// What the last run learnt of this machine's speed, and its size if it was of Storm.
    governor: Option<(Option<Size>, Governor)>,
    orders: Orders,
    /// It waits for the next frame, which can then be laid out wholly for what it brings.
    chosen: Option<Action>,
    toasts: Toasts,
    cues: VecDeque<Cue>,
    /// How dark the scene is, from 0 to 1.
    veil: f32,
    rest: Rest,
    is_done: bool,
}

/// What is on screen. With no menu open, the session is being played.
struct Stage {
    session: Option<Session>,
    screens: Screens,
}

/// A run on screen.
struct Session {
    play: Box<dyn OnScreen>,
    role: Role,
}

enum Role {
    /// `best` is the score to beat, and `moves` are those that the player had unlocked before it.
    Live {
        id: RunId,
        start: Start,
        best: u64,
        moves: u8,
        is_recorded: bool,
    },
    Watching(Box<Replay>),
}

impl Stage {
    fn title() -> Self {
        Self { session: None, screens: Screens::of(Screen::Title) }
    }

    fn is_playing(&self) -> bool {
        self.screens.top().is_none()
    }
}

impl App {
    pub fn starter(store: Store, opening: Opening) -> Starter {
        Box::new(|gpu| Ok(Box::new(GameWithLab::new(Self::new(gpu, store, opening)?))))
    }

    pub fn new(gpu: &Gpu, store: Store, opening: Opening) -> Result<Self> {
        let mut app = Self {
            gpu: gpu.clone(),
            store,
            orrery: Orrery::new(gpu)?,
            portraits: Portraits::default(),
            size_search: None,
            cancelled: Vec::new(),
            clip: None,
            stage: Stage::title(),
            device_test: None,
            text_to_copy: None,
            lab_request: None,
            behind: None,
            closing: None,
            last_played: None,
            rival: None,
            wants_lesson: false,
            governor: None,
            orders: Orders::default(),
            chosen: None,
            toasts: Toasts::default(),
            cues: VecDeque::new(),
            veil: 1.0,
            rest: Rest::default(),
            is_done: false,
        };
        match opening {
            Opening::Menu => {}
            Opening::Play(start) => app.start_or_ask(start)?,
            Opening::PlayAtOwnSize(start) => app.start_at_own_size(start)?,
            Opening::Replay(replay) => app.watch(*replay)?,
            Opening::Race(rival) => app.race(rival)?,
            Opening::DeviceTest => app.test_device(),
            Opening::Lab(source) => app.lab_request = Some(source),
            Opening::Refusal(error) => app.refuse(&error),
            Opening::Recovered(interrupted) => app.go_on_from(interrupted),
        }
        Ok(app)
    }

    fn play(&mut self, ui: &mut Ui, pad: &Pad) {
        let Some(Session { play, role }) = &mut self.stage.session else { return };
        if matches!(role, Role::Live { .. }) {
            self.last_played = Some(play.run().setup());
        }
        self.orders.forget();
        match play.interact(ui, pad, self.store.settings()) {
            Some(Request::Pause) => {
                self.cues.push_back(Cue::Sound(Sound::Click));
                self.pause();
            }
            Some(Request::Taught) => {
                self.wants_lesson = false;
                let mode = play.run().setup().mode;
                self.store.update_progress(|progress| progress.set_taught(mode));
            }
            Some(Request::Smaller) => {
                if let Some(start) = self.live_start() {
                    self.pause();
                    self.chosen = Some(Action::Smaller(start));
                }
            }
            None => {}
        }
        self.draw_veil(ui);
    }

    fn show_menu(&mut self, ui: &mut Ui, pad: &Pad) {
        // The player may have come from another copy of the game.
        if matches!(self.stage.screens.top(), Some(Screen::Title))
            && ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true)))
        {
            self.refresh_runs();
        }
        let shows_profiler =
            self.stage.session.as_mut().is_some_and(|it| it.play.profile().is_open());
        if let Some(session) = &mut self.stage.session {
            session.play.backdrop(ui, self.store.settings());
        }
        self.draw_veil(ui);
        let facts = Facts {
            settings: self.store.settings(),
            progress: self.store.progress(),
            today: storage::today(),
            clip_made: self.clip.as_ref().map(ClipMaker::progress),
            sizes: self.sizes(),
            size_search: self
                .size_search
                .as_ref()
                .map(|size_search| (size_search.size(), size_search.progress())),
            saved: self.store.runs().map(|(id, saved)| (id, &saved.replay)).collect(),
            paused: self.stage.session.as_ref().map(|Session { play, role }| Paused {
                setup: play.run().setup(),
                is_replay: matches!(role, Role::Watching(_)),
                catching_up: self.share_caught_up(play.run()),
                shows_profiler,
            }),
            device_test: self.device_test.as_ref(),
        };
        self.portraits.collect(ui.ctx());
        self.orrery.frame(ui.ctx(), facts.sky(ui));
        let (action, sound) = self.stage.screens.show(ui, &mut self.orders, pad, &facts);
        self.cues.extend(sound.map(Cue::Sound));
        self.chosen = action;
    }

    fn draw_veil(&self, ui: &Ui) {
        if self.veil > 0.0 {
            let color = theme::NIGHT.gamma_multiply(self.veil);
            ui.painter().rect_filled(ui.ctx().viewport_rect().expand(1.0), 0.0, color);
        }
    }

    fn ease_veil(&mut self, seconds: f32) {
        let wanted = match self.stage.screens.top() {
            None | Some(Screen::Title) => 0.0,
            Some(Screen::DeviceTest) => return self.veil = 1.0,
            // The heap runs many times too fast.
            Some(Screen::Measuring(_)) if self.settings().reduce_motion => THICK_VEIL,
            Some(Screen::Measuring(_)) => THIN_VEIL,
            Some(Screen::Settings | Screen::Controls(_) | Screen::Tools)
                if self.stage.session.is_some() =>
            {
                THICK_VEIL
            }
            Some(_) => VEIL,
        };
        let step = if self.settings().reduce_motion { 1.0 } else { seconds / VEIL_TIME };
        self.veil = wanted.clamp(self.veil - step, self.veil + step);
    }

    fn advance_session(&mut self, elapsed: Duration) -> Result<()> {
        let is_playing = self.stage.is_playing();
        let Some(Session { play, .. }) = &mut self.stage.session else {
            let on_title = matches!(self.stage.screens.top(), Some(Screen::Title));
            let elapsed = elapsed.mul_f32(self.rest.liveliness());
            return Ok(self.orrery.advance(elapsed, on_title, self.store.settings())?);
        };
        // The sparks of a run that is over go on behind its result.
        let elapsed = if is_playing || play.is_finished() { elapsed } else { Duration::ZERO };
        play.advance(elapsed, self.store.settings())?;
        self.cues.extend(std::iter::from_fn(|| play.next_cue()));
        if let Some((size, pixels)) = play.next_picture()
            && let Some(path) = self.store.save_picture(size, &pixels)
        {
            self.toasts.add(format!("Picture saved as {}", path.display()));
        }
        if is_playing && play.is_finished() {
            self.save();
            self.show_result();
        }
        Ok(())
    }
}

impl Program for App {
    fn zoom(&self, window: egui::Vec2) -> Option<f32> {
        Some(layout::zoom(window))
    }

    fn most_frames(&self) -> Option<u32> {
        if self.is_testing() { Some(TESTING_FRAMES) } else { self.settings().most_frames() }
    }

    fn interact(&mut self, ui: &mut Ui, pad: &Pad) {
        self.do_what_was_chosen();
        if let Err(error) = self.open_dropped_file(ui.ctx()) {
            self.refuse(&error);
        }
        theme::set_text_size(ui, self.settings().text_size);
        let seconds = if self.settings().reduce_motion { 0.0 } else { WIDGET_TIME };
        ui.ctx().all_styles_mut(|style| style.animation_time = seconds);
        ui.input(|input| self.orders.read(input, pad));
        self.rest.watch(ui, pad);
        if self.stage.is_playing() {
            self.play(ui, pad)
        } else {
            self.show_menu(ui, pad)
        }
        self.toasts.show(ui);
    }

    fn advance(&mut self, elapsed: Duration) -> Result<()> {
        let seconds = elapsed.min(LONGEST_FRAME).as_secs_f32();
        self.stage.screens.advance(seconds);
        self.toasts.advance(seconds);
        self.ease_veil(seconds);
        self.advance_size_search(elapsed)?;
        self.advance_device_test();
        if !self.is_testing() {
            self.advance_session(elapsed)?;
        }
        self.advance_closing();
        self.save();
        self.store.poll();
        while let Some(message) = self.store.next_message() {
            self.toasts.add(message);
        }
        self.rest.advance(seconds, self.is_busy());
        Ok(())
    }

    fn draw(&mut self, renderer: &mut Renderer, target: &wgpu::TextureView) {
        if self.is_testing() {
            return;
        }
        if matches!(self.stage.screens.top(), Some(Screen::Result(_) | Screen::Scores(_))) {
            self.portraits.take(&self.gpu, renderer, target.texture().format());
        }
        self.advance_clip(renderer, target.texture().format());
        let settings = self.store.settings();
        if self
            .size_search
            .as_mut()
            .is_some_and(|size_search| size_search.draw(renderer, target, settings))
        {
            return;
        }
        match &mut self.stage.session {
            Some(Session { play, .. }) => {
                renderer.draw(target, &play.shot(settings));
                play.take_screenshot(renderer, target.texture().format(), settings);
            }
            None => renderer.draw(target, &self.orrery.shot(settings)),
        }
    }

    fn next_cue(&mut self) -> Option<Cue> {
        self.cues.pop_front()
    }

    fn take_text_to_copy(&mut self) -> Option<String> {
        self.text_to_copy.take()
    }

    fn hear_of_copy(&mut self, outcome: Result<()>) {
        self.tell_of_copy(outcome);
    }

    fn soundscape(&self) -> Soundscape {
        let played = self.stage.session.as_ref().filter(|_| self.stage.is_playing());
        played.map_or(Soundscape::MENU, |it| it.play.soundscape())
    }

    fn settings(&self) -> &Settings {
        self.store.settings()
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        self.store.set_settings(Settings { fullscreen, ..self.settings().clone() });
        self.rest.wake();
    }

    fn leave(&mut self) {
        self.do_what_was_chosen();
        self.pause();
        self.finish_saving();
        self.rest.wake();
        self.orders.forget();
    }

    fn is_at_rest(&self) -> bool {
        self.rest.has_lasted(self.time_to_settle())
    }

    fn can_go_back(&self) -> bool {
        !matches!(self.stage.screens.top(), Some(Screen::Title))
    }

    fn salvage(self: Box<Self>) -> Option<Starter> {
        let interrupted = self.interrupted();
        Some(Self::starter(self.store, Opening::Recovered(interrupted)))
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}

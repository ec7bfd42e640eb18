//! The menus. A screen shows [`Facts`] and answers with an [`Action`]; it changes nothing itself.

mod cards;
mod controls;
mod device_test;
mod ending;
mod list;
mod names;
mod orrery;
mod portraits;
mod result;
mod saved;
mod scores;
mod settings;
mod title;
mod toasts;
mod tools;
mod verdict;
mod waiting;

use std::path::PathBuf;

use egui::{Rect, Ui, UiBuilder};
use orbstorm_modes::MODES;
use orbstorm_modes::drop::OdysseyMap;
use orbstorm_modes::drop::sky::{MapChoice, Story};
use orbstorm_modes::kit::listing::Start;
use orbstorm_modes::storm::{self, StormMenu};
use orbstorm_runs::rules::{Mode, Size};
use orbstorm_runs::run::Replay;
use orbstorm_runs::storage::{Progress, RunId, Settings, Sizes};
use orbstorm_shell::audio::Sound;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::ui::layout::Layout;
use orbstorm_shell::ui::menu::{Focus, Menu, Orders};
use orbstorm_shell::ui::outline;

use crate::device_test::DeviceTest;

pub use cards::Paused;
pub use orrery::Orrery;
pub use portraits::Portraits;
pub use result::{Occasion, Summary};
pub use scores::Scores;
pub use toasts::Toasts;
pub use verdict::Verdict;
pub use waiting::Load;

/// A screen fades in over this many seconds, and rises by this many points meanwhile.
const ARRIVAL: f32 = 0.22;
const RISE: f32 = 12.0;
/// Seconds for which a result takes no input, which would be meant for the run that just ended.
const GUARD: f32 = 0.7;

pub enum Screen {
    Title,
    /// Of a mode, by its place in the list.
    Variants(usize),
    Storms(StormMenu),
    /// With the Storm level that waits for the answer, if one does.
    Measuring(Option<Start>),
    Loading(Mode, Load),
    TooBig(Start),
    Odyssey(Box<OdysseyMap>),
    /// With the level that it leads to, if it does.
    Story(Story, Option<Start>),
    Scores(Scores),
    Settings,
    Controls(controls::Controls),
    Tools,
    DeviceTest,
    Pause,
    /// With the run that it would end.
    Confirm(Start, RunId),
    Saved {
        page: usize,
    },
    Result(Box<Summary>),
    /// The result of a level that has just been played.
    Verdict(Box<Verdict>),
}

/// What the player asks for.
pub enum Action {
    Open(Screen),
    /// Storm's first level, for a new player.
    Begin,
    ShowScores,
    ShowSaved,
    ShowStorms,
    ShowMap,
    /// Leaves a level for the list or the map that it is on.
    ShowLevels(Mode),
    Resize(Size),
    Measure,
    /// Ends a measurement with its answer.
    Measured(Size),
    Back,
    /// Starts a run, asking first if that would end another.
    Start(Start),
    /// Starts a run without asking.
    Replace(Start),
    /// Closes the screen on show, and then does what it was waiting to.
    Load(Load),
    /// Closes the story, and starts the level that it leads to.
    Embark(Start),
    /// Closes the screen on show, and starts a Storm level one size down.
    Smaller(Start),
    /// To this level, which is the next.
    GoOn(Mode),
    Continue(RunId),
    /// The run or the replay on show, from its start.
    Again,
    /// Leaves the run or the replay on show.
    Leave,
    Watch(PathBuf),
    /// Watches the run on show.
    WatchThis,
    /// The replay on show or, after a run, the best of its mode.
    Race,
    /// In a web page: the replay of the run on show.
    DownloadReplay,
    /// Of the run on show, round this tick.
    SaveClip(u64),
    /// In a web page: asks for a replay's file.
    ChooseReplay,
    Change(Settings),
    TakeLesson,
    TestDevice,
    CopyReport,
    SaveReport,
    OpenLab,
    ToggleProfiler,
    Quit,
}

/// All that screens may know.
pub struct Facts<'a> {
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    pub today: u32,
    /// How much of a clip has been made, while one is.
    pub clip_made: Option<f32>,
    /// Of this device.
    pub sizes: Sizes,
    /// The size on trial in a measurement, and how far that has come.
    pub size_search: Option<(Size, f32)>,
    /// The runs that can be continued, the latest first.
    pub saved: Vec<(RunId, &'a Replay)>,
    /// The run on show.
    pub paused: Option<Paused>,
    pub device_test: Option<&'a DeviceTest>,
}

impl Facts<'_> {
    /// Where the orrery's sun stands on the title.
    pub fn sky(&self, ui: &Ui) -> Rect {
        title::sky(&Layout::of(ui, 0.0), self)
    }
}

/// The screens that are open. Only the last shows, and Back leads to the one before.
#[derive(Default)]
pub struct Screens {
    stack: Vec<(Screen, Focus)>,
    /// Of the settings, where they take more than one.
    page: usize,
    /// Seconds for which the last has shown.
    age: f32,
    /// Until [`GUARD`] is over and the pointer is up.
    is_guarded: bool,
}

impl Screens {
    pub fn of(first: Screen) -> Self {
        let mut screens = Self::default();
        screens.open(first);
        screens
    }

    pub fn open(&mut self, screen: Screen) {
        self.is_guarded = matches!(screen, Screen::Result(_) | Screen::Verdict(_));
        self.age = 0.0;
        self.page = if matches!(screen, Screen::Settings) { 0 } else { self.page };
        self.stack.push((screen, Focus::default()));
    }

    pub fn back(&mut self) {
        self.stack.pop();
        self.age = 0.0;
    }

    pub fn top(&self) -> Option<&Screen> {
        self.stack.last().map(|(screen, _)| screen)
    }

    #[cfg(test)]
    pub fn focus(&self) -> Option<&Focus> {
        self.stack.last().map(|(_, focus)| focus)
    }

    pub fn advance(&mut self, seconds: f32) {
        self.age += seconds;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        orders: &mut Orders,
        pad: &Pad,
        facts: &Facts,
    ) -> (Option<Action>, Option<Sound>) {
        let depth = self.stack.len();
        let Some((screen, focus)) = self.stack.last_mut() else { return (None, None) };
        let is_deaf = self.is_guarded;
        self.is_guarded &= self.age < GUARD || ui.input(|input| input.pointer.any_down());

        let arrival = if facts.settings.reduce_motion { 1.0 } else { self.age / ARRIVAL };
        let arrival = egui::emath::easing::cubic_out(arrival.min(1.0));
        let mut ui = ui.new_child(UiBuilder::new().id_salt(depth));
        ui.set_opacity(arrival);
        let layout = &Layout::of(&ui, RISE * (1.0 - arrival));

        outline::open(ui.ctx(), screen.name(), screen.summary());

        // These two read the keys and the gamepad for themselves.
        match screen {
            Screen::Odyssey(odyssey) => {
                orders.forget();
                let (choice, sound) = odyssey.show(&mut ui, pad, facts.progress, facts.settings);
                let action = choice.map(|choice| match choice {
                    MapChoice::Play(level) => Action::Start(Start::of(Mode::Odyssey { level })),
                    MapChoice::Story(page) => Action::Open(Screen::Story(Story::new(page), None)),
                    MapChoice::Back => Action::Back,
                });
                return (action, sound);
            }
            Screen::Story(story, then) => {
                orders.forget();
                let is_read = story.show(&mut ui, pad, facts.settings);
                let action = is_read.then(|| then.map_or(Action::Back, Action::Embark));
                return (action, is_read.then_some(Sound::Click));
            }
            _ => {}
        }
        let mut menu = Menu::begin(&ui, focus, orders, is_deaf);
        let action = match screen {
            Screen::Title => title::title(&mut menu, layout, facts),
            Screen::Variants(mode) => title::variants(&mut menu, layout, facts, &MODES[*mode]),
            Screen::Storms(storms) => {
                let &Facts { settings, progress, sizes, .. } = facts;
                let action = storms.show(
                    &mut menu,
                    layout,
                    &storm::menu::Facts { settings, progress, sizes },
                );
                action.map(|action| match action {
                    storm::menu::Action::Play(mode) => Action::Start(Start::of(mode)),
                    storm::menu::Action::Resize(size) => Action::Resize(size),
                    storm::menu::Action::Measure => Action::Measure,
                    storm::menu::Action::Back => Action::Back,
                })
            }
            Screen::Measuring(_) => waiting::measuring(&mut menu, layout, facts),
            Screen::Loading(mode, load) => {
                waiting::loading(&menu, layout, *mode);
                // By then it has been wholly on screen for a few frames.
                (self.age > 1.5 * ARRIVAL).then(|| Action::Load(load.clone()))
            }
            Screen::TooBig(start) => cards::too_big(&mut menu, layout, *start),
            Screen::Odyssey(_) | Screen::Story(..) => None,
            Screen::Verdict(verdict) => verdict.show(&mut menu, layout, facts, self.age),
            Screen::Scores(scores) => scores.show(&mut menu, layout, facts),
            Screen::Settings => settings::show(&mut menu, layout, facts, &mut self.page),
            Screen::Controls(controls) => controls.show(&mut menu, layout),
            Screen::Tools => tools::show(&mut menu, layout, facts.paused),
            Screen::DeviceTest => {
                facts.device_test.and_then(|test| device_test::show(&mut menu, layout, test))
            }
            Screen::Pause => facts.paused.and_then(|run| cards::pause(&mut menu, layout, run)),
            Screen::Confirm(start, id) => cards::confirm(&mut menu, layout, facts, *start, *id),
            Screen::Saved { page } => saved::show(&mut menu, layout, facts, page),
            Screen::Result(summary) => result::show(&mut menu, layout, facts, summary, self.age),
        };
        (action, menu.end())
    }
}

//! A mode on screen, as the app sees it. It knows nothing of windows.

use std::any::Any;
use std::time::Duration;

use egui::Ui;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Error, Renderer, Shot, wgpu};
use orbstorm_runs::run::{AnyRun, Rival};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Soundscape;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::pad::Pad;

use super::Governor;
use super::profile::Profile;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The score to beat, or 0.
    pub best: u64,
    /// Whether to give the first-run lesson.
    pub teach: bool,
}

/// What a run on screen wants of the screens round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Pause,
    /// The lesson has been learnt.
    Taught,
    /// This level is too large for the machine, and the player would like the next size down.
    Smaller,
}

/// How a level came out, in words.
pub struct LevelResult {
    pub why: String,
    /// What each star asks.
    pub asks: Vec<String>,
    /// The tick of its best moment, if a clip can be made of one.
    pub highlight: Option<u64>,
}

/// A run that is being played or watched. Each frame is `interact` or `backdrop`, then `advance`,
/// `shot` and `take_screenshot`. None of them waits for the GPU.
pub trait OnScreen: Any {
    fn run(&self) -> &dyn AnyRun;
    fn run_mut(&mut self) -> &mut dyn AnyRun;

    /// Takes the player's input, and lays out the HUD.
    fn interact(&mut self, ui: &mut Ui, pad: &Pad, settings: &Settings) -> Option<Request>;
    /// Lays out the HUD as it stands, with no words over the field.
    fn pose(&mut self, ui: &mut Ui, settings: &Settings);
    /// Forgets presses whose ends will never be heard of.
    fn let_go(&mut self);

    /// In place of `interact`, while a menu lies over the run.
    fn backdrop(&mut self, ui: &mut Ui, settings: &Settings) {
        self.let_go();
        self.pose(ui, settings);
    }

    /// Moves the run and its effects on. With no time elapsed, it only takes in what has arrived.
    fn advance(&mut self, elapsed: Duration, settings: &Settings) -> Result<(), Error>;
    fn shot(&self, settings: &Settings) -> Shot<'_>;
    fn next_cue(&mut self) -> Option<Cue>;
    fn soundscape(&self) -> Soundscape;
    /// Whether the end has been shown.
    fn is_finished(&self) -> bool;

    /// Its score is shown beside the player's.
    fn set_rival(&mut self, rival: Option<Rival>);

    fn profile(&mut self) -> &mut Profile;

    /// For benchmarks: the greedy bot plays a turn, and waits for the GPU. Returns the ticks to its next.
    fn take_greedy_turn(&mut self) -> Result<u64, Error>;

    /// What it has learnt of this machine's speed, for the next run to start with.
    fn governor(&self) -> Governor;
    fn set_governor(&mut self, governor: Governor);

    /// The card that a level ends with, in place of a run's result.
    fn level_result(&self) -> Option<LevelResult>;

    /// Takes any picture that is due, with the window's renderer and its format: one of its own
    /// would stall play to be made.
    fn take_screenshot(&mut self, _: &mut Renderer, _: wgpu::TextureFormat, _: &Settings);

    /// The size and the RGBA of a picture that the player has asked to save.
    fn next_picture(&mut self) -> Option<(UVec2, Vec<u8>)>;
}

//! How a mode presents itself to the menus and the command line.

use std::hash::{BuildHasher, RandomState};

use egui::Color32;
use orbstorm_runs::rules::{Difficulty, LadderName, Mode, Setup, Size};
use orbstorm_runs::storage::{self, Progress};

use super::ModeFactory;
use super::emblem::Emblem;

/// A row of the title's menu.
pub struct Listing {
    pub name: &'static str,
    pub color: Color32,
    pub emblem: fn(&Emblem),
    /// Under its name.
    pub pitch: &'static str,
    /// Over its variants. With only one variant it starts from the title, and this is not shown.
    pub about: &'static str,
    pub destination: Destination,
    /// Its page of the Controls screen, which rows may share.
    pub controls: ControlsPage,
    /// Only a row that is a mode of its own has one.
    pub command: Option<Subcommand>,
    pub factory: &'static dyn ModeFactory,
}

/// A heading, and what can be done.
pub type ControlsPage = (&'static str, &'static [ControlsLine]);
/// Something to do, and how with a mouse, by touch, with keys and with a gamepad.
pub type ControlsLine = (&'static str, [&'static str; 4]);

pub const PAUSE: ControlsLine =
    ("Pause", ["The pause button", "The pause button", "Esc or P", "Start"]);

/// A mode on the command line, where its name is in lower case.
pub struct Subcommand {
    /// Those that it takes, without their dashes.
    pub options: &'static [&'static str],
    /// An error is a bad command line.
    pub mode: fn(&ModeOptions) -> anyhow::Result<Mode>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ModeOptions {
    pub ladder: Option<LadderName>,
    pub difficulty: Option<Difficulty>,
    pub level: Option<u64>,
    pub bodies: Option<u32>,
}

/// What a row of the title leads to.
pub enum Destination {
    /// On a given day.
    Variants(fn(u32) -> Vec<Variant>),
    /// A list of levels that come in sizes.
    Levels,
    /// A map of levels, with a story.
    Map,
}

impl Listing {
    /// A mode with levels has none.
    pub fn variants(&self, today: u32) -> Vec<Variant> {
        if let Destination::Variants(on) = self.destination { on(today) } else { Vec::new() }
    }
}

pub struct Variant {
    pub name: String,
    pub note: &'static str,
    pub start: Start,
}

impl Variant {
    pub fn only(mode: Mode) -> Self {
        Self { name: String::new(), note: "", start: Start::of(mode) }
    }

    pub fn best(&self, progress: &Progress) -> Option<u64> {
        progress.best(&self.start.setup()).map(|record| record.points)
    }
}

/// How a run starts, and starts again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// With a new seed each time.
    Fresh(Setup),
    Exactly(Setup),
}

impl Start {
    pub fn of(mode: Mode) -> Self {
        Self::Fresh(Setup::new(mode, 0))
    }

    /// Only the daily run keeps its seed.
    pub fn like(setup: Setup) -> Self {
        if setup.daily.is_some() { Self::Exactly(setup) } else { Self::Fresh(setup) }
    }

    pub fn setup(self) -> Setup {
        match self {
            Self::Fresh(setup) => Setup { mode: setup.mode.today(), seed: new_seed(), ..setup },
            Self::Exactly(setup) => setup,
        }
    }

    /// If its mode comes in sizes.
    pub fn size(self) -> Option<Size> {
        let (Self::Fresh(setup) | Self::Exactly(setup)) = self;
        setup.mode.size()
    }

    /// The same level at another size.
    pub fn at(mut self, wanted: Size) -> Self {
        let (Self::Fresh(setup) | Self::Exactly(setup)) = &mut self;
        setup.mode = setup.mode.with_size(wanted);
        self
    }
}

/// Short enough to be read out to a friend.
fn new_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000_000
}

/// "Endless · Hard".
pub fn caption(setup: &Setup) -> String {
    match setup.daily {
        Some(day) => format!("Daily · {}", storage::date(day)),
        None => setup.mode.full_name(" · ", ""),
    }
}

/// "Hard", or the date of a daily run.
pub fn variant_of(setup: &Setup) -> String {
    setup.daily.map_or_else(|| setup.mode.variant(), storage::date)
}

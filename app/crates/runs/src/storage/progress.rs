//! What the player has achieved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::file_error::FileError;
use super::json;
use super::replay_file::check_tier;
use super::unknown_keys::UnknownKeys;
use crate::rules::{MOST_STARS, Mode, Setup, Size, StormLevel};
use crate::run::Replay;

const FORMAT: u32 = 1;
/// In bytes. With every table full it holds about 50 KiB.
pub const LIMIT: u64 = 1 << 20;
/// The records in a mode's table.
pub const PLACES: usize = 10;
/// The latest days played whose best is kept.
const DAILIES: usize = 100;

/// Only fields that the first files lacked have defaults, so that a file which has lost another is
/// set aside and not overwritten.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Whether the first-run lesson is done.
    pub taught: bool,
    /// By [`Mode::stored_key`], each with its best first.
    tables: BTreeMap<String, Vec<Record>>,
    /// The best of each day's run, the latest first.
    dailies: Vec<Record>,
    /// Whether Storm's lesson is done.
    #[serde(default)]
    pub taught_storm: bool,
    /// The most stars won in each Storm level at each size, by [`Mode::stored_key`].
    #[serde(default)]
    storm_stars: BTreeMap<String, u8>,
    /// The same for the Odyssey, by level.
    #[serde(default)]
    odyssey_stars: BTreeMap<u64, u8>,
    /// The level of the last page of the story that has been shown.
    #[serde(default)]
    pub story_read: u64,
    /// By adapter and driver.
    #[serde(default)]
    sizes: BTreeMap<String, Sizes>,
    /// The puzzles whose lessons are done, by name.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    taught_puzzles: BTreeSet<String>,
    /// As the file last had them.
    #[serde(skip)]
    pub(super) unknown: UnknownKeys,
}

/// The size of Storm that suits a device, and the one that the player wants there instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sizes {
    pub measured: Option<Size>,
    pub chosen: Option<Size>,
    /// How it was measured. The first files lack it.
    #[serde(default)]
    pub method: u32,
}

impl Sizes {
    pub fn in_use(self) -> Option<Size> {
        self.chosen.or(self.measured)
    }
}

/// One of the best runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub points: u64,
    pub best_tier: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    pub ticks: u64,
    /// When it ended or, for a daily run, whose run it was.
    pub day: u32,
    #[serde(with = "crate::rules::as_text")]
    pub seed: u64,
}

impl Record {
    fn is_same_run(&self, other: &Self) -> bool {
        (self.points, self.ticks, self.seed) == (other.points, other.ticks, other.seed)
    }
}

impl Progress {
    /// Whether the lesson that `mode` gives is done.
    pub fn is_taught(&self, mode: Mode) -> bool {
        match mode {
            Mode::Storm { .. } => self.taught_storm,
            _ if mode.has_tank() => self.taught,
            _ => self.taught_puzzles.contains(mode.name()),
        }
    }

    pub fn set_taught(&mut self, mode: Mode) {
        match mode {
            Mode::Storm { .. } => self.taught_storm = true,
            _ if mode.has_tank() => self.taught = true,
            _ => _ = self.taught_puzzles.insert(mode.name().into()),
        }
    }

    /// The score to beat: the day's in a daily run, and else the mode's.
    pub fn best(&self, setup: &Setup) -> Option<&Record> {
        match setup.daily {
            Some(day) => self.dailies.iter().find(|record| record.day == day),
            None => self.table(setup.mode).first(),
        }
    }

    /// The best first. Daily runs are not in it.
    pub fn table(&self, mode: Mode) -> &[Record] {
        self.tables.get(&mode.stored_key()).map_or(&[], Vec::as_slice)
    }

    /// The best of each day played, the latest first.
    pub fn dailies(&self) -> &[Record] {
        &self.dailies
    }

    /// From 0, for a level that has not been won, to 3.
    pub fn stars(&self, mode: Mode) -> u8 {
        let stars = match mode {
            Mode::Odyssey { level } => self.odyssey_stars.get(&level),
            _ => self.storm_stars.get(&mode.stored_key()),
        };
        stars.copied().unwrap_or(0)
    }

    /// The first level of the Odyssey that has not been won.
    pub fn reached(&self) -> u64 {
        let unbroken = (1..).zip(self.odyssey_stars.keys()).take_while(|(next, won)| next == *won);
        1 + unbroken.count() as u64
    }

    pub fn sizes(&self, device: &str) -> Sizes {
        self.sizes.get(device).copied().unwrap_or_default()
    }

    pub fn set_sizes(&mut self, device: String, sizes: Sizes) {
        self.sizes.insert(device, sizes);
    }

    /// Enters a run that has scored, and gives its index in its table, so 0 is a new best. A daily
    /// run and a Storm level have a table of one, and the Odyssey keeps only stars. The same run
    /// entered again changes nothing.
    pub fn record(&mut self, replay: &Replay, today: u32) -> Option<usize> {
        let Replay { setup, tally, ticks, .. } = replay;
        if let Mode::Odyssey { level } = setup.mode {
            award(&mut self.odyssey_stars, level, tally.stars);
            return None;
        }
        award(&mut self.storm_stars, setup.mode.stored_key(), tally.stars);
        let record = Record {
            points: Some(tally.points).filter(|&points| points > 0)?,
            best_tier: tally.best_tier,
            level: tally.level,
            ticks: *ticks,
            day: setup.daily.unwrap_or(today),
            seed: setup.seed,
        };
        if setup.daily.is_none() {
            return self.enter(setup.mode.stored_key(), record);
        }
        self.enter_daily(record);
        self.best(setup).filter(|best| best.is_same_run(&record)).map(|_| 0)
    }

    /// Takes in what another copy of the game has saved.
    pub(super) fn absorb(&mut self, other: Self) {
        self.unknown = other.unknown;
        self.taught |= other.taught;
        self.taught_storm |= other.taught_storm;
        self.taught_puzzles.extend(other.taught_puzzles);
        self.story_read = self.story_read.max(other.story_read);
        for (key, stars) in other.storm_stars {
            award(&mut self.storm_stars, key, stars);
        }
        for (level, stars) in other.odyssey_stars.into_iter().filter(|&(level, _)| level > 0) {
            award(&mut self.odyssey_stars, level, stars);
        }
        for (device, sizes) in other.sizes {
            self.sizes.entry(device).or_insert(sizes);
        }
        for (key, table) in other.tables {
            for record in table {
                self.enter(key.clone(), record);
            }
        }
        other.dailies.into_iter().for_each(|record| self.enter_daily(record));
    }

    /// Every record, with the setup of its run.
    pub(super) fn records(&self) -> impl Iterator<Item = (Setup, &Record)> {
        let tables = modes_with_tables().flat_map(|mode| {
            self.table(mode).iter().map(move |record| (Setup::new(mode, record.seed), record))
        });
        tables.chain(self.dailies.iter().map(|record| (Setup::daily(record.day), record)))
    }

    fn enter(&mut self, key: String, record: Record) -> Option<usize> {
        let places = if key.starts_with("storm-") { 1 } else { PLACES };
        let table = self.tables.entry(key).or_default();
        if !table.iter().any(|other| other.is_same_run(&record)) {
            // An equal score does not beat the one that came first.
            table.insert(table.partition_point(|other| other.points >= record.points), record);
            table.truncate(places);
        }
        table.iter().position(|other| other.is_same_run(&record))
    }

    fn enter_daily(&mut self, record: Record) {
        self.dailies.push(record);
        self.dailies.sort_by_key(|record| Reverse((record.day, record.points)));
        self.dailies.dedup_by_key(|record| record.day);
        self.dailies.truncate(DAILIES);
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut file = serde_json::json!(self);
        self.unknown.put_back(&mut file);
        json::encode(FORMAT, &file)
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, FileError> {
        // Entering each record puts the tables in order, whatever the file's was.
        let mut progress = Self::default();
        progress.absorb(json::decode(FORMAT, bytes)?);
        progress.unknown = UnknownKeys::of(json::decode(FORMAT, bytes)?);
        progress.records().try_for_each(|(setup, record)| check_tier(&setup, record.best_tier))?;
        Ok(progress)
    }
}

fn modes_with_tables() -> impl Iterator<Item = Mode> {
    let sizes = |level| Size::ALL.map(|size| Mode::Storm { level, size });
    let levels = StormLevel::all().chain(StormLevel::all_earlier());
    Mode::all().chain(Mode::PUZZLES.iter().copied()).chain(levels.flat_map(sizes))
}

/// A level keeps its most stars, and is listed only once it has one.
fn award<Level: Ord>(levels: &mut BTreeMap<Level, u8>, level: Level, stars: u8) {
    if stars > 0 {
        let most = levels.entry(level).or_default();
        *most = stars.clamp(*most, MOST_STARS);
    }
}

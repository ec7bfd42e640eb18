//! What the player has achieved.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::json;
use super::replay_file::check_tier;
use crate::rules::{Mode, Setup};
use crate::run::Replay;

const FORMAT: u32 = 1;
/// In bytes. With every table full it holds about 20 KiB.
pub const LIMIT: u64 = 1 << 20;
/// The records in a mode's table.
const PLACES: usize = 10;
/// The latest days played whose best is kept.
const DAILIES: usize = 100;

/// No field has a default, so that a file which has lost one is set aside and not overwritten.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Whether the first-run lesson is done.
    pub taught: bool,
    /// By [`Mode::key`], each with its best first.
    tables: BTreeMap<String, Vec<Record>>,
    /// The best of each day's run, the latest first.
    dailies: Vec<Record>,
}

/// One of the best runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub points: u64,
    pub best_tier: usize,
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
    /// The score to beat: the day's in a daily run, and else the mode's.
    pub fn best(&self, setup: &Setup) -> Option<&Record> {
        match setup.daily {
            Some(day) => self.dailies.iter().find(|record| record.day == day),
            None => self.table(setup.mode).first(),
        }
    }

    /// The best first. Daily runs are not in it.
    pub fn table(&self, mode: Mode) -> &[Record] {
        self.tables.get(&mode.key()).map_or(&[], Vec::as_slice)
    }

    /// The best of each day played, the latest first.
    pub fn dailies(&self) -> &[Record] {
        &self.dailies
    }

    /// Enters a run that has scored, and gives its index in its table, so 0 is a new best. A
    /// daily run has a table of one. The same run entered again changes nothing.
    pub fn record(&mut self, replay: &Replay, today: u32) -> Option<usize> {
        let Replay { setup, tally, ticks, .. } = replay;
        let record = Record {
            points: Some(tally.points).filter(|&points| points > 0)?,
            best_tier: tally.best_tier,
            ticks: *ticks,
            day: setup.daily.unwrap_or(today),
            seed: setup.seed,
        };
        if setup.daily.is_none() {
            return self.enter(setup.mode.key(), record);
        }
        self.enter_daily(record);
        self.best(setup).filter(|best| best.is_same_run(&record)).map(|_| 0)
    }

    /// Takes in what another copy of the game has saved.
    pub(super) fn absorb(&mut self, other: Self) {
        self.taught |= other.taught;
        for (key, table) in other.tables {
            for record in table {
                self.enter(key.clone(), record);
            }
        }
        other.dailies.into_iter().for_each(|record| self.enter_daily(record));
    }

    /// Every record, with the setup of its run.
    pub(super) fn records(&self) -> impl Iterator<Item = (Setup, &Record)> {
        let tables = Mode::all().flat_map(|mode| {
            self.table(mode).iter().map(move |record| (Setup::new(mode, record.seed), record))
        });
        tables.chain(self.dailies.iter().map(|record| (Setup::daily(record.day), record)))
    }

    fn enter(&mut self, key: String, record: Record) -> Option<usize> {
        let table = self.tables.entry(key).or_default();
        if !table.iter().any(|other| other.is_same_run(&record)) {
            // An equal score does not beat the one that came first.
            table.insert(table.partition_point(|other| other.points >= record.points), record);
            table.truncate(PLACES);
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
        json::encode(FORMAT, self)
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Flaw> {
        // Entering each record puts the tables in order, whatever the file's was.
        let mut progress = Self::default();
        progress.absorb(json::decode(FORMAT, bytes)?);
        for mode in Mode::all() {
            let records = progress.records().filter(|(setup, _)| setup.mode == mode);
            if let Some((setup, record)) = records.max_by_key(|(_, record)| record.best_tier) {
                check_tier(&setup, record.best_tier)?;
            }
        }
        Ok(progress)
    }
}

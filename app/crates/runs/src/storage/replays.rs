//! The folder of replays that the game keeps. A name such as `0042-endless-hard-4520-31680.json`
//! gives a serial number, the mode, the points and the ticks, which tie it to its record.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::disk::Flush;
use super::file_store::{FileStore, name_of};
use super::{Progress, date, replay_file};
use crate::rules::Setup;
use crate::run::Replay;

/// The latest runs that are kept besides those of best scores.
const RECENT: usize = 30;

pub struct Replays {
    folder: PathBuf,
    /// Those that were found not to play here, so that each is read only once.
    unplayable: HashSet<PathBuf>,
}

pub struct Kept {
    pub path: PathBuf,
    serial: u32,
    label: String,
}

impl Replays {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, unplayable: HashSet::new() }
    }

    /// The latest first. A file that the player has put there, or renamed, is not among them.
    pub fn list(&self, file_store: &FileStore) -> Vec<Kept> {
        let kept = |path: PathBuf| {
            let name = name_of(&path);
            let (serial, label) = name.strip_suffix(".json")?.split_once('-')?;
            let (rest, ticks) = label.rsplit_once('-')?;
            let (key, points) = rest.rsplit_once('-')?;
            let is_ours = key.starts_with(char::is_alphabetic)
                && [points, ticks].iter().all(|number| number.parse::<u64>().is_ok());
            is_ours.then_some(Kept { serial: serial.parse().ok()?, label: label.into(), path })
        };
        let mut all: Vec<_> =
            file_store.disk.list(&self.folder).into_iter().filter_map(kept).collect();
        all.sort_by_key(|kept| Reverse(kept.serial));
        all
    }

    pub fn find(
        &self,
        file_store: &FileStore,
        setup: &Setup,
        points: u64,
        ticks: u64,
    ) -> Option<PathBuf> {
        let wanted = label(setup, points, ticks);
        self.list(file_store).into_iter().rfind(|kept| kept.label == wanted).map(|kept| kept.path)
    }

    /// Without `progress` the best scores are unknown, so none makes way.
    pub fn keep(
        &mut self,
        file_store: &mut FileStore,
        replay: &Replay,
        progress: Option<&Progress>,
    ) -> Option<PathBuf> {
        let older = self.list(file_store);
        let serial = older.first().map_or(1, |latest| latest.serial.checked_add(1).unwrap_or(0));
        let name = label(&replay.setup, replay.tally.points, replay.ticks);
        let path = self.folder.join(format!("{serial:04}-{name}.json"));
        if !file_store.save(&path, &replay_file::encode(replay), Flush::Now) {
            return None;
        }
        let Some(progress) = progress else { return Some(path) };
        let best: HashSet<_> =
            progress.records().map(|(setup, it)| label(&setup, it.points, it.ticks)).collect();
        // One in, one out: if the best scores are ever set aside, their replays do not all go.
        let mut spares = older.iter().skip(RECENT - 1).filter(|kept| !best.contains(&kept.label));
        if let Some(spare) = spares.rfind(|kept| self.plays_here(file_store, &kept.path)) {
            file_store.remove_in_favour_of(&spare.path, &path);
        }
        Some(path)
    }

    /// Any other belongs to another release, or is damaged, and is not this one's to delete.
    fn plays_here(&mut self, file_store: &FileStore, path: &Path) -> bool {
        let read =
            || replay_file::decode(&file_store.disk.read(path, replay_file::LIMIT).ok()?).ok();
        let plays = !self.unplayable.contains(path)
            && read().is_some_and(|replay| replay.why_unverifiable().is_none());
        self.unplayable.extend((!plays).then(|| path.into()));
        plays
    }
}

/// The name and the bytes of a replay that is to leave the game.
pub fn export_replay(replay: &Replay) -> (String, Vec<u8>) {
    let label = label(&replay.setup, replay.tally.points, replay.ticks);
    (format!("orbstorm-{label}.json"), replay_file::encode(replay))
}

fn label(setup: &Setup, points: u64, ticks: u64) -> String {
    let key =
        setup.daily.map_or_else(|| setup.mode.stored_key(), |day| format!("daily-{}", date(day)));
    format!("{key}-{points}-{ticks}")
}

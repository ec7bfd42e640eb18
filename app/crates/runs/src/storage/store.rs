//! All that the game keeps. Nothing here fails: a problem becomes a message, and play goes on.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use orbstorm_engine::glam::UVec2;

use super::disk::{Disk, FileSystem, Flush, sweep_drafts};
use super::file_store::FileStore;
use super::replays::Replays;
use super::saves::Saves;
use super::settings_file::{self, SettingsFile};
use super::{
    Drivers, Progress, Record, RunId, Settings, Timing, date, progress, replay_file, today,
};
use crate::rules::Setup;
use crate::run::{Replay, SavedRun};

/// More bad lines of settings than this are counted, not named.
const MOST_COMPLAINTS: usize = 5;

/// Each is made when something is first saved in it.
#[derive(Clone, Debug)]
pub struct Folders {
    /// For `settings.toml`.
    pub settings: PathBuf,
    /// For best scores, the runs in progress and replays.
    pub data: PathBuf,
    /// For the pictures and the device reports that the player saves.
    pub pictures: PathBuf,
}

impl Folders {
    /// Everything in one place.
    pub fn under(home: impl Into<PathBuf>) -> Self {
        let home = home.into();
        Self { settings: home.clone(), pictures: home.join("pictures"), data: home }
    }

    fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.toml")
    }

    fn progress_file(&self) -> PathBuf {
        self.data.join("progress.json")
    }
}

pub struct Store {
    file_store: FileStore,
    folders: Folders,
    settings: Settings,
    /// As they were when last read or written.
    settings_saved: Settings,
    progress: Progress,
    saves: Saves,
    replays: Replays,
    endings: Vec<Ending>,
}

/// A run that has ended, until its score and its replay are stored.
struct Ending {
    id: RunId,
    replay: Replay,
    /// Whether the scores were written with it among them.
    is_entered: bool,
    /// Where its replay was written.
    kept: Option<PathBuf>,
}

impl Store {
    pub fn open(folders: Folders) -> Self {
        let within = ["runs", "replays"].map(|name| folders.data.join(name));
        within.iter().chain([&folders.data]).for_each(|folder| sweep_drafts(folder));
        Self::on(Box::new(FileSystem), folders, cfg!(any(target_os = "android", target_os = "ios")))
    }

    /// A phone or a tablet starts with other settings.
    pub fn on(disk: Box<dyn Disk>, folders: Folders, is_handheld: bool) -> Self {
        let mut file_store = FileStore::new(disk.into());
        let file = load_settings(&mut file_store, &folders, &Settings::first(is_handheld));
        let mut store = Self {
            settings: file.settings.clone(),
            settings_saved: file.settings,
            progress: Progress::default(),
            saves: Saves::open(&mut file_store, &folders.data),
            replays: Replays::new(folders.data.join("replays")),
            endings: Vec::new(),
            file_store,
            folders,
        };
        store.read_progress();
        let near_misses: BTreeSet<_> = store.progress.unknown.near_misses().collect();
        store.file_store.messages.extend(near_misses.into_iter().take(MOST_COMPLAINTS));
        // These come last, since a file that was set aside matters more.
        let bad_lines = file.complaints.len();
        store.file_store.messages.extend(file.complaints.into_iter().take(MOST_COMPLAINTS));
        if bad_lines > MOST_COMPLAINTS {
            store.file_store.tell(format!("settings.toml has {bad_lines} bad lines in all."));
        }
        store
    }

    /// The oldest problem that has not been shown, in plain words.
    pub fn next_message(&mut self) -> Option<String> {
        self.file_store.next_message()
    }

    pub fn drivers(&self) -> Drivers {
        Drivers::new(self.file_store.disk.clone(), self.folders.data.join("drivers"))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// It touches the disk only if something has changed.
    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
        if self.settings == self.settings_saved {
            return;
        }
        let _lock = self.file_store.disk.lock(&self.folders.data);
        // The file may have been edited since it was read.
        let file = load_settings(&mut self.file_store, &self.folders, &self.settings_saved);
        let text = file.edited(&self.settings_saved, &self.settings);
        if self.file_store.save(&self.folders.settings_file(), text.as_bytes(), Flush::Now) {
            self.settings_saved = self.settings.clone();
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Takes in what any other copy of the game has saved, makes the change, and saves it all.
    pub fn update_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> T {
        self.save_progress(change).0
    }

    /// It also says whether the file was written.
    fn save_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> (T, bool) {
        let _lock = self.file_store.disk.lock(&self.folders.data);
        self.read_progress();
        let (result, path) = (change(&mut self.progress), self.folders.progress_file());
        (result, self.file_store.save(&path, &self.progress.encode(), Flush::Now))
    }

    fn read_progress(&mut self) {
        let path = self.folders.progress_file();
        let saved = self.file_store.load(&path, progress::LIMIT, Progress::decode);
        self.progress.absorb(saved.unwrap_or_default());
    }

    /// The runs in progress, the latest saved first. It does not touch the disk.
    pub fn runs(&self) -> impl Iterator<Item = (RunId, &SavedRun)> {
        self.saves.in_progress()
    }

    pub fn run(&self, id: RunId) -> Option<&SavedRun> {
        self.runs().find(|&(its, _)| its == id).map(|(_, run)| run)
    }

    /// Takes in the runs that other copies of the game have saved, changed or ended.
    pub fn refresh_runs(&mut self) {
        self.flush();
        self.saves.refresh(&mut self.file_store);
    }

    /// It does not wait for the disk, and is cheap enough to call after every drop.
    pub fn keep_run(&mut self, id: RunId, run: SavedRun, timing: Timing) {
        self.saves.keep(&mut self.file_store, id, run, timing);
    }

    /// Enters a run's score and keeps its replay. Its save is deleted only once both are stored.
    pub fn end_run(&mut self, id: RunId, replay: Replay) {
        if !replay.has_scored() {
            self.saves.replace(id, Vec::new());
            return self.saves.flush(&mut self.file_store);
        }
        let was_saved = self.run(id).is_some();
        self.saves.end(id);
        self.endings.push(Ending { id, replay, is_entered: false, kept: None });
        if !self.write_endings() && was_saved {
            let message = "This run's score and replay could not be written, so its save is kept.";
            self.file_store.tell(message.into());
        }
        self.saves.flush(&mut self.file_store);
    }

    /// For a saved run that `Run::resume` has refused. Its score counts all the same.
    pub fn set_run_aside(&mut self, id: RunId, cause: impl Display) {
        let Some(replay) = self.run(id).map(|run| run.replay.clone()) else { return };
        self.saves.set_aside(&mut self.file_store, id, cause);
        self.end_run(id, replay);
    }

    /// Goes on with writes and removals, without waiting. It is called in each frame.
    pub fn poll(&mut self) {
        self.saves.poll(&mut self.file_store);
        self.file_store.poll();
        let is_stored = |path: &Path| self.file_store.disk.is_stored(path);
        self.endings.retain(|ending| {
            let is_written = ending.is_entered && ending.kept.as_deref().is_some_and(is_stored);
            !(is_written && is_stored(&self.folders.progress_file()))
        });
    }

    pub fn is_writing(&self) -> bool {
        self.saves.is_writing()
    }

    /// Waits until every run is written, and tries again those that could not be.
    pub fn flush(&mut self) {
        self.write_endings();
        self.saves.retry(&mut self.file_store);
    }

    /// Says whether all were written. A disk that fails late is given each again until it has
    /// stored it, and till then the save stays.
    fn write_endings(&mut self) -> bool {
        self.poll();
        let mut endings = std::mem::take(&mut self.endings);
        for Ending { id, replay, is_entered, kept } in &mut endings {
            *is_entered |= self.save_progress(|progress| progress.record(replay, today())).1;
            match kept {
                None => *kept = self.keep_replay(replay),
                Some(path) if self.file_store.disk.is_stored(path) => {}
                Some(path) => {
                    _ = self.file_store.save(path, &replay_file::encode(replay), Flush::Now)
                }
            }
            if let Some(kept) = kept.clone().filter(|_| *is_entered) {
                self.saves.replace(*id, vec![self.folders.progress_file(), kept]);
            }
        }
        self.endings = endings;
        self.endings.iter().all(|ending| ending.is_entered && ending.kept.is_some())
    }

    /// Adds a replay. Past a number, the oldest that holds no best score makes way.
    pub fn keep_replay(&mut self, replay: &Replay) -> Option<PathBuf> {
        let _lock = self.file_store.disk.lock(&self.folders.data);
        self.read_progress();
        let is_known = !self.file_store.is_barred(&self.folders.progress_file());
        self.replays.keep(&mut self.file_store, replay, is_known.then_some(&self.progress))
    }

    /// Those that were kept, the latest first.
    pub fn replays(&self) -> Vec<PathBuf> {
        self.replays.list(&self.file_store).into_iter().map(|kept| kept.path).collect()
    }

    /// That of a record in the table of `setup`, whose seed does not matter.
    pub fn replay_of(&self, setup: &Setup, record: &Record) -> Option<PathBuf> {
        self.replays.find(&self.file_store, setup, record.points, record.ticks)
    }

    /// Reads one that was kept. A bad one is set aside.
    pub fn open_replay(&mut self, path: &Path) -> Option<Replay> {
        self.file_store.load(path, replay_file::LIMIT, replay_file::decode)
    }

    /// Writes a PNG under a new name. The player asked for it, so every failure gets a message.
    pub fn save_picture(&mut self, size: UVec2, rgba: &[u8]) -> Option<PathBuf> {
        self.save_for_player("picture", "png", orbstorm_output::encode_png(size.into(), rgba))
    }

    /// Likewise, for a GIF.
    pub fn save_clip(&mut self, gif: Vec<u8>) -> Option<PathBuf> {
        self.save_for_player("clip", "gif", Ok(gif))
    }

    /// Likewise, for a device report.
    pub fn save_report(&mut self, text: &str) -> Option<PathBuf> {
        self.save_for_player("report", "txt", Ok(format!("{text}\n").into_bytes()))
    }

    fn save_for_player(
        &mut self,
        what: &str,
        extension: &str,
        bytes: io::Result<Vec<u8>>,
    ) -> Option<PathBuf> {
        let (folder, date) = (&self.folders.pictures, date(today()));
        let _lock = self.file_store.disk.lock(&self.folders.data);
        let path = self
            .file_store
            .unused(folder, |number| format!("orbstorm-{date}-{number}.{extension}"));
        let saved = bytes.and_then(|bytes| self.file_store.disk.write(&path, &bytes, Flush::Now));
        let complain = |error| format!("Cannot save the {what} in {}: {error}.", folder.display());
        saved.map_err(|error| self.file_store.tell(complain(error))).ok().map(|()| path)
    }
}

/// If there is no good file, a new one that holds `otherwise`.
fn load_settings(
    file_store: &mut FileStore,
    folders: &Folders,
    otherwise: &Settings,
) -> SettingsFile {
    let file =
        file_store.load(&folders.settings_file(), settings_file::LIMIT, SettingsFile::decode);
    file.unwrap_or_else(|| SettingsFile::of(otherwise))
}

//! The runs in progress. Each has files of its own, which are written off the frame's thread.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use web_time::SystemTime;

use super::file_store::FileStore;
use super::replay_file;
use super::run_file::{self, Sequel};
use super::slot::{Incident, Slot, Stamp, Timing, Written, inputs_of};
use super::writer::{SharedSlot, Write, Writer};
use crate::run::SavedRun;

/// Where release 0.1.0 keeps its one run, beside the folder of runs.
const SINGLE_SAVE: &str = "run.save";

/// Names a run within this process. Files that another process has changed are another run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunId(pub(super) u64);

impl RunId {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub struct Saves {
    folder: PathBuf,
    single_save: PathBuf,
    /// The latest saved first.
    entries: Vec<Entry>,
    writer: Writer,
}

struct Entry {
    id: RunId,
    /// As it was last given, even if it could not be written.
    run: SavedRun,
    /// In milliseconds from 1970.
    saved_at: u64,
    slot: SharedSlot,
    state: State,
}

#[derive(PartialEq)]
enum State {
    InProgress,
    /// Its score or its replay has yet to be written.
    Ended,
    /// It is deleted once these files, which take its place, are stored.
    Replaced(Vec<PathBuf>),
}

impl Saves {
    pub fn open(file_store: &mut FileStore, data: &Path) -> Self {
        let mut saves = Self {
            folder: data.join("runs"),
            single_save: data.join(SINGLE_SAVE),
            entries: Vec::new(),
            writer: Writer::new(file_store.disk.clone()),
        };
        saves.refresh(file_store);
        saves
    }

    /// The latest saved first.
    pub fn in_progress(&self) -> impl Iterator<Item = (RunId, &SavedRun)> {
        let entries = self.entries.iter().filter(|entry| entry.state == State::InProgress);
        entries.map(|entry| (entry.id, &entry.run))
    }

    /// Takes in what other processes have saved, changed and ended.
    pub fn refresh(&mut self, file_store: &mut FileStore) {
        self.flush(file_store);
        self.entries.retain(|entry| {
            let mut slot = entry.slot.lock();
            !slot.release_if_changed(&*file_store.disk) || slot.is_behind
        });
        let files = file_store.disk.list(&self.folder).into_iter();
        let files =
            files.filter(|it| it.extension().is_some_and(|it| it == "save" || it == "inputs"));
        for save in files.map(|path| path.with_extension("save")).collect::<BTreeSet<_>>() {
            let entry = self.load(file_store, &save);
            self.entries.extend(entry);
        }
        if let Some(single) = self.load(file_store, &self.single_save) {
            self.adopt(file_store, single);
        }
        self.entries.sort_by_key(|entry| std::cmp::Reverse(entry.saved_at));
        self.poll(file_store);
    }

    pub fn keep(&mut self, file_store: &mut FileStore, id: RunId, run: SavedRun, timing: Timing) {
        // The order holds even if the clock is set back.
        let latest = self.entries.first().map_or(0, |entry| entry.saved_at.saturating_add(1));
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        let slot = self.take(id).map_or_else(|| Slot::empty(&self.folder).into(), |it| it.slot);
        let entry = Entry { id, run, saved_at: now.max(latest), slot, state: State::InProgress };
        self.writer.push(entry.write(timing));
        self.entries.insert(0, entry);
        self.poll(file_store);
    }

    /// Tries again each write that failed.
    pub fn retry(&mut self, file_store: &mut FileStore) {
        self.flush(file_store);
        let is_due = |it: &&Entry| it.state == State::InProgress && it.slot.lock().is_behind;
        let writes: Vec<_> =
            self.entries.iter().filter(is_due).map(|it| it.write(Timing::AtOnce)).collect();
        writes.into_iter().for_each(|write| self.writer.push(write));
        self.flush(file_store);
    }

    /// It is no longer in progress, and its files stay.
    pub fn end(&mut self, id: RunId) {
        self.set_state(id, State::Ended);
    }

    /// Its files go once `successors` are stored.
    pub fn replace(&mut self, id: RunId, successors: Vec<PathBuf>) {
        self.set_state(id, State::Replaced(successors));
    }

    pub fn set_aside(&mut self, file_store: &mut FileStore, id: RunId, cause: impl Display) {
        self.flush(file_store);
        if let Some([save, inputs]) = self.take(id).and_then(|entry| entry.slot.lock().paths()) {
            file_store.set_aside(&save, format_args!("cannot be resumed: {cause}"));
            if !file_store.is_barred(&save) {
                _ = file_store.move_aside(&inputs);
            }
        }
    }

    pub fn is_writing(&self) -> bool {
        self.writer.is_busy()
    }

    /// Goes on with what is due, without waiting.
    pub fn poll(&mut self, file_store: &mut FileStore) {
        for incident in self.writer.poll() {
            match incident {
                Incident::Failed(error) => file_store.tell_failure(&self.folder, error),
                Incident::Diverged => file_store
                    .tell("Another copy of the game has saved this run too. Both are kept.".into()),
                Incident::Copied => file_store.tell(
                    "This run was saved by a newer Orbstorm. That save is kept, and play goes on \
                     in a copy."
                        .into(),
                ),
            }
        }
        if !self.writer.is_busy() {
            let is_due = |entry: &mut Entry| match &entry.state {
                State::Replaced(paths) => paths.iter().all(|path| file_store.disk.is_stored(path)),
                _ => false,
            };
            for entry in self.entries.extract_if(.., is_due) {
                entry.slot.lock().remove(&*file_store.disk);
            }
        }
    }

    /// Waits until all that was given has been written, or has failed.
    pub fn flush(&mut self, file_store: &mut FileStore) {
        self.writer.wait();
        self.poll(file_store);
    }

    fn take(&mut self, id: RunId) -> Option<Entry> {
        self.entries.extract_if(.., |entry| entry.id == id).next()
    }

    fn set_state(&mut self, id: RunId, state: State) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == id) {
            entry.state = state;
        }
    }

    /// None if it is known already, missing or bad.
    fn load(&self, file_store: &mut FileStore, save: &Path) -> Option<Entry> {
        let is_known = |entry: &Entry| entry.slot.lock().paths().is_some_and(|it| it[0] == save);
        if self.entries.iter().any(is_known) {
            return None;
        }
        let (inputs, mut stamp) = (inputs_of(save), Stamp::default());
        let was_there = file_store.disk.peek(save, 0).is_ok();
        let saved = file_store.load(save, run_file::LIMIT, |bytes| {
            let (run, saved_at, checksum) = run_file::decode(bytes)?;
            stamp.saw_save(bytes);
            Ok((Written { run, checksum, bytes: bytes.len() as u64 }, saved_at))
        });
        if file_store.is_barred(save) {
            return None;
        }
        if was_there && saved.is_none() {
            // They go with their save, in case that can be mended.
            _ = file_store.move_aside(&inputs);
        }
        let continued = file_store.load(&inputs, replay_file::LIMIT, |bytes| {
            let sequel = Sequel::decode(bytes)?;
            let followed = saved.as_ref().filter(|(it, _)| it.checksum == sequel.follows);
            let continued = followed.map(|(it, _)| sequel.after(&it.run)).transpose()?;
            stamp.saw_inputs(bytes);
            Ok(continued)
        });
        let (written, saved_at) = saved?;
        let run = continued.flatten().unwrap_or_else(|| written.run.clone());
        let slot = Slot::found(&self.folder, save, stamp, written).into();
        Some(Entry { id: RunId::unique(), run, saved_at, slot, state: State::InProgress })
    }

    /// Moves the single save among the runs. Where it cannot be copied, it is played where it is.
    fn adopt(&mut self, file_store: &mut FileStore, mut single: Entry) {
        // A stop may have come between the copy and the removal.
        if !self.entries.iter().any(|entry| entry.run == single.run) {
            let copy = single.slot.lock().copy(&*file_store.disk);
            let (id, run, saved_at) = (RunId::unique(), single.run.clone(), single.saved_at);
            let state = State::InProgress;
            self.entries.extend(copy.ok().map(|it| Entry {
                id,
                run,
                saved_at,
                slot: it.into(),
                state,
            }));
        }
        let copy = self.entries.iter().find(|entry| entry.run == single.run);
        if let Some(paths) = copy.and_then(|copy| copy.slot.lock().paths()) {
            single.state = State::Replaced(paths.into());
        }
        self.entries.push(single);
    }
}

impl Entry {
    fn write(&self, timing: Timing) -> Write {
        Write { slot: self.slot.clone(), run: self.run.clone(), saved_at: self.saved_at, timing }
    }
}

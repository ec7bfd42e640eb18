//! Keeps the run in progress on disk, cheaply enough to do after every drop.
//!
//! The save is written when a keyframe arrives, and resumes by itself. Between keyframes only the
//! inputs since are written, and they name the save that they follow. So a stop between any two
//! steps leaves a run that resumes.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use orbstorm_engine::TICKS_PER_SECOND;

use super::disk::Flush;
use super::replay_file;
use super::run_file::{self, Sequel};
use super::shelf::Shelf;
use crate::run::SavedRun;

/// A large save waits its turn, so that saves average at most this many bytes a second of play.
const SAVING_RATE: u64 = 800_000;

pub struct Saves {
    save: PathBuf,
    inputs: PathBuf,
    /// The run as it was last given, even if it could not be written.
    pub latest: Option<SavedRun>,
    /// What this process last wrote to `save`.
    written: Option<Written>,
}

struct Written {
    run: SavedRun,
    checksum: u32,
    bytes: u64,
}

impl Saves {
    pub fn open(shelf: &mut Shelf, folder: &Path) -> Self {
        let (save, inputs) = (folder.join("run.save"), folder.join("run.inputs"));
        let saved = shelf.load(&save, run_file::LIMIT, run_file::decode);
        let continued = shelf.load(&inputs, replay_file::LIMIT, |bytes| {
            let sequel = Sequel::decode(bytes)?;
            let followed = saved.as_ref().filter(|&&(_, checksum)| checksum == sequel.follows);
            followed.map(|(run, _)| sequel.after(run)).transpose()
        });
        let latest = continued.flatten().or(saved.map(|(run, _)| run));
        Self { save, inputs, latest, written: None }
    }

    pub fn keep(&mut self, shelf: &mut Shelf, run: &SavedRun) {
        self.latest = Some(run.clone());
        let written = self.written.as_ref();
        let sequel =
            written.and_then(|it| Sequel::between(&it.run.replay, it.checksum, &run.replay));
        if sequel.is_none() || written.is_some_and(|written| written.is_outdated_by(run)) {
            let (bytes, checksum) = run_file::encode(run);
            if shelf.save(&self.save, &bytes, Flush::Now) {
                shelf.remove(&self.inputs);
                let bytes = bytes.len() as u64;
                self.written = Some(Written { run: run.clone(), checksum, bytes });
                return;
            }
        }
        // These may still fit on a disk that has no room for a save. A power cut that took them
        // would cost only the seconds since the save, so a drop does not wait for the disk.
        if let Some(sequel) = sequel {
            shelf.save(&self.inputs, &sequel.encode(), Flush::Whenever);
        }
    }

    pub fn forget(&mut self, shelf: &mut Shelf) {
        (self.latest, self.written) = (None, None);
        shelf.remove(&self.save);
        shelf.remove(&self.inputs);
    }

    pub fn set_aside(&mut self, shelf: &mut Shelf, cause: impl Display) {
        (self.latest, self.written) = (None, None);
        shelf.set_aside(&self.save, format_args!("cannot be resumed: {cause}"));
    }
}

impl Written {
    fn is_outdated_by(&self, run: &SavedRun) -> bool {
        let keyframe = |run: &SavedRun| run.keyframe.as_ref().map(Rc::as_ptr);
        let allowance =
            (run.replay.ticks - self.run.replay.ticks) * SAVING_RATE / u64::from(TICKS_PER_SECOND);
        keyframe(run) != keyframe(&self.run) && self.bytes <= allowance
    }
}

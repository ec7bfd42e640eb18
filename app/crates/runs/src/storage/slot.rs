//! Keeps one run's two files up with it, cheaply enough to do after every drop. Any thread may.
//!
//! The save is written when a keyframe arrives, and resumes by itself. Between keyframes only the
//! inputs since are written, and they name the save that they follow. So a stop between any two
//! steps leaves a run that resumes.
//!
//! Files are changed only under the folder's lock, and only if they are as this process last saw
//! them. Otherwise the run moves to a free name.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use orbstorm_engine::TICKS_PER_SECOND;

use super::disk::{Disk, Flush, is_absent};
use super::replay_file;
use super::run_file::{self, HEADER_BYTES, Sequel};
use crate::run::SavedRun;

/// A large save waits its turn, so that saves average at most this many bytes a second of play.
const SAVING_RATE: u64 = 800_000;
/// Bounds the search for a free name in a folder that cannot be read.
const MOST_NAMES: usize = 1000;

/// When a new keyframe is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    /// Once enough play has passed to pay for the last.
    InTurn,
    AtOnce,
}

/// What the player should hear of a write.
pub enum Incident {
    Failed(io::Error),
    /// Its files were changed by another process, so it has new ones.
    Diverged,
    /// Its files are from a newer release, so it has new ones.
    Copied,
}

/// Tells one state of a run's files from another: the CRC-32 of the save's header, which holds that
/// of the rest, and of the inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp([Option<u32>; 2]);

impl Stamp {
    pub fn saw_save(&mut self, bytes: &[u8]) {
        self.0[0] = Some(crc32fast::hash(&bytes[..bytes.len().min(HEADER_BYTES)]));
    }

    pub fn saw_inputs(&mut self, bytes: &[u8]) {
        self.0[1] = Some(crc32fast::hash(bytes));
    }

    fn read(disk: &dyn Disk, save: &Path) -> io::Result<Self> {
        let checksum = |path: &Path, length| match disk.peek(path, length) {
            Err(error) if is_absent(&error) => Ok(None),
            read => read.map(|bytes| Some(crc32fast::hash(&bytes))),
        };
        let header = checksum(save, HEADER_BYTES as u64)?;
        Ok(Self([header, checksum(&inputs_of(save), replay_file::LIMIT)?]))
    }

    fn has_save(self) -> bool {
        self.0[0].is_some()
    }
}

/// What a save on disk holds.
#[derive(Clone)]
pub struct Written {
    pub run: SavedRun,
    pub checksum: u32,
    pub bytes: u64,
}

#[derive(Clone)]
struct Files {
    save: PathBuf,
    stamp: Stamp,
    written: Written,
}

pub struct Slot {
    /// Of the runs.
    folder: PathBuf,
    files: Option<Files>,
    /// Whether the last write failed.
    pub is_behind: bool,
}

impl Slot {
    pub fn empty(folder: &Path) -> Self {
        Self { folder: folder.into(), files: None, is_behind: false }
    }

    pub fn found(folder: &Path, save: &Path, stamp: Stamp, written: Written) -> Self {
        Self { files: Some(Files { save: save.into(), stamp, written }), ..Self::empty(folder) }
    }

    /// The save and the inputs, whether or not there are any inputs.
    pub fn paths(&self) -> Option<[PathBuf; 2]> {
        self.files.as_ref().map(|files| [files.save.clone(), inputs_of(&files.save)])
    }

    /// Lets go of files that another process has changed or removed, and says whether it did.
    pub fn release_if_changed(&mut self, disk: &dyn Disk) -> bool {
        self.files.take_if(|it| Stamp::read(disk, &it.save).ok() != Some(it.stamp)).is_some()
    }

    pub fn write(
        &mut self,
        disk: &dyn Disk,
        run: &SavedRun,
        saved_at: u64,
        timing: Timing,
    ) -> Vec<Incident> {
        let _lock = disk.lock(&self.folder);
        let mut incidents = Vec::from_iter(self.release_if_not_ours(disk));
        let written = self.files.as_ref().map(|files| &files.written);
        let sequel =
            written.and_then(|it| Sequel::between(&it.run.replay, it.checksum, &run.replay));
        let is_due = sequel.is_none() || written.is_some_and(|it| it.is_outdated_by(run, timing));
        let saved = is_due.then(|| self.write_save(disk, run, saved_at));
        // The inputs may still fit on a disk that has no room for a save.
        let sequel = sequel.filter(|_| !matches!(saved, Some(Ok(()))));
        let continued = sequel.map(|sequel| self.write_inputs(disk, &sequel));

        let failures = saved.into_iter().chain(continued).filter_map(Result::err);
        incidents.extend(failures.map(Incident::Failed));
        self.is_behind = matches!(incidents.last(), Some(Incident::Failed(_)));
        incidents
    }

    /// The same bytes, under a free name among the runs.
    pub fn copy(&self, disk: &dyn Disk) -> io::Result<Self> {
        let files = self.files.as_ref().ok_or(ErrorKind::NotFound)?;
        let _lock = disk.lock(&self.folder);
        let save = self.free_name(disk, &files.written.run)?;
        // The save comes last, since without one the name is still free.
        match disk.read(&inputs_of(&files.save), replay_file::LIMIT) {
            Err(error) if is_absent(&error) => _ = disk.remove(&inputs_of(&save)),
            inputs => disk.write(&inputs_of(&save), &inputs?, Flush::Now)?,
        }
        disk.write(&save, &disk.read(&files.save, run_file::LIMIT)?, Flush::Now)?;
        Ok(Self::found(&self.folder, &save, files.stamp, files.written.clone()))
    }

    /// Deletes its files, unless they hold something that this process has not seen.
    pub fn remove(&mut self, disk: &dyn Disk) {
        let _lock = self.files.is_some().then(|| disk.lock(&self.folder));
        self.release_if_changed(disk);
        // Inputs alone mean nothing, but a save alone is an earlier moment of the run.
        _ = self.paths().iter().flatten().try_for_each(|path| disk.remove(path));
    }

    fn release_if_not_ours(&mut self, disk: &dyn Disk) -> Option<Incident> {
        let files = self.files.as_ref()?;
        let incident = match Stamp::read(disk, &files.save) {
            Ok(stamp) if !stamp.has_save() => None,
            Ok(stamp) if stamp != files.stamp => Some(Incident::Diverged),
            Err(_) => None,
            Ok(_) if files.written.run.replay.is_from_newer_release() => Some(Incident::Copied),
            Ok(_) => return None,
        };
        self.files = None;
        incident
    }

    fn write_save(&mut self, disk: &dyn Disk, run: &SavedRun, saved_at: u64) -> io::Result<()> {
        let save = match &self.files {
            Some(files) => files.save.clone(),
            None => self.free_name(disk, run)?,
        };
        let (bytes, checksum) = run_file::encode(run, saved_at);
        disk.write(&save, &bytes, Flush::Now)?;
        _ = disk.remove(&inputs_of(&save));
        let stamp = Stamp::read(disk, &save)?;
        let written = Written { run: run.clone(), checksum, bytes: bytes.len() as u64 };
        self.files = Some(Files { save, stamp, written });
        Ok(())
    }

    /// A power cut that took them would cost only the seconds since the save, so they are not synced.
    fn write_inputs(&mut self, disk: &dyn Disk, sequel: &Sequel) -> io::Result<()> {
        let (files, bytes) = (self.files.as_mut().ok_or(ErrorKind::NotFound)?, sequel.encode());
        disk.write(&inputs_of(&files.save), &bytes, Flush::Whenever)?;
        files.stamp.saw_inputs(&bytes);
        Ok(())
    }

    /// `classic.save`, or else `classic-2.save` and so on.
    fn free_name(&self, disk: &dyn Disk, run: &SavedRun) -> io::Result<PathBuf> {
        let mode = run.replay.setup.family().to_lowercase();
        let mut obstacle = ErrorKind::AlreadyExists.into();
        for number in 1..=MOST_NAMES {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let save = self.folder.join(format!("{mode}{suffix}.save"));
            match Stamp::read(disk, &save) {
                Ok(stamp) if stamp.has_save() => {}
                Ok(_) => return Ok(save),
                Err(error) => obstacle = error,
            }
        }
        Err(obstacle)
    }
}

impl Written {
    fn is_outdated_by(&self, run: &SavedRun, timing: Timing) -> bool {
        let keyframe = |run: &SavedRun| run.keyframe.as_ref().map(Arc::as_ptr);
        let allowance =
            (run.replay.ticks - self.run.replay.ticks) * SAVING_RATE / u64::from(TICKS_PER_SECOND);
        keyframe(run) != keyframe(&self.run)
            && (timing == Timing::AtOnce || self.bytes <= allowance)
    }
}

pub fn inputs_of(save: &Path) -> PathBuf {
    save.with_extension("inputs")
}

//! Where bytes are kept. A platform without files puts its own place behind [`Disk`].

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use orbstorm_output::{DRAFT_PREFIX, replace};

pub use orbstorm_output::Flush;

/// A younger draft may be one that another copy of the game is still writing.
const STALE_AFTER: Duration = Duration::from_secs(3600);

pub trait Disk {
    /// Fails with [`ErrorKind::FileTooLarge`] past `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// The first `length` bytes, or all if there are fewer.
    fn peek(&self, path: &Path, length: u64) -> io::Result<Vec<u8>>;
    /// However it ends, `path` holds either what it held or all of `bytes`.
    fn write(&self, path: &Path, bytes: &[u8], flush: Flush) -> io::Result<()>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// What is in a folder, in any order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    /// Keeps other copies of the game waiting here until the result is dropped, if it can.
    fn lock(&self, folder: &Path) -> Option<File>;
    /// A write that failed after it had returned, as a browser's can: its folder, and why. Such a
    /// disk tries it again by itself.
    fn next_late_failure(&self) -> Option<(PathBuf, io::Error)> {
        None
    }
    /// False from a change until such a disk has stored it.
    fn is_stored(&self, _path: &Path) -> bool {
        true
    }
    /// The same disk, if another thread can write to it.
    fn for_thread(&self) -> Option<Box<dyn Disk + Send>> {
        None
    }
}

pub struct FileSystem;

impl Disk for FileSystem {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let within = |bytes| if bytes > limit { Err(ErrorKind::FileTooLarge) } else { Ok(()) };
        let file = File::open(path)?;
        within(file.metadata()?.len())?;
        let mut bytes = Vec::new();
        // A pipe has no length, so the read is bounded too.
        within(file.take(limit + 1).read_to_end(&mut bytes)? as u64)?;
        Ok(bytes)
    }

    fn peek(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        // A device or a pipe keeps nothing, and a read from one might never end.
        if !metadata.is_file() && !metadata.is_dir() {
            return Err(ErrorKind::NotFound.into());
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8], flush: Flush) -> io::Result<()> {
        fs::create_dir_all(folder_of(path))?;
        replace(path, bytes, flush)?;
        // The new name must outlast a power cut too, since a removal may follow. Windows opens no folder.
        if flush == Flush::Now {
            _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn lock(&self, folder: &Path) -> Option<File> {
        fs::create_dir_all(folder).ok()?;
        File::create(folder.join(".lock")).ok().filter(|file| file.lock().is_ok())
    }

    fn for_thread(&self) -> Option<Box<dyn Disk + Send>> {
        Some(Box::new(Self))
    }
}

pub(super) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Removes what kills in the middle of a write have left in `folder`.
pub(super) fn sweep_drafts(folder: &Path) {
    let age = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
    for path in FileSystem.list(folder) {
        if super::file_store::name_of(&path).starts_with(DRAFT_PREFIX)
            && age(&path) > Some(STALE_AFTER)
        {
            _ = fs::remove_file(path);
        }
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_old_drafts_are_swept_away() {
        let home = tempfile::tempdir().unwrap();
        let files = [(".orbstorm-old", 2), (".orbstorm-new", 0), ("run.save", 2)];
        for (name, hours) in files {
            let file = File::create(home.path().join(name)).unwrap();
            file.set_modified(SystemTime::now() - hours * Duration::from_secs(3600)).unwrap();
        }
        sweep_drafts(home.path());
        assert_eq!(files.map(|(name, _)| home.path().join(name).exists()), [false, true, true]);
    }
}

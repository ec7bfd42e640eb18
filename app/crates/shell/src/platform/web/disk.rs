//! The browser's storage as a disk. What is written to its downloads leaves the page instead.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use orbstorm_runs::storage::{Disk, Flush, Folders, Store};

use crate::page::script;

/// Messages name these two folders. The first is in every stored path, so it cannot change.
const STORAGE: &str = "browser storage";
const DOWNLOADS: &str = "Downloads";

pub fn open_store() -> Store {
    let folders = Folders { pictures: DOWNLOADS.into(), ..Folders::under(STORAGE) };
    Store::on(Box::<BrowserDisk>::default(), folders, crate::platform::is_handheld())
}

#[derive(Default)]
struct BrowserDisk {
    /// So that the next one gets another name.
    downloaded: RefCell<Vec<PathBuf>>,
}

impl Disk for BrowserDisk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = script::read_file(&path.to_string_lossy()).ok_or(ErrorKind::NotFound)?;
        if u64::from(bytes.length()) > limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        Ok(bytes.to_vec())
    }

    fn peek(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let bytes = script::read_file(&path.to_string_lossy()).ok_or(ErrorKind::NotFound)?;
        Ok(bytes.subarray(0, length.min(bytes.length().into()) as u32).to_vec())
    }

    fn write(&self, path: &Path, bytes: &[u8], _: Flush) -> io::Result<()> {
        if let Ok(name) = path.strip_prefix(DOWNLOADS) {
            script::download(&name.to_string_lossy(), bytes);
            self.downloaded.borrow_mut().push(path.into());
        } else {
            script::write_file(&path.to_string_lossy(), bytes);
        }
        Ok(())
    }

    /// It is all or nothing only if the names agree up to their first dot, as when a file is set aside.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, u64::MAX)?, Flush::Now)?;
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        script::remove_file(&path.to_string_lossy());
        Ok(())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let stored = script::all_paths().into_iter().map(PathBuf::from);
        let all = stored.chain(self.downloaded.borrow().clone());
        all.filter(|path| path.parent() == Some(folder)).collect()
    }

    /// The page lets only one copy of the game run.
    fn lock(&self, _: &Path) -> Option<File> {
        None
    }

    fn is_stored(&self, path: &Path) -> bool {
        script::is_stored(&path.to_string_lossy())
    }

    fn next_late_failure(&self) -> Option<(PathBuf, io::Error)> {
        let error = match script::next_refusal()?.as_str() {
            "QuotaExceededError" => io::Error::new(ErrorKind::StorageFull, "it is full"),
            name => io::Error::other(format!("the browser has refused ({name})")),
        };
        Some((STORAGE.into(), error))
    }
}

//! Reading and writing that never fails: each problem becomes a message, and no bad file is lost.

use std::collections::{HashSet, VecDeque};
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::disk::{Disk, Flush, folder_of, is_absent};
use super::file_error::FileError;

pub struct FileStore {
    pub disk: Rc<dyn Disk>,
    pub messages: VecDeque<String>,
    /// Files that could be neither used nor set aside, and so must be left alone.
    barred: HashSet<PathBuf>,
    /// A full disk fails every write, and is worth one message.
    failures_told: HashSet<ErrorKind>,
    /// Files to remove, each once the second, which takes its place, is stored.
    removals: Vec<[PathBuf; 2]>,
}

impl FileStore {
    pub fn new(disk: Rc<dyn Disk>) -> Self {
        let (barred, failures_told, removals) = Default::default();
        Self { disk, messages: VecDeque::new(), barred, failures_told, removals }
    }

    /// What `decode` makes of a file of at most `limit` bytes. One with a flaw is set aside.
    pub fn load<T>(
        &mut self,
        path: &Path,
        limit: u64,
        decode: impl FnOnce(&[u8]) -> Result<T, FileError>,
    ) -> Option<T> {
        if self.barred.contains(path) {
            return None;
        }
        let decoded = match self.disk.read(path, limit) {
            Ok(bytes) => decode(&bytes),
            Err(error) if is_absent(&error) => return None,
            Err(error) => match error.kind() {
                ErrorKind::FileTooLarge => Err(FileError::TooLarge { limit }),
                _ => {
                    self.bar(path, format_args!("cannot be read: {error}"));
                    return None;
                }
            },
        };
        decoded.map_err(|file_error| self.set_aside(path, file_error)).ok()
    }

    /// `problem` reads on from the name of the file.
    pub fn set_aside(&mut self, path: &Path, problem: impl Display) {
        let name = name_of(path);
        match self.move_aside(path) {
            Ok(aside) => {
                self.tell(format!("{name} {problem}. It is set aside as {}.", name_of(&aside)))
            }
            Err(_) => self.bar(path, problem),
        }
    }

    /// Gives its new path.
    pub fn move_aside(&self, path: &Path) -> io::Result<PathBuf> {
        let name = name_of(path);
        let aside = self.unused(folder_of(path), |number| format!("{name}.bad-{number}"));
        self.disk.rename(path, &aside).map(|()| aside)
    }

    pub fn is_barred(&self, path: &Path) -> bool {
        self.barred.contains(path)
    }

    /// Says whether it was written.
    pub fn save(&mut self, path: &Path, bytes: &[u8], flush: Flush) -> bool {
        if self.barred.contains(path) {
            return false;
        }
        let written = self.disk.write(path, bytes, flush);
        written.map_err(|error| self.tell_failure(folder_of(path), error)).is_ok()
    }

    pub fn next_message(&mut self) -> Option<String> {
        while let Some((folder, error)) = self.disk.next_late_failure() {
            self.tell_failure(&folder, error);
        }
        self.messages.pop_front()
    }

    pub fn remove_in_favour_of(&mut self, path: &Path, successor: &Path) {
        if !self.barred.contains(path) {
            self.removals.push([path.into(), successor.into()]);
        }
        self.poll();
    }

    pub fn poll(&mut self) {
        for [path, _] in self.removals.extract_if(.., |[_, it]| self.disk.is_stored(it)) {
            // It is gone already, or else the folder is one that `save` complains of.
            _ = self.disk.remove(&path);
        }
    }

    /// The first path in `folder` that nothing has, of the names for 1, 2, 3 and so on.
    pub fn unused(&self, folder: &Path, name: impl Fn(usize) -> String) -> PathBuf {
        let taken: HashSet<_> = self.disk.list(folder).into_iter().collect();
        let path = |number| folder.join(name(number));
        let free = (1..=taken.len()).find(|&number| !taken.contains(&path(number)));
        path(free.unwrap_or(taken.len() + 1))
    }

    pub fn tell(&mut self, message: String) {
        self.messages.push_back(message);
    }

    pub fn tell_failure(&mut self, folder: &Path, error: io::Error) {
        if self.failures_told.insert(error.kind()) {
            self.tell(format!("Cannot save in {}: {error}. You can play on.", folder.display()));
        }
    }

    fn bar(&mut self, path: &Path, problem: impl Display) {
        self.barred.insert(path.into());
        self.tell(format!("{} {problem}. It is left as it is, and not saved to.", path.display()));
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

//! What is remembered of each driver: that it passed the self-test, its compiled pipelines, and
//! whether the program has ended while trying it.
//!
//! All of it can be made again, so a file that cannot be read or written is passed over in silence.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use super::disk::{Disk, Flush};

const FORMAT: u32 = 1;
/// In bytes.
const LIMIT: u64 = 64 << 20;
/// One unfinished trial may be a kill, or another copy's that is still going on. So many are not.
const CRASHES_TO_POSTPONE: u32 = 2;
/// After that, it is tried at one start in so many.
const STARTS_PER_RETRY: u32 = 10;

#[derive(Clone)]
pub struct Drivers {
    disk: Rc<dyn Disk>,
    folder: PathBuf,
}

impl Drivers {
    pub(super) fn new(disk: Rc<dyn Disk>, folder: PathBuf) -> Self {
        Self { disk, folder }
    }

    /// The pipelines of a driver that has passed, which are empty where it gives none.
    pub fn load(&self, adapter: &str, version: &str) -> Option<Vec<u8>> {
        let bytes = self.disk.read(&self.path(adapter), LIMIT).ok()?;
        let (checksum, checked) = bytes.split_first_chunk()?;
        let is_whole = u32::from_le_bytes(*checksum) == crc32fast::hash(checked);
        let pipelines = checked.strip_prefix(heading(adapter, version).as_bytes());
        pipelines.filter(|_| is_whole).map(Vec::from)
    }

    /// It takes the place of any other version for this adapter.
    pub fn remember(&self, adapter: &str, version: &str, pipelines: &[u8]) {
        let checked = [heading(adapter, version).as_bytes(), pipelines].concat();
        let bytes = [&crc32fast::hash(&checked).to_le_bytes()[..], &checked].concat();
        _ = self.disk.write(&self.path(adapter), &bytes, Flush::Whenever);
    }

    pub fn forget(&self, adapter: &str) {
        _ = self.disk.remove(&self.path(adapter));
    }

    /// Leaves a marker on disk until the result is dropped, which a crash does not do.
    pub fn begin_trial(&self, name: &str, version: &str) -> Trial {
        let (path, heading) = (self.path(name).with_extension("trial"), heading(name, version));
        let marker = self.disk.read(&path, LIMIT).unwrap_or_default();
        let count = str::from_utf8(&marker).ok().and_then(|it| it.strip_prefix(&heading));
        let unfinished = count.and_then(|count| count.parse().ok()).unwrap_or(0);
        let trial =
            Trial { drivers: self.clone(), path, heading, unfinished, is_postponed: false.into() };
        trial.set_marked(true);
        trial
    }

    fn path(&self, adapter: &str) -> PathBuf {
        self.folder.join(format!("{:08x}.cache", crc32fast::hash(adapter.as_bytes())))
    }
}

/// A first use of a driver in this process.
pub struct Trial {
    drivers: Drivers,
    path: PathBuf,
    heading: String,
    /// The trials in a row, before this one, that were cut short or postponed.
    unfinished: u32,
    is_postponed: Cell<bool>,
}

impl Trial {
    /// Whether it should go ahead while there are other drivers to use.
    pub fn is_due(&self) -> bool {
        self.unfinished < CRASHES_TO_POSTPONE || self.unfinished.is_multiple_of(STARTS_PER_RETRY)
    }

    /// Keeps the marker for the next start.
    pub fn postpone(&self) {
        self.is_postponed.set(true);
    }

    pub fn set_marked(&self, is_marked: bool) {
        let marker = format!("{}{}", self.heading, self.unfinished.wrapping_add(1));
        _ = match is_marked {
            true => self.drivers.disk.write(&self.path, marker.as_bytes(), Flush::Whenever),
            false => self.drivers.disk.remove(&self.path),
        };
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        if !self.is_postponed.get() {
            self.set_marked(false);
        }
    }
}

fn heading(adapter: &str, version: &str) -> String {
    format!("format {FORMAT}\n{adapter}\n{version}\n")
}

#[cfg(test)]
mod tests {
    use std::mem::ManuallyDrop;

    use crate::storage::{Folders, Store};

    #[test]
    fn a_driver_that_keeps_crashing_is_tried_at_one_start_in_ten_until_it_is_updated() {
        let home = tempfile::tempdir().unwrap();
        let drivers = Store::open(Folders::under(home.path())).drivers();
        let crash = |version| ManuallyDrop::new(drivers.begin_trial("Mali", version)).is_due();
        let tried: Vec<_> = (1..=25).filter(|_| crash("r44")).collect();
        assert_eq!(tried, [1, 2, 11, 21]);
        assert_eq!(["r45"; 3].map(crash), [true, true, false]);

        drop(drivers.begin_trial("Mali", "r45"));
        assert_eq!(["r45"; 3].map(crash), [true, true, false]);
    }

    #[test]
    fn only_a_whole_record_of_the_same_version_is_recalled() {
        let home = tempfile::tempdir().unwrap();
        let drivers = Store::open(Folders::under(home.path())).drivers();
        drivers.remember("Mali", "r44", b"pipelines");
        assert_eq!(drivers.load("Mali", "r44").unwrap(), b"pipelines");
        assert_eq!([drivers.load("Mali", "r4"), drivers.load("Adreno", "r44")], [None, None]);

        let whole = std::fs::read(drivers.path("Mali")).unwrap();
        for length in 0..whole.len() {
            std::fs::write(drivers.path("Mali"), &whole[..length]).unwrap();
            assert_eq!(drivers.load("Mali", "r44"), None, "cut to {length} bytes");
        }
    }
}

//! Notices that a file, or any in a folder, has been saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub const INTERVAL: Duration = Duration::from_millis(200);

/// Each file, with its length and when it was written.
type Stamps = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub struct Watch {
    path: PathBuf,
    reported: Stamps,
    seen: Stamps,
    waited: Duration,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        let seen = stamps(&path);
        Self { path, reported: seen.clone(), seen, waited: Duration::ZERO }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// True once for each change, when it has held for an interval: an editor saves in steps.
    pub fn has_changed(&mut self, elapsed: Duration) -> bool {
        self.waited += elapsed;
        if self.waited < INTERVAL {
            return false;
        }
        self.waited = Duration::ZERO;
        let before = std::mem::replace(&mut self.seen, stamps(&self.path));
        self.seen == before && std::mem::replace(&mut self.reported, before) != self.seen
    }
}

fn stamps(path: &Path) -> Stamps {
    let Ok(entries) = path.read_dir() else {
        let file = path.metadata().map(|file| (path.into(), file.len(), file.modified().ok()));
        return file.into_iter().collect();
    };
    // Editors keep their swap and lock files hidden.
    let shown = entries.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    let mut all: Stamps = shown.flat_map(|entry| stamps(&entry.path())).collect();
    all.sort();
    all
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_save_is_reported_once_and_only_when_it_is_over() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("tick")).unwrap();
        let file = folder.path().join("tick/solve.wgsl");
        fs::write(&file, "old").unwrap();
        let mut watch = Watch::new(folder.path().into());
        let mut looks = || watch.has_changed(INTERVAL);

        fs::write(folder.path().join("tick/.solve.wgsl.swp"), "typing").unwrap();
        assert_eq!([looks(), looks()], [false, false]);
        fs::write(&file, "").unwrap();
        assert!(!looks());
        fs::write(&file, "newer").unwrap();
        assert_eq!([looks(), looks(), looks()], [false, true, false]);
        fs::remove_file(&file).unwrap();
        assert_eq!([looks(), looks()], [false, true]);
    }
}

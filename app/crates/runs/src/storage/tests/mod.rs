//! The store on real files, in a folder of each test's own.

mod bad_files;
mod levels;
#[cfg(unix)]
mod real_faults;
mod saves;
mod scores;
mod settings;
mod several_runs;

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use orbstorm_engine::PHYSICS_REVISION;

use super::disk::{Disk, FileSystem, Flush};
use super::file_store::name_of;
use super::{Folders, RunId, Store, Timing};
use crate::rules::{Difficulty, Input, Mode, Outcome, RULES_REVISION, Setup, Tally};
use crate::run::{Checkpoint, Keyframe, Replay, SavedRun};

const HARD: Mode = Mode::Endless { difficulty: Difficulty::Hard };

/// Each file in format 1. Every later release must open these.
const SAMPLES: [(&str, &[u8]); 5] = [
    ("settings.toml", include_bytes!("samples/format-1/settings.toml")),
    ("progress.json", include_bytes!("samples/format-1/progress.json")),
    ("run.save", include_bytes!("samples/format-1/run.save")),
    ("run.inputs", include_bytes!("samples/format-1/run.inputs")),
    ("replay.json", include_bytes!("samples/format-1/replay.json")),
];

/// For tests of one run at a time.
impl Store {
    /// The latest.
    pub fn saved_run(&self) -> Option<SavedRun> {
        self.runs().next().map(|(_, run)| run.clone())
    }

    /// It takes the place of the last that was saved so, and waits for the disk.
    pub fn save_run(&mut self, run: &SavedRun) {
        self.keep_run(RunId(0), run.clone(), Timing::InTurn);
        while self.is_writing() {
            std::thread::yield_now();
            self.poll();
        }
    }

    fn latest_id(&self) -> RunId {
        self.runs().next().expect("a saved run").0
    }
}

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_samples() -> Self {
        let home = Self::new();
        SAMPLES.iter().for_each(|(name, bytes)| home.write(name, bytes));
        home
    }

    fn open(&self) -> Store {
        Store::open(Folders::under(self.0.path()))
    }

    fn open_faulty(&self) -> (Store, Rc<Faults>) {
        self.open_with(usize::MAX, usize::MAX)
    }

    fn open_with(&self, steps: usize, room: usize) -> (Store, Rc<Faults>) {
        let faults = Faults::new(steps, room);
        (Store::on(Box::new(faults.clone()), Folders::under(self.0.path()), false), faults)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }
}

/// The file system, until it fills or the process is as good as killed.
struct Faults {
    /// Changes that it makes before it makes no more.
    steps_left: Cell<usize>,
    /// The largest file that fits.
    room: Cell<usize>,
    written: Cell<usize>,
    /// The ends of the names of files that, as in a browser, seem written and are not stored.
    unstored: RefCell<Vec<&'static str>>,
}

impl Faults {
    fn new(steps: usize, room: usize) -> Rc<Self> {
        let (written, unstored) = Default::default();
        Rc::new(Self { steps_left: steps.into(), room: room.into(), written, unstored })
    }

    fn step(&self) -> io::Result<()> {
        self.steps_left.set(self.steps_left.get().checked_sub(1).ok_or(ErrorKind::Interrupted)?);
        Ok(())
    }
}

impl Disk for Rc<Faults> {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        FileSystem.read(path, limit)
    }

    fn peek(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        FileSystem.peek(path, length)
    }

    fn is_stored(&self, path: &Path) -> bool {
        !self.unstored.borrow().iter().any(|end| name_of(path).ends_with(end))
    }

    fn write(&self, path: &Path, bytes: &[u8], _: Flush) -> io::Result<()> {
        self.step()?;
        if bytes.len() > self.room.get() {
            return Err(ErrorKind::StorageFull.into());
        }
        self.written.update(|written| written + bytes.len());
        FileSystem.write(path, bytes, Flush::Whenever)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.step().and_then(|()| FileSystem.rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.step().and_then(|()| FileSystem.remove(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        FileSystem.list(folder)
    }

    fn lock(&self, folder: &Path) -> Option<File> {
        FileSystem.lock(folder)
    }
}

fn messages(store: &mut Store) -> Vec<String> {
    std::iter::from_fn(|| store.next_message()).collect()
}

#[track_caller]
fn assert_one_message(store: &mut Store, words: &[&str]) {
    let messages = messages(store);
    let is_right = |message: &String| words.iter().all(|word| message.contains(word));
    assert!(messages.len() == 1 && is_right(&messages[0]), "{messages:?} should have {words:?}");
}

/// A run of two drops and one checkpoint a second.
fn replay(seed: u64, ticks: u64, points: u64) -> Replay {
    let drop = |tick| (tick, Input::Drop { x: (tick % 700) as i32 });
    let checkpoint = |tick: u64| Checkpoint { tick, hash: !tick, points: tick };
    Replay {
        physics_revision: PHYSICS_REVISION,
        rules_revision: RULES_REVISION,
        lag: 12,
        earlier: None,
        setup: Setup::new(HARD, seed),
        inputs: (60..=ticks).step_by(60).map(drop).collect(),
        checkpoints: (120..=ticks).step_by(120).map(checkpoint).collect(),
        ticks,
        outcome: Outcome::Running,
        tally: Tally { points, best_tier: 3, ..Tally::default() },
    }
}

/// That run after each drop, with a keyframe of `bytes` every 10 s.
fn run_by_drops(seed: u64, drops: u64, bytes: usize) -> impl Iterator<Item = SavedRun> {
    (1..=drops).map(|drop| drop * 60).scan(None, move |keyframe, tick| {
        if tick % 1200 == 0 {
            let world = vec![(tick / 1200) as u8; bytes];
            *keyframe = Some(Arc::new(Keyframe { tick, rules: format!("[{tick}]"), world }));
        }
        Some(SavedRun { replay: replay(seed, tick, tick), keyframe: keyframe.clone() })
    })
}

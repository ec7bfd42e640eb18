//! Writes runs one at a time: on a thread where the disk allows it, and else in place.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::disk::Disk;
use super::slot::{Incident, Slot, Timing};
use crate::run::SavedRun;

/// The frame's thread locks it only while nothing is being written.
#[derive(Clone)]
pub struct SharedSlot(Arc<Mutex<Slot>>);

impl From<Slot> for SharedSlot {
    fn from(slot: Slot) -> Self {
        Self(Arc::new(slot.into()))
    }
}

impl SharedSlot {
    pub fn lock(&self) -> MutexGuard<'_, Slot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub struct Write {
    pub slot: SharedSlot,
    pub run: SavedRun,
    pub saved_at: u64,
    pub timing: Timing,
}

impl Write {
    fn to(self, disk: &dyn Disk) -> Vec<Incident> {
        self.slot.lock().write(disk, &self.run, self.saved_at, self.timing)
    }
}

/// It finishes its writes before it is dropped.
pub struct Writer {
    disk: Rc<dyn Disk>,
    /// One for each slot at most, so a slow disk skips states and never falls further behind.
    waiting: VecDeque<Write>,
    running: Option<JoinHandle<Vec<Incident>>>,
    incidents: Vec<Incident>,
}

impl Writer {
    pub fn new(disk: Rc<dyn Disk>) -> Self {
        Self { disk, waiting: VecDeque::new(), running: None, incidents: Vec::new() }
    }

    pub fn push(&mut self, write: Write) {
        match self.waiting.iter_mut().find(|it| Arc::ptr_eq(&it.slot.0, &write.slot.0)) {
            Some(older) => *older = Write { timing: write.timing.max(older.timing), ..write },
            None => self.waiting.push_back(write),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    /// Starts the next write if the last is done, and gives what has happened.
    pub fn poll(&mut self) -> Vec<Incident> {
        if self.running.as_ref().is_none_or(JoinHandle::is_finished) {
            self.next();
        }
        std::mem::take(&mut self.incidents)
    }

    pub fn wait(&mut self) {
        while self.is_busy() {
            self.next();
        }
    }

    fn next(&mut self) {
        if let Some(running) = self.running.take() {
            let panicked = |_| vec![Incident::Failed(std::io::Error::other("the writer panicked"))];
            self.incidents.extend(running.join().unwrap_or_else(panicked));
        }
        while self.running.is_none()
            && let Some(write) = self.waiting.pop_front()
        {
            self.running = self.disk.for_thread().and_then(|disk| {
                let write = write.clone();
                thread::Builder::new().name("save".into()).spawn(move || write.to(&*disk)).ok()
            });
            if self.running.is_none() {
                self.incidents.extend(write.to(&*self.disk));
            }
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait();
    }
}

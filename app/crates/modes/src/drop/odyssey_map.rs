//! The Odyssey's map, shown with the player's progress.

use std::cell::RefCell;

use egui::Ui;
use orbstorm_runs::rules::{Mode, Setup};
use orbstorm_runs::storage::{Progress, Settings};
use orbstorm_shell::audio::Sound;
use orbstorm_shell::pad::Pad;

use super::plan;
use super::sky::{Map, MapChoice, Voyage};

pub struct OdysseyMap {
    map: Map,
    /// The level that was last asked about, and its goal, since a plan is slow to make.
    goal: RefCell<(u64, String)>,
}

struct Log<'a> {
    progress: &'a Progress,
    goal: &'a RefCell<(u64, String)>,
}

impl OdysseyMap {
    pub fn new(chosen: u64) -> Self {
        Self { map: Map::new(chosen), goal: RefCell::default() }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        pad: &Pad,
        progress: &Progress,
        settings: &Settings,
    ) -> (Option<MapChoice>, Option<Sound>) {
        let log = Log { progress, goal: &self.goal };
        (self.map.show(ui, &log, pad, settings), self.map.next_sound())
    }
}

impl Voyage for Log<'_> {
    fn reached(&self) -> u64 {
        self.progress.reached()
    }

    fn stars(&self, level: u64) -> u8 {
        self.progress.stars(Mode::Odyssey { level })
    }

    fn goal(&self, level: u64) -> String {
        let mut known = self.goal.borrow_mut();
        if known.0 != level {
            let asks = plan(&Setup::new(Mode::Odyssey { level }, 0)).asks();
            let [second, third] = [1, 2].map(|star| asks[star].to_lowercase());
            *known = (level, format!("{}\n2 stars: {second} · 3 stars: {third}", asks[0]));
        }
        known.1.clone()
    }
}

//! The Odyssey's map, shown with the player's progress.

use std::cell::RefCell;

use egui::Ui;

use super::catalogue::Start;
use super::stars::Asks;
use super::{Action, Facts, Screen};
use crate::audio::Sound;
use crate::pad::Pad;
use crate::rules::{Mode, Plan, Setup};
use crate::sky::{Map, MapChoice, Story, Voyage};
use crate::storage::Progress;

pub struct Odyssey {
    map: Map,
    /// The level that was last asked about, and its goal, since a plan is slow to make.
    goal: RefCell<(u64, String)>,
}

struct Log<'a> {
    progress: &'a Progress,
    goal: &'a RefCell<(u64, String)>,
}

impl Odyssey {
    pub fn new(chosen: u64) -> Self {
        Self { map: Map::new(chosen), goal: RefCell::default() }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        pad: &Pad,
        facts: &Facts,
    ) -> (Option<Action>, Option<Sound>) {
        let log = Log { progress: facts.progress, goal: &self.goal };
        let action = self.map.show(ui, &log, pad, facts.settings).map(|choice| match choice {
            MapChoice::Play(level) => Action::Start(Start::of(Mode::Odyssey { level })),
            MapChoice::Story(page) => Action::Open(Screen::Story(Story::new(page), None)),
            MapChoice::Back => Action::Back,
        });
        (action, self.map.next_sound())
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
            let Asks(asks) = Asks::of(&Plan::of(&Setup::new(Mode::Odyssey { level }, 0)));
            let [second, third] = [1, 2].map(|star| asks[star].to_lowercase());
            *known = (level, format!("{}\n2 stars: {second} · 3 stars: {third}", asks[0]));
        }
        known.1.clone()
    }
}

//! The ways into Storm and the Odyssey: the size that suits the device, and the story.

use std::time::Duration;

use anyhow::Result;
use orbstorm_modes::drop::OdysseyMap;
use orbstorm_modes::drop::sky::{Page, Sky, Story};
use orbstorm_modes::kit::listing::Start;
use orbstorm_modes::storm::StormMenu;
use orbstorm_modes::storm::sizing::{METHOD, SizeSearch, device_name};
use orbstorm_runs::rules::{Mode, Size, StormLevel};
use orbstorm_runs::storage::Sizes;

use super::{App, Role, Session, Stage};
use crate::screens::{Action, Load, Screen};

impl App {
    /// A size that an earlier method measured counts for nothing.
    pub(super) fn sizes(&self) -> Sizes {
        let sizes = self.stored_sizes();
        Sizes { measured: sizes.measured.filter(|_| sizes.method >= METHOD), ..sizes }
    }

    fn stored_sizes(&self) -> Sizes {
        self.store.progress().sizes(&device_name(&self.gpu))
    }

    pub(super) fn choose_size(&mut self, size: Size) {
        self.remember(Sizes { chosen: Some(size), ..self.sizes() });
    }

    fn remember(&mut self, sizes: Sizes) {
        let device = device_name(&self.gpu);
        self.store.update_progress(|progress| progress.set_sizes(device, sizes));
    }

    /// Opens on the first level that has not been won at the size in use.
    pub(super) fn show_storms(&mut self) -> Result<()> {
        let Some(size) = self.sizes().in_use() else { return self.measure(None) };
        let is_unwon = |&level: &_| self.store.progress().stars(Mode::Storm { level, size }) == 0;
        let level = StormLevel::all().find(is_unwon).unwrap_or(StormLevel::FIRST);
        self.stage.screens.open(Screen::Storms(StormMenu::new(level)));
        Ok(())
    }

    /// Starts a Storm level at the size in use, whichever `start` has.
    pub(super) fn start_at_own_size(&mut self, start: Start) -> Result<()> {
        match self.sizes().in_use() {
            Some(size) => self.start_or_ask(start.at(size)),
            None => self.measure(Some(start)),
        }
    }

    /// It leads to `then`, or else to the levels.
    pub(super) fn measure(&mut self, then: Option<Start>) -> Result<()> {
        self.start_size_search(then);
        Ok(())
    }

    fn start_size_search(&mut self, then: Option<Start>) {
        self.size_search = Some(SizeSearch::new(&self.gpu));
        self.stage.screens.open(Screen::Measuring(then));
    }

    pub(super) fn advance_size_search(&mut self, elapsed: Duration) -> Result<()> {
        let is_shown = matches!(self.stage.screens.top(), Some(Screen::Measuring(_)));
        self.cancelled.extend(self.size_search.take_if(|_| !is_shown));
        self.cancelled.retain_mut(SizeSearch::is_laying);
        if let Some(size_search) = &mut self.size_search
            && let Some(size) = size_search.advance(elapsed)?
        {
            self.chosen.get_or_insert(Action::Measured(size));
        }
        Ok(())
    }

    pub(super) fn end_size_search(&mut self, size: Size) -> Result<()> {
        let Some(&Screen::Measuring(then)) = self.stage.screens.top() else { return Ok(()) };
        self.size_search = None;
        self.remember(Sizes { measured: Some(size), chosen: None, method: METHOD });
        self.stage.screens.back();
        self.darken();
        match (then, self.stage.screens.top()) {
            (Some(start), _) => self.start_at_own_size(start),
            (None, Some(Screen::Storms(_))) => Ok(()),
            (None, _) => self.show_storms(),
        }
    }

    /// Starts a Storm level one size down, and keeps to that size.
    pub(super) fn start_smaller(&mut self, start: Start) -> Result<()> {
        let Some(size) = start.size().and_then(Size::smaller) else { return Ok(()) };
        self.choose_size(size);
        self.load(Load::Start(start.at(size)))
    }

    /// How the run on show was started, if the player is playing it.
    pub(super) fn live_start(&self) -> Option<Start> {
        match self.stage.session {
            Some(Session { role: Role::Live { start, .. }, .. }) => Some(start),
            _ => None,
        }
    }

    /// Leaves the run on show for the list or the map that `mode` is on.
    pub(super) fn show_levels(&mut self, mode: Mode) {
        self.cut_to(Stage::title());
        let Mode::Storm { level, size } = mode else {
            let level = if let Mode::Odyssey { level } = mode { level } else { 1 };
            let is_won = self.store.progress().stars(mode) > 0;
            return self.show_map(level.saturating_add(is_won.into()), None);
        };
        // A size from the command line is as good as chosen, if there is no other.
        if self.stored_sizes().in_use().is_none() {
            self.choose_size(size);
        }
        match self.sizes().in_use() {
            Some(_) => self.stage.screens.open(Screen::Storms(StormMenu::new(level))),
            None => self.start_size_search(None),
        }
    }

    /// Plays the next level, after any page of the story that has opened.
    pub(super) fn go_on(&mut self, mode: Mode) -> Result<()> {
        match mode {
            Mode::Odyssey { level } if self.unread_page().is_some() => {
                self.cut_to(Stage::title());
                self.show_map(level, Some(Start::of(mode)));
                Ok(())
            }
            _ => self.start_or_ask(Start::of(mode)),
        }
    }

    /// Opens the map as near to `level` as the player has come. Over it lies any page of the story
    /// that has not been shown, which leads to `then`.
    pub(super) fn show_map(&mut self, level: u64, then: Option<Start>) {
        let level = level.min(self.store.progress().reached());
        self.stage.screens.open(Screen::Odyssey(OdysseyMap::new(level).into()));
        if let Some(page) = self.unread_page() {
            self.store.update_progress(|progress| progress.story_read = page.level);
            self.stage.screens.open(Screen::Story(Story::new(page), then));
        }
    }

    fn unread_page(&self) -> Option<&'static Page> {
        let progress = self.store.progress();
        Sky::load()
            .story_page_by(progress.reached())
            .filter(|page| page.level > progress.story_read)
    }
}

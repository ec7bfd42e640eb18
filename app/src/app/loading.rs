//! Putting a run on screen: a new one, the saved one, or a replay.

use anyhow::{Context, Result, anyhow};
use orbstorm_engine::Error;
use orbstorm_modes as modes;
use orbstorm_modes::kit::listing::Start;
use orbstorm_modes::kit::tank::rules::MoveRules;
use orbstorm_modes::kit::{OnScreen, Options};
use orbstorm_modes::storm::sizing::is_for_want_of_room;
use orbstorm_runs::rules::{Mode, Move, Setup, Size};
use orbstorm_runs::run::{Origin, Replay};
use orbstorm_runs::storage::RunId;

use super::{App, Role, Session, Stage};
use crate::screens::{Load, Occasion, Screen, Screens, Summary};

/// A larger world takes long enough to make that the player is told first.
const LARGEST_AT_ONCE: Size = Size::ALL[1];

impl App {
    pub(super) fn start_or_ask(&mut self, start: Start) -> Result<()> {
        self.refresh_runs();
        let Some(id) = self.run_in_the_way(start) else { return self.load(Load::Start(start)) };
        self.stage.screens.open(Screen::Confirm(start, id));
        Ok(())
    }

    /// The saved run that `start` would end: the one on show if it is of the same mode, and else
    /// that mode's latest.
    fn run_in_the_way(&self, start: Start) -> Option<RunId> {
        let is_alike = |setup: Setup| setup.family() == start.setup().family();
        let on_show = self.stage.session.as_ref().filter(|it| is_alike(it.play.run().setup()));
        let on_show = on_show.and_then(Session::id);
        let runs = self.store.runs().filter(|(_, run)| is_alike(run.replay.setup));
        runs.map(|(id, _)| id).find(|&id| on_show.is_none_or(|it| it == id))
    }

    /// If another copy of the game has played it on meanwhile, it goes on from there.
    pub(super) fn continue_run(&mut self, id: RunId) -> Result<()> {
        let setup = self.store.run(id).map(|run| run.replay.setup);
        self.refresh_runs();
        let alike = self.store.runs().find(|(_, run)| Some(run.replay.setup) == setup);
        let id = self.store.run(id).map(|_| id).or(alike.map(|(id, _)| id));
        let id =
            id.ok_or_else(|| anyhow!("That run has been ended in another copy of the game."))?;
        self.load(Load::Resume(id))
    }

    pub(super) fn watch(&mut self, replay: Replay) -> Result<()> {
        let Some(why) = replay.why_unverifiable() else {
            return self.load(Load::Replay(replay.into()));
        };
        let why = format!("It cannot be played or verified: {why}.");
        let summary = Summary::new(replay, Occasion::Unplayable(why));
        self.stage.screens.open(Screen::Result(summary.into()));
        Ok(())
    }

    pub(super) fn load(&mut self, load: Load) -> Result<()> {
        let mode = match &load {
            Load::Start(start) => Some(start.setup().mode),
            Load::Resume(id) => self.store.run(*id).map(|saved| saved.replay.setup.mode),
            Load::Replay(replay) => Some(replay.setup.mode),
        };
        match mode {
            Some(mode @ Mode::Storm { size, .. }) if size > LARGEST_AT_ONCE => {
                self.stage.screens.open(Screen::Loading(mode, load));
                Ok(())
            }
            _ => self.load_now(load),
        }
    }

    pub(super) fn load_now(&mut self, load: Load) -> Result<()> {
        match load {
            Load::Start(start) => self.start_now(start, self.run_in_the_way(start))?,
            Load::Resume(id) => self.resume(id)?,
            Load::Replay(replay) => {
                let play = modes::on_screen(&self.gpu, Origin::Replay(&replay), Options::default());
                let play = play.context("This replay cannot be played")?;
                let left = self.cut_to_session(play, Role::Watching(replay));
                self.behind.get_or_insert(left);
            }
        }
        Ok(())
    }

    /// `replaced` is ended only if the new run can start.
    pub(super) fn start_now(&mut self, start: Start, replaced: Option<RunId>) -> Result<()> {
        let play = match self.open(Origin::New(self.with_moves(start.setup()))) {
            Ok(play) => play,
            Err(error) => return self.offer_smaller(start, error),
        };
        replaced.into_iter().for_each(|id| self.end_run(id));
        self.go_live(RunId::unique(), play, start);
        // The Big Bang's flash covers the cut, and a fade would hide it.
        if !self.store.settings().reduce_flashes {
            self.veil = 0.0;
        }
        Ok(())
    }

    /// Fails with `error` unless a smaller size might mend it.
    pub(super) fn offer_smaller(&mut self, start: Start, error: Error) -> Result<()> {
        if start.size().and_then(Size::smaller).is_none() || !is_for_want_of_room(&error) {
            return Err(error).context("The run cannot start");
        }
        self.stage.screens.open(Screen::TooBig(start));
        Ok(())
    }

    /// Adds the moves that the Odyssey has unlocked. The daily run is the same for everyone, and a
    /// race the same for both.
    fn with_moves(&self, setup: Setup) -> Setup {
        match setup.mode {
            _ if self.rival_of(setup).is_some() => setup,
            Mode::Endless { .. } | Mode::Odyssey { .. } if setup.daily.is_none() => {
                Setup { moves: setup.moves.max(self.moves()), ..setup }
            }
            _ => setup,
        }
    }

    /// How many the player has unlocked.
    pub(super) fn moves(&self) -> u8 {
        Move::unlocked_by(self.store.progress().reached())
    }

    /// It resumes paused, and catches up meanwhile.
    fn resume(&mut self, id: RunId) -> Result<()> {
        let Some(saved) = self.store.run(id).cloned() else { return Ok(()) };
        match self.open(Origin::Save(&saved)) {
            Ok(play) => {
                self.go_live(id, play, Start::like(saved.replay.setup));
                self.stage.screens.open(Screen::Pause);
            }
            Err(error @ Error::Snapshot(_)) => self.store.set_run_aside(id, error),
            // The save is sound, and may open later or on another adapter.
            Err(error) => return Err(error).context("The run cannot be resumed here"),
        }
        Ok(())
    }

    /// A run for the player to play.
    fn open(&self, origin: Origin) -> Result<Box<dyn OnScreen>, Error> {
        let (progress, setup) = (self.store.progress(), origin.setup());
        let best = progress.best(&setup).map_or(0, |record| record.points);
        let teach = self.wants_lesson || !progress.is_taught(setup.mode);
        let mut play = modes::on_screen(&self.gpu, origin, Options { best, teach })?;
        play.set_rival(self.rival_of(setup).cloned());
        Ok(play)
    }

    fn go_live(&mut self, id: RunId, play: Box<dyn OnScreen>, start: Start) {
        let best = self.store.progress().best(&play.run().setup()).map_or(0, |it| it.points);
        let moves = self.moves();
        self.cut_to_session(play, Role::Live { id, start, best, moves, is_recorded: false });
        self.behind = None;
    }

    fn cut_to_session(&mut self, mut play: Box<dyn OnScreen>, role: Role) -> Stage {
        self.keep_governor();
        // What one size can afford says nothing of another.
        if let Some((_, governor)) = self.governor.take_if(|(size, _)| *size == size_of(&*play)) {
            play.set_governor(governor);
        }
        self.cut_to(Stage { session: Some(Session { play, role }), screens: Screens::default() })
    }

    pub(super) fn keep_governor(&mut self) {
        if let Some(Session { play, .. }) = &self.stage.session {
            self.governor = Some((size_of(&**play), play.governor()));
        }
    }
}

fn size_of(play: &dyn OnScreen) -> Option<Size> {
    Start::Exactly(play.run().setup()).size()
}

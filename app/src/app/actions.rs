//! Going from one screen, run or replay to another.

use anyhow::{Context, Result};

use super::{App, Role, Session, Stage};
use crate::audio::Sound;
use crate::feel::Cue;
use crate::modes::tank::{Options, Play};
use crate::rules::{LadderName, Mode};
use crate::run::{Replay, Run};
use crate::screens::{Action, Occasion, Scores, Screen, Screens, Start, Summary};

/// The plainest game.
const LESSON: Mode = Mode::Classic { ladder: LadderName::Seven };

impl App {
    pub(super) fn do_what_was_chosen(&mut self) {
        if let Some(Err(error)) = self.chosen.take().map(|action| self.act(action)) {
            self.toasts.add(format!("{error:#}"));
            self.cues.push_back(Cue::Sound(Sound::Refused));
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Open(screen) => self.stage.screens.open(screen),
            Action::ShowScores => {
                self.stage.screens.open(Screen::Scores(Scores::new(&self.store)));
            }
            Action::Back => self.stage.screens.back(),
            Action::Start(start) => self.start_or_ask(start)?,
            Action::Replace(start) => self.start(start)?,
            Action::Continue => self.resume(),
            Action::Again => match self.stage.session.as_ref().map(|session| &session.role) {
                Some(&Role::Live { start, .. }) => self.start_or_ask(start)?,
                Some(Role::Watching(replay)) => self.watch(Replay::clone(replay))?,
                None => {}
            },
            Action::Leave => {
                let stage = self.behind.take().unwrap_or_else(Stage::title);
                self.cut_to(stage);
            }
            Action::Watch(path) => {
                let replay = self.store.open_replay(&path).context("That replay cannot be read")?;
                self.watch(replay)?;
            }
            Action::WatchThis => {
                if let Some(session) = &self.stage.session {
                    self.watch(session.play.run().replay())?;
                }
            }
            Action::Change(settings) => self.store.set_settings(settings),
            Action::TakeLesson => {
                self.wants_lesson = true;
                self.start_or_ask(Start::Fresh(LESSON))?;
            }
            Action::Quit => self.is_done = true,
        }
        Ok(())
    }

    pub(super) fn pause(&mut self) {
        let is_playing = self.stage.is_playing();
        if let Some(session) = self.stage.session.as_mut().filter(|_| is_playing) {
            session.play.let_go();
            self.stage.screens.open(Screen::Pause);
        }
        self.save();
    }

    pub(super) fn start_or_ask(&mut self, start: Start) -> Result<()> {
        if self.unfinished.is_none() {
            return self.start(start);
        }
        self.stage.screens.open(Screen::Confirm(start));
        Ok(())
    }

    pub(super) fn watch(&mut self, replay: Replay) -> Result<()> {
        if let Some(why) = replay.why_unverifiable() {
            let why = format!("It cannot be played or verified: {why}.");
            let summary = Summary::new(replay, Occasion::Unplayable(why));
            self.stage.screens.open(Screen::Result(summary.into()));
            return Ok(());
        }
        let run = Run::replaying(&self.gpu, &replay).context("This replay cannot be played")?;
        let play = Play::new(&self.gpu, run, Options { best: 0, teach: false });
        let left = self.cut_to_session(play, Role::Watching(replay.into()));
        self.behind.get_or_insert(left);
        Ok(())
    }

    pub(super) fn show_result(&mut self) {
        let Some(Session { play, role }) = &mut self.stage.session else { return };
        play.let_go();
        let summary = match role {
            Role::Live { best, .. } => {
                Summary::new(play.run().replay(), Occasion::Played { best: *best })
            }
            Role::Watching(replay) => Summary::new(Replay::clone(replay), Occasion::Watched),
        };
        self.cues.extend(summary.is_record().then_some(Cue::Sound(Sound::Won)));
        self.stage.screens.open(Screen::Result(summary.into()));
    }

    fn start(&mut self, start: Start) -> Result<()> {
        let run = Run::new(&self.gpu, start.setup()).context("The run cannot start")?;
        if let Some(ended) = self.unfinished.take() {
            self.record(&ended.replay);
            self.forget_run();
        }
        self.go_live(run, start);
        Ok(())
    }

    /// It resumes paused, and catches up meanwhile.
    fn resume(&mut self) {
        let Some(saved) = self.unfinished.clone() else { return };
        match Run::resume(&self.gpu, &saved) {
            Ok(run) => {
                self.go_live(run, Start::like(saved.replay.setup));
                self.stage.screens.open(Screen::Pause);
            }
            Err(error) => {
                self.record(&saved.replay);
                self.store.set_run_aside(error);
                self.unfinished = None;
            }
        }
    }

    fn go_live(&mut self, run: Run, start: Start) {
        let progress = self.store.progress();
        let best = progress.best(run.game().setup()).map_or(0, |record| record.points);
        let teach = self.wants_lesson || !progress.taught;
        let play = Play::new(&self.gpu, run, Options { best, teach });
        self.cut_to_session(play, Role::Live { start, best, is_recorded: false });
        self.behind = None;
    }

    fn cut_to_session(&mut self, play: Play, role: Role) -> Stage {
        self.cut_to(Stage { session: Some(Session { play, role }), screens: Screens::default() })
    }

    /// `stage` comes up out of the dark. Returns the one that it replaces.
    fn cut_to(&mut self, stage: Stage) -> Stage {
        self.veil = if self.store.settings().reduce_motion { self.veil } else { 1.0 };
        std::mem::replace(&mut self.stage, stage)
    }
}

//! Going from one screen, run or replay to another.

use anyhow::{Context, Result};
use orbstorm_modes::kit::listing::Start;
use orbstorm_runs::rules::{LadderName, Mode, Move, Size, StormLevel};
use orbstorm_runs::run::{AnyRun, Replay};
use orbstorm_shell::audio::Sound;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::page::page;

use super::{App, Role, Session, Stage};
use crate::lab::Source;
use crate::screens::{Action, Load, Occasion, Scores, Screen, Summary, Verdict};

/// The plainest game.
const LESSON: Mode = Mode::Classic { ladder: LadderName::Seven };

impl App {
    pub(super) fn do_what_was_chosen(&mut self) {
        if let Some(Err(error)) = self.chosen.take().map(|action| self.act(action)) {
            self.refuse(&error);
        }
    }

    pub(super) fn refuse(&mut self, error: &anyhow::Error) {
        self.toasts.add(format!("{error:#}"));
        self.cues.push_back(Cue::Sound(Sound::Refused));
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Open(screen) => self.stage.screens.open(screen),
            Action::Begin => {
                let first = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };
                self.start_at_own_size(Start::of(first))?;
            }
            Action::ShowScores => {
                let scores = Scores::new(&self.store, self.last_played);
                self.stage.screens.open(Screen::Scores(scores));
            }
            Action::ShowStorms => self.show_storms()?,
            Action::ShowMap => self.show_map(u64::MAX, None),
            Action::ShowLevels(mode) => self.show_levels(mode),
            Action::Resize(size) => self.choose_size(size),
            Action::Measure => self.measure(None)?,
            Action::Measured(size) => self.end_size_search(size)?,
            Action::Back => self.stage.screens.back(),
            Action::Start(start) => self.start_or_ask(start)?,
            Action::Replace(start) => self.load(Load::Start(start))?,
            Action::Load(load) => {
                self.stage.screens.back();
                self.load_now(load)?;
            }
            Action::Embark(start) => {
                self.stage.screens.back();
                self.start_or_ask(start)?;
            }
            Action::Smaller(start) => {
                self.stage.screens.back();
                self.start_smaller(start)?;
            }
            Action::GoOn(mode) => self.go_on(mode)?,
            Action::ShowSaved => {
                self.refresh_runs();
                self.stage.screens.open(Screen::Saved { page: 0 });
            }
            Action::Continue(id) => self.continue_run(id)?,
            Action::Again => match self.stage.session.as_ref().map(|session| &session.role) {
                Some(&Role::Live { start, .. }) => self.start_or_ask(start)?,
                Some(Role::Watching(replay)) => self.watch(Replay::clone(replay))?,
                None => {}
            },
            Action::Leave => {
                let stage = self.behind.take().unwrap_or_else(Stage::title);
                self.leave_for(stage);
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
            Action::Race => self.race_on_show()?,
            Action::DownloadReplay => self.download_replay(),
            Action::SaveClip(tick) => self.start_clip(tick)?,
            Action::ChooseReplay => page().into_iter().for_each(|page| page.choose_file()),
            Action::Change(settings) => self.store.set_settings(settings),
            Action::TakeLesson => {
                self.wants_lesson = true;
                let has_own = |it: &Start| it.size().is_some() || !it.setup().mode.has_tank();
                self.start_or_ask(self.live_start().filter(has_own).unwrap_or(Start::of(LESSON)))?;
            }
            Action::TestDevice => self.test_device(),
            Action::CopyReport => self.text_to_copy = self.device_test.as_ref().map(|it| it.text()),
            Action::SaveReport => self.save_report(),
            Action::OpenLab => self.lab_request = Some(Source::built_in(Source::USUAL_SCENE)),
            Action::ToggleProfiler => self.toggle_profiler(),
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

    pub(super) fn show_result(&mut self) {
        let moves_now = self.moves();
        let Some(Session { play, role }) = &mut self.stage.session else { return };
        play.let_go();
        let summary = match *role {
            Role::Live { start, best, moves, .. } => {
                page().into_iter().for_each(|page| page.ask_to_persist());
                let unlocked = (moves_now > moves).then(|| Move::ALL[usize::from(moves_now) - 1]);
                let to_beat = start.size().map(|_| best);
                if let Some(result) = play.level_result() {
                    let verdict = Verdict::new(&play.run().replay(), result, to_beat, unlocked);
                    return self.stage.screens.open(Screen::Verdict(verdict.into()));
                }
                let rival = self.rival.as_ref().filter(|it| it.setup == play.run().setup());
                let rival = rival.map(|it| it.points());
                Summary::new(play.run().replay(), Occasion::Played { best, rival })
            }
            Role::Watching(ref replay) => {
                Summary::new(Replay::clone(replay), judge(replay, play.run()))
            }
        };
        self.cues.extend(summary.is_record().then_some(Cue::Sound(Sound::Won)));
        self.stage.screens.open(Screen::Result(summary.into()));
    }

    /// `stage` comes up out of the dark. Returns the one that it replaces.
    pub(super) fn cut_to(&mut self, stage: Stage) -> Stage {
        self.darken();
        self.keep_governor();
        std::mem::replace(&mut self.stage, stage)
    }

    /// The same, for a stage that is not wanted again. Its run stays until its keyframe is saved.
    pub(super) fn leave_for(&mut self, stage: Stage) {
        let left = self.cut_to(stage).session;
        let is_unsaved = |it: &Session| it.id().is_some() && it.play.run().awaits_keyframe();
        self.closing = left.filter(is_unsaved).or(self.closing.take());
    }

    pub(super) fn darken(&mut self) {
        self.veil = if self.store.settings().reduce_motion { self.veil } else { 1.0 };
    }
}

/// Holds a replay that has been watched to all that `--verify` does.
fn judge(recorded: &Replay, played: &dyn AnyRun) -> Occasion {
    let difference = match played.mismatch() {
        Some(mismatch) => Some(format!("its {mismatch}")),
        None => recorded.compare(&played.replay()).err().map(|error| error.to_string()),
    };
    let complaint = difference.map(|it| format!("It does not match its record: {it}."));
    if let Some(page) = page() {
        page.announce(complaint.as_deref().unwrap_or("Replay verified"));
    }
    complaint.map_or(Occasion::Watched, Occasion::Astray)
}

#[cfg(test)]
mod tests {
    use pollster::block_on;

    use super::*;
    use orbstorm_modes::drop::DropRun as Run;
    use orbstorm_runs::rules::Setup;
    use orbstorm_testing::gpu;

    #[test]
    fn a_replay_that_claims_points_it_never_won_is_not_verified() {
        let mut live = Run::new(gpu(), Setup::new(LESSON, 1)).unwrap();
        block_on(live.play(30)).unwrap();
        let mut recorded = live.replay();
        let mut played = Run::replaying(gpu(), &recorded).unwrap();
        block_on(played.play(30)).unwrap();
        assert_eq!(judge(&recorded, &played), Occasion::Watched);

        recorded.tally.points += 10;
        let Occasion::Astray(why) = judge(&recorded, &played) else { panic!("it is verified") };
        assert!(why.contains("the result differs"), "{why}");
    }
}

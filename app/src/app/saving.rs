//! Keeps the disk up with the run, so that the game may be killed at any moment.

use orbstorm_engine::TICKS_PER_SECOND;

use super::{App, Role, Session};
use crate::run::{Replay, SavedRun};
use crate::storage;

/// The most play without an input that a kill can cost.
const TICKS_BETWEEN_SAVES: u64 = 3 * TICKS_PER_SECOND as u64;

impl App {
    /// Saves whatever is new. While the run is being played, time alone is not news until a few
    /// seconds have passed. A run that has ended is recorded and forgotten.
    pub(super) fn save(&mut self) {
        let patience = if self.stage.is_playing() { TICKS_BETWEEN_SAVES } else { 1 };
        let Some(Session { play, role: Role::Live { is_recorded, .. } }) = &mut self.stage.session
        else {
            return;
        };
        if *is_recorded || play.run().is_catching_up() {
            return;
        }
        let now = play.run().saved();
        if play.run().is_over() {
            *is_recorded = true;
            self.record(&now.replay);
            self.forget_run();
        } else if is_news(&now, self.unfinished.as_ref(), patience) {
            self.store.save_run(&now);
            self.unfinished = Some(now);
        }
    }

    /// Enters the score of a run that goes no further, and keeps its replay.
    pub(super) fn record(&mut self, replay: &Replay) {
        if replay.tally.points > 0 {
            self.store.update_progress(|progress| progress.record(replay, storage::today()));
            self.store.keep_replay(replay);
        }
    }

    pub(super) fn forget_run(&mut self) {
        self.store.forget_run();
        self.unfinished = None;
    }
}

/// A run in which the player has done nothing is not worth continuing.
fn is_news(now: &SavedRun, last: Option<&SavedRun>, patience: u64) -> bool {
    let Some(last) = last else { return !now.replay.inputs.is_empty() };
    let marks = |run: &SavedRun| (run.replay.inputs.len(), run.keyframe.as_ref().map(|it| it.tick));
    marks(now) != marks(last) || now.replay.ticks >= last.replay.ticks + patience
}

//! Keeps the disk up with the run, so that the game may be killed at any moment.

use std::time::Duration;

use orbstorm_engine::TICKS_PER_SECOND;
use orbstorm_runs::run::{AnyRun, SavedRun};
use orbstorm_runs::storage::{RunId, Store, Timing};
use web_time::Instant;

use super::{App, Role, Session};

/// The most play without an input that a kill can cost.
const TICKS_BETWEEN_SAVES: u64 = 3 * TICKS_PER_SECOND as u64;
/// The same for steering, whose inputs come too often to save after each.
const TICKS_OF_STEERING: u64 = TICKS_PER_SECOND as u64;
/// How long a game that is about to go waits for a keyframe. Android allows 5 s in all, and a
/// browser delivers nothing until the page yields.
const KEYFRAME_PATIENCE: Duration =
    Duration::from_secs(if cfg!(target_family = "wasm") { 0 } else { 3 });

impl App {
    /// Saves whatever is new, of the run on show and of one that was just left. A run that has
    /// ended is recorded.
    pub(super) fn save(&mut self) {
        let is_playing = self.stage.is_playing();
        let on_show = self.stage.session.iter_mut().map(|session| (session, is_playing));
        for (session, is_playing) in on_show.chain(self.closing.iter_mut().map(|it| (it, false))) {
            let Role::Live { id, is_recorded: is_recorded @ false, .. } = &mut session.role else {
                continue;
            };
            let run = session.play.run_mut();
            if run.is_over() {
                *is_recorded = true;
                self.store.end_run(*id, run.replay());
            } else if !run.is_catching_up() {
                save_news(&mut self.store, *id, run, is_playing);
            }
        }
        self.closing.take_if(|session| !session.play.run().awaits_keyframe());
    }

    /// A run that has been left is kept until its keyframe has come.
    pub(super) fn advance_closing(&mut self) {
        self.closing.take_if(|session| session.play.run_mut().advance(Duration::ZERO).is_err());
    }

    /// Waits until the disk has all that there is of the runs, with a keyframe of each that is paused.
    pub(super) fn finish_saving(&mut self) {
        let start = Instant::now();
        while start.elapsed() < KEYFRAME_PATIENCE {
            let sessions = self.stage.session.iter_mut().chain(&mut self.closing);
            let sessions = sessions.filter(|session| session.id().is_some());
            let mut runs = sessions.map(|it| it.play.run_mut()).filter(|run| run.awaits_keyframe());
            // A fault stays with its world, and the next frame reports it.
            if runs.next().is_none_or(|run| run.advance(Duration::ZERO).is_err()) {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
            self.store.poll();
        }
        self.save();
        self.store.flush();
    }

    /// Takes in the runs that other copies of the game have saved, changed or ended.
    pub(super) fn refresh_runs(&mut self) {
        if self.closing.is_some() {
            self.finish_saving();
            self.closing = None;
        }
        self.store.refresh_runs();
        self.save();
    }

    /// Enters the score of a saved run that goes no further, and keeps its replay.
    pub(super) fn end_run(&mut self, id: RunId) {
        // It must not be saved again as it leaves the screen.
        for session in self.stage.session.iter_mut().chain(&mut self.closing) {
            if let Role::Live { id: its, is_recorded, .. } = &mut session.role {
                *is_recorded |= *its == id;
            }
        }
        if let Some(replay) = self.store.run(id).map(|saved| saved.replay.clone()) {
            self.store.end_run(id, replay);
        }
    }

    /// How much of what followed its keyframe a resumed run has played, until that is all.
    pub(super) fn share_caught_up(&self, run: &dyn AnyRun) -> Option<f32> {
        let saved = run.is_catching_up().then(|| run.saved())?;
        let from = saved.keyframe.as_ref().map_or(0, |keyframe| keyframe.tick);
        let done = run.world().ticks_done().saturating_sub(from);
        Some(done as f32 / (saved.replay.ticks - from).max(1) as f32)
    }
}

impl Session {
    /// Only a run that the player plays has one.
    pub(super) fn id(&self) -> Option<RunId> {
        if let Role::Live { id, .. } = self.role { Some(id) } else { None }
    }
}

/// While the run is being played, time alone is not news until a few seconds have passed. While it
/// is not, it takes a keyframe, so that it will resume with nothing to play again.
pub fn save_news(store: &mut Store, id: RunId, run: &mut dyn AnyRun, is_playing: bool) {
    let (now, patience) = (run.saved(), if is_playing { TICKS_BETWEEN_SAVES } else { 0 });
    if is_news(&now, store.run(id), patience) {
        let is_at_keyframe = now.keyframe.as_ref().is_some_and(|it| it.tick == now.replay.ticks);
        let timing = if is_at_keyframe && !is_playing { Timing::AtOnce } else { Timing::InTurn };
        store.keep_run(id, now, timing);
    }
    if !is_playing && store.run(id).is_some() {
        run.take_keyframe();
    }
}

/// A run in which the player has done nothing is not worth continuing.
fn is_news(now: &SavedRun, last: Option<&SavedRun>, patience: u64) -> bool {
    let Some(last) = last else { return !now.replay.inputs.is_empty() };
    let inputs = now.replay.inputs.get(last.replay.inputs.len()..).unwrap_or_default();
    let keyframe = |run: &SavedRun| run.keyframe.as_ref().map(|it| it.tick);
    let patience =
        if inputs.is_empty() { patience.max(1) } else { patience.min(TICKS_OF_STEERING) };
    inputs.iter().any(|(_, input)| !input.can_wait())
        || keyframe(now) != keyframe(last)
        || now.replay.ticks >= last.replay.ticks + patience
}

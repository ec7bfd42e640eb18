//! What the host lends a mode's view.

use orbstorm_engine::{Camera, Mood};
use orbstorm_runs::rules::{Outcome, Rules};
use orbstorm_runs::run::Run;

use super::controls::Controls;
use super::screenshot::Screenshot;
use super::transport::Transport;
use super::{Feedback, Governor};

pub struct Context<R: Rules> {
    pub run: Run<R>,
    pub feedback: Feedback,
    pub controls: Controls,
    pub governor: Governor,
    /// As the last frame was drawn.
    pub camera: Camera,
    pub mood: Mood,
    pub screenshot: Screenshot,
    pub frame: FrameTime,
    /// Whether no menu lies over the run.
    pub is_in_front: bool,
    /// Whether the player has a score in this mode already.
    pub has_best: bool,
    /// Only a replay has one.
    pub(super) transport: Option<Transport>,
}

/// The length of the last frame, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTime {
    /// By the clock, up to the longest that a frame may count for.
    pub real: f32,
    /// Of the run.
    pub simulated: f32,
    /// Of its effects, which go on when it has ended or is waiting.
    pub animated: f32,
    /// The same, but never more than the real time: a fast replay must not hurry words.
    pub unhurried: f32,
    /// By the clock, if the run was meant to keep up with it.
    pub paced: Option<f32>,
}

impl<R: Rules> Context<R> {
    pub fn is_replay(&self) -> bool {
        self.transport.is_some()
    }

    /// Whether the player is playing it.
    pub fn is_live(&self) -> bool {
        self.is_running() && !self.is_replay()
    }

    pub fn is_running(&self) -> bool {
        self.run.game().outcome() == Outcome::Running && !self.run.is_catching_up()
    }

    pub(super) fn is_in_real_time(&self) -> bool {
        let is_unhurried = self.transport.as_ref().is_none_or(Transport::is_real_time);
        let is_ticking = self.is_running() && !self.run.is_over() && !self.run.is_waiting();
        is_ticking && is_unhurried && self.run.game().pace() == 1.0
    }
}

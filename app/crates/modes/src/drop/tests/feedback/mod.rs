//! Each number of the feedback.

mod merges;
mod occasions;

use orbstorm_engine::Effect;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::{Difficulty, LadderName, Mode, Outcome, Setup};
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::{Pop, Sound};
use orbstorm_shell::haptics::Haptic;

use crate::drop::feedback::DropReactions;
use crate::kit::feedback::{Feedback, MOST_EFFECTS, ScoreText, captions};
use crate::kit::tank::rules::{Notice, Phase, Status};
use crate::kit::tank::testing::player::{self, AT, Reacts, assert_near};

const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };

const SUPERNOVA: Notice = Notice::Supernova { at: AT, bonus: 1500 };

pub type Player = player::Player<DropReactions>;

impl Reacts for DropReactions {
    fn on_event(&mut self, event: &RunEvent<Notice>, feedback: &mut Feedback) {
        self.on_event(event, feedback);
    }

    fn update(&mut self, seconds: f32, status: &Status, feedback: &mut Feedback) {
        self.tank.update(seconds, status, feedback);
    }
}

impl Player {
    fn of(mode: Mode) -> Self {
        Self::with(crate::drop::plan(&Setup::new(mode, 1)), DropReactions::new)
    }

    fn on(difficulty: Difficulty) -> Self {
        Self::of(Mode::Endless { difficulty })
    }

    /// On Normal, where effects are scaled by 1.
    pub(crate) fn new() -> Self {
        Self::on(Difficulty::Normal)
    }
}

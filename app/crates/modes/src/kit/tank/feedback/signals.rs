//! Sounds for changes in a run's status, of which the rules give no notice.

use orbstorm_engine::TICKS_PER_SECOND;
use orbstorm_runs::rules::{Move, Outcome};
use orbstorm_shell::audio::Sound;

use crate::kit::tank::rules::{Plan, Status};

/// A deadline's last seconds, which tick.
const COUNTDOWN: u64 = 10;

/// What is listened for in a status.
#[derive(Clone, Copy, Debug)]
pub struct Signals {
    /// The dearest move that can be paid for.
    ready: Option<Move>,

    /// Rounded up.
    seconds_left: Option<u64>,
}

impl Signals {
    pub fn of(plan: &Plan, status: &Status) -> Self {
        let is_ready = |&what: &Move| status.energy.is_some_and(|energy| energy.allows(plan, what));
        let ticks_left = status.standing.and_then(|standing| standing.ticks_left);
        let ticks_left = ticks_left.filter(|_| status.outcome == Outcome::Running);
        Self {
            ready: Move::ALL.into_iter().rfind(is_ready),

            seconds_left: ticks_left.map(|ticks| ticks.div_ceil(TICKS_PER_SECOND.into())),
        }
    }

    pub fn since(self, before: Self) -> impl Iterator<Item = Sound> {
        let ready = self.ready.filter(|&it| Some(it as u8) > before.ready.map(|it| it as u8));

        let second =
            self.seconds_left.filter(|&it| it <= COUNTDOWN && Some(it) != before.seconds_left);
        let sounds = [
            ready.map(Sound::Ready),
            second.map(|left| Sound::Countdown { seconds_left: left as u8 }),
        ];
        sounds.into_iter().flatten()
    }
}

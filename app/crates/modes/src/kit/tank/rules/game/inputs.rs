//! What the player's inputs do, and when they are refused.

use orbstorm_runs::rules::{Input, Outcome, ticks};

use super::{Game, Ruleset};
use crate::kit::tank::rules::Outbox;

impl<R: Ruleset> Game<R> {
    /// Acts on `input` in the next tick. Returns whether it changed anything: one that the rules
    /// refuse does not, and costs nothing.
    pub(super) fn handle(&mut self, input: Input, out: &mut Outbox) -> bool {
        if self.state.outcome != Outcome::Running {
            return false;
        }
        let before = self.state.clone();

        match input {
            Input::Aim { .. } | Input::Cancel | Input::Cast { .. } => {
                if let Some(seconds_aloft) = self.state.energy.input(&self.plan, input, out) {
                    self.state.danger.excuse(ticks(seconds_aloft));
                    self.state.quiet = 0;
                }
            }
            _ => R::input(self, input, out),
        }
        self.state != before
    }
}

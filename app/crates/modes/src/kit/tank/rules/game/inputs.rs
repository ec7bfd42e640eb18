//! What the player's inputs do, and when they are refused.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Move, Outcome, ticks};

use super::{Game, Ruleset};
use crate::kit::tank::rules::{MoveRules, Notice, Outbox};

impl<R: Ruleset> Game<R> {
    /// Acts on `input` in the next tick. Returns whether it changed anything: one that the rules
    /// refuse does not, and costs nothing.
    pub(super) fn handle(&mut self, input: Input, out: &mut Outbox) -> bool {
        if self.state.outcome != Outcome::Running {
            return false;
        }
        let before = self.state.clone();

        match input {
            Input::Aim { what } => self.aim(what),
            Input::Cancel => self.state.energy.aiming = None,
            Input::Cast { what, x, y, kind } => {
                self.cast(what, dvec2(x.into(), y.into()), kind, out)
            }
            _ => R::input(self, input, out),
        }
        self.state != before
    }

    fn aim(&mut self, what: Move) {
        if what.reach(&self.plan).is_some() && self.state.energy.allows(&self.plan, what) {
            self.state.energy.aiming = Some(what);
        }
    }

    fn cast(&mut self, what: Move, at: DVec2, kind: u8, out: &mut Outbox) {
        let (plan, energy) = (&self.plan, &mut self.state.energy);
        if !energy.allows(plan, what) || plan.family_of(kind) >= plan.families {
            return;
        }
        (energy.pool, energy.aiming) = (energy.pool - what.rules().price, None);
        let at = at.clamp(DVec2::ZERO, dvec2(plan.tank.width, plan.tank.height));
        let (commands, seconds_aloft) = what.cast(plan, at, kind);
        self.state.danger.excuse(ticks(seconds_aloft));
        self.state.quiet = 0;
        out.commands.extend(commands);
        out.notices.push(Notice::Cast { what, at, kind });
    }
}

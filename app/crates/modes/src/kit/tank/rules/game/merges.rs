//! What a tick's merges earn, and set off.

use orbstorm_engine::glam::DVec2;

use super::{Game, Ruleset};
use crate::kit::tank::rules::score::Award;
use crate::kit::tank::rules::{Command, Goal, Merges, Notice, Outbox, Report};

/// The engine takes 256 clears before a tick, and moves need a few of them.
const MOST_CLEARS: usize = 200;

impl<R: Ruleset> Game<R> {
    /// Scores a report's merges. Those still in flight when a run ends count too.
    pub fn count(&mut self, report: &Report, out: &mut Outbox) {
        R::score(self, report, out);
        let Some(radius) = self.plan.supernova else { return };
        let is_top = |merges: &&Merges| self.plan.tier_of(merges.kind) == self.plan.ladder.top();
        let blasts = report.merges.iter().filter(is_top).flat_map(|merges| {
            let unlisted = merges.places.is_empty().then(|| R::unlisted_place(self));
            merges.places.iter().copied().chain(unlisted)
        });
        out.commands.extend(blasts.map(|at| Command::Clear { at, radius }).take(MOST_CLEARS));
    }

    /// For `pairs` merges of `tier`, at the chain as it stands.
    pub(crate) fn pay(&mut self, tier: usize, pairs: u32, at: DVec2, out: &mut Outbox) {
        let (pay, storm) = (self.plan.ladder.pay(tier), self.multiplier());
        let Award { points, chain, multiplier } =
            self.state.score.award(pay, pairs, self.state.tick, storm);
        self.state.energy.gain(&self.plan, tier, pairs);
        self.state.quiet = 0;
        if matches!(self.plan.goal, Some(Goal::Tier { tier: asked, .. }) if asked == tier + 1) {
            self.state.made += u64::from(pairs);
        }
        let tally = &mut self.state.score.tally;
        out.notices.push(if tier < self.plan.ladder.top() {
            tally.best_tier = tally.best_tier.max(tier + 1);
            Notice::Scored { at, tier: tier + 1, points, chain, multiplier }
        } else {
            tally.blasts += u64::from(pairs);
            match self.plan.supernova {
                Some(_) => Notice::Supernova { at, bonus: points },
                None => Notice::Vanished { at, bonus: points },
            }
        });
    }
}

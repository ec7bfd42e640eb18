//! What a tick's merges earn, and set off.

use orbstorm_engine::glam::DVec2;

use super::Game;
use crate::rules::score::Award;
use crate::rules::{Command, Merges, Notice, Outbox, Report, seconds};

/// The engine takes 256 clears before a tick, and moves need a few of them.
const MOST_CLEARS: usize = 200;

impl Game {
    /// Scores a report's merges. Those still in flight when a run ends count too.
    pub fn count(&mut self, report: &Report, out: &mut Outbox) {
        let tick = self.state.tick;
        if let Some(swarm) = &self.plan.swarm {
            // Were every merge to count, a settling heap or a Flare would outscore any steering.
            let pulled = self.state.tractor.pulled_family();
            let is_pulled = |merges: &&Merges| Some(self.plan.family_of(merges.kind)) == pulled;
            let pairs = report.merges.iter().filter(is_pulled).map(|it| f64::from(it.pairs)).sum();
            self.state.score.surge(pairs, swarm.rain * seconds(1), tick, &mut out.notices);
        }
        let mut blasts = Vec::new();
        for merges in &report.merges {
            let tier = self.plan.tier_of(merges.kind);
            // A tick with too many merges to list had them in the tractor.
            let unlisted = [self.state.tractor.at];
            let places = if merges.places.is_empty() { &unlisted } else { &merges.places[..] };
            if self.plan.swarm.is_some() {
                self.pay(tier, merges.pairs, places[0], out);
            } else {
                for &at in places.iter().cycle().take(merges.pairs as usize) {
                    if self.plan.chains {
                        self.state.score.link(tick, &mut out.notices);
                    }
                    self.pay(tier, 1, at, out);
                }
            }
            if tier == self.plan.ladder.top() {
                blasts.extend_from_slice(places);
            }
        }
        if let Some(radius) = self.plan.supernova {
            let clears = blasts.into_iter().map(|at| Command::Clear { at, radius });
            out.commands.extend(clears.take(MOST_CLEARS));
        }
    }

    fn pay(&mut self, tier: usize, pairs: u32, at: DVec2, out: &mut Outbox) {
        let (pay, storm) = (self.plan.ladder.pay(tier), self.multiplier());
        let Award { points, chain, multiplier } =
            self.state.score.award(pay, pairs, self.state.tick, storm);
        self.state.energy.gain(&self.plan, tier, pairs);
        self.state.quiet = 0;
        let tally = &mut self.state.score.tally;
        out.notices.push(if tier < self.plan.ladder.top() {
            tally.best_tier = tally.best_tier.max(tier + 1);
            Notice::Scored { at, tier: tier + 1, points, chain, multiplier }
        } else {
            tally.supernovas += u64::from(pairs);
            match self.plan.supernova {
                Some(_) => Notice::Supernova { at, bonus: points },
                None => Notice::Vanished { at, bonus: points },
            }
        });
    }
}

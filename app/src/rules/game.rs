//! One run of a tank mode: the rules put together.

use orbstorm_engine::TICKS_PER_SECOND;
use orbstorm_engine::glam::DVec2;
use serde::{Deserialize, Serialize};

use super::danger::Danger;
use super::director::Director;
use super::dropper::Dropper;
use super::score::{Award, Score};
use super::storm::line_after;
use super::{
    Command, Forecast, Input, Notice, Outbox, Outcome, Phase, Plan, Report, Setup, Status, Storm,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    setup: Setup,
    plan: Plan,
    state: State,
    /// The director's coming or raging storm.
    storm: Option<Storm>,
}

/// All that changes in a game. Saves hold it as JSON, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    tick: u64,
    outcome: Outcome,
    score: Score,
    danger: Danger,
    dropper: Dropper,
    director: Director,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        Self::resume(setup, State::default())
    }

    pub fn resume(setup: Setup, state: State) -> Self {
        let plan = Plan::of(&setup);
        let storm = plan.climate.map(|climate| Storm::of(&plan, &climate, state.director.cycle));
        Self { setup, plan, state, storm }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// Acts on `input` in the next tick. Returns whether the rules allow it.
    pub fn input(&mut self, input: Input, out: &mut Outbox) -> bool {
        let Input::Drop { x } = input;
        if self.state.outcome != Outcome::Running {
            return false;
        }
        let Some((body, tier)) = self.state.dropper.drop(&self.plan, x) else { return false };
        let tally = &mut self.state.score.tally;
        (tally.drops, tally.best_tier) = (tally.drops + 1, tally.best_tier.max(tier));
        out.notices.push(Notice::Dropped { at: body.at, tier });
        out.commands.push(Command::Spawn(body));
        true
    }

    /// Prepares the next tick, given the report that is now due.
    pub fn tick(&mut self, report: &Report, out: &mut Outbox) {
        let line_before = (self.state.tick > 0).then(|| self.line());
        out.notices.extend(line_before.is_none().then_some(Notice::Began));
        self.state.tick += 1;
        self.state.dropper.tick();
        self.state.score.tick(&mut out.notices);
        self.direct(out);
        if line_before != Some(self.line()) {
            out.commands.push(Command::WatchLine(self.line()));
        }
        self.count(report, out);

        let gravity = self.raging().map_or(1.0, |storm| storm.gravity);
        self.state.danger.tick(report.above_line > 0, gravity);
        if self.state.danger.is_fatal() {
            self.state.outcome = Outcome::Lost;
            out.notices.push(Notice::Ended(Outcome::Lost));
        }
    }

    /// Scores a report's merges. Those still in flight when a run ends count too.
    pub fn count(&mut self, report: &Report, out: &mut Outbox) {
        for merges in &report.merges {
            for pair in 0..merges.pairs as usize {
                let at = merges.places.get(pair).copied().unwrap_or_default();
                self.merge(self.plan.tier_of(merges.kind), at, out);
            }
        }
    }

    pub fn status(&self) -> Status {
        let State { tick, outcome, ref score, danger, dropper, .. } = self.state;
        Status {
            outcome,
            tick,
            tally: score.tally,
            chain: score.chain.length_at(tick),
            chain_left: score.chain.time_left(tick),
            fever_left: score.fever_left(),
            multiplier: self.multiplier(),
            line: self.line(),
            danger: danger.share(),
            hand: (outcome == Outcome::Running).then(|| dropper.hand(&self.plan)),
            forecast: self.forecast(),
        }
    }

    fn merge(&mut self, tier: usize, at: DVec2, out: &mut Outbox) {
        let (pay, storm) = (self.plan.ladder.pay(tier), self.multiplier());
        let score = &mut self.state.score;
        let Award { points, chain, multiplier } = if self.plan.chains {
            score.chained(pay, self.state.tick, storm, &mut out.notices)
        } else {
            score.plain(pay)
        };
        if tier < self.plan.ladder.top() {
            score.tally.best_tier = score.tally.best_tier.max(tier + 1);
            out.notices.push(Notice::Scored { at, tier: tier + 1, points, chain, multiplier });
            return;
        }
        score.tally.supernovas += 1;
        out.commands.extend(self.plan.supernova.map(|radius| Command::Clear { at, radius }));
        out.notices.push(match self.plan.supernova {
            Some(_) => Notice::Supernova { at, bonus: points },
            None => Notice::Vanished { at, bonus: points },
        });
    }

    fn direct(&mut self, out: &mut Outbox) {
        let Some(climate) = &self.plan.climate else { return };
        for (phase, cycle) in self.state.director.advance(climate, 1) {
            out.notices.push(Notice::Weather(phase));
            match phase {
                Phase::Warning => {}
                Phase::Storm => out.commands.push(Command::Weather(self.storm.clone())),
                Phase::Calm => {
                    out.commands.push(Command::Weather(None));
                    self.storm = Some(Storm::of(&self.plan, climate, cycle));
                }
            }
        }
    }

    fn raging(&self) -> Option<&Storm> {
        self.storm.as_ref().filter(|_| self.state.director.phase == Phase::Storm)
    }

    fn multiplier(&self) -> f64 {
        self.raging().map_or(1.0, |storm| storm.multiplier)
    }

    fn line(&self) -> f64 {
        self.plan.climate.as_ref().map_or(self.plan.line, |climate| {
            line_after(&self.plan, climate, self.state.director.storms_endured(climate))
        })
    }

    fn forecast(&self) -> Option<Forecast> {
        let (climate, director) = (self.plan.climate.as_ref()?, &self.state.director);
        Some(Forecast {
            phase: director.phase,
            cycle: director.cycle,
            seconds_left: director.ticks_left(climate) as f32 / TICKS_PER_SECOND as f32,
            share_left: 1.0 - director.progress(climate) as f32,
            storm: self.storm.clone()?,
        })
    }
}

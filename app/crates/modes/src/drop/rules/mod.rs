//! A tank that is fed by hand, one body at a time.

mod dropper;
mod odyssey;
mod plans;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Mode, Outcome, Rules, Setup};
use serde::{Deserialize, Serialize};

use crate::kit::tank::rules::{
    Command, Game, Notice, Outbox, Plan, Report, Ruleset, USUAL_GRAVITY, WeatherEvent,
};
use dropper::Dropper;

pub use dropper::{CHARGES, Hand, THROW};

pub type DropGame = Game<DropRules>;

/// How the hand works in one run.
#[derive(Clone, Debug, PartialEq)]
pub struct DropRules {
    /// The tiers that are dealt first. Chance deals the rest.
    pub opening: Vec<usize>,
    pub hand_height: f64,
    /// Ticks from one drop until the next is allowed.
    pub reload: u64,
    /// Ticks to regain one of the hand's few charges, of which a drop takes one.
    pub recharge: u64,
    /// Ticks from one drop until the next falls by itself.
    pub fuse: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    dropper: Dropper,
}

pub fn plan(setup: &Setup) -> Plan {
    DropRules::of(setup).0
}

impl Ruleset for DropRules {
    type State = State;

    fn of(&Setup { mode, seed, moves, daily }: &Setup) -> (Plan, Self) {
        match mode {
            Mode::Classic { ladder } => plans::classic(seed, ladder),
            // Everyone's daily run is the same, whatever they have unlocked.
            Mode::Endless { difficulty } => {
                plans::endless(seed, difficulty, daily.is_none().then_some(moves))
            }
            Mode::Odyssey { level } => odyssey::plan(level, seed, moves),
            _ => unreachable!("{} is not played by dropping", mode.name()),
        }
    }

    fn tick(game: &mut DropGame, report: Option<&Report>, out: &mut Outbox) {
        if let Some(x) = game.state.own.dropper.tick(&game.plan, &game.ruleset) {
            game.drop(x, out);
        }
        if report.is_some_and(|report| !report.merges.is_empty()) {
            game.state.danger.reprieve();
        }
    }

    fn input(game: &mut DropGame, input: Input, out: &mut Outbox) {
        match input {
            Input::Drop { x } if game.state.energy.aiming.is_none() => game.drop(x, out),
            Input::Steer { x, .. } => game.state.own.dropper.steer(&game.ruleset, x),
            _ => {}
        }
    }

    /// Each merge is a link of the chain.
    fn score(game: &mut DropGame, report: &Report, out: &mut Outbox) {
        for merges in &report.merges {
            let places = merges.places.iter().copied().cycle();
            let places = places.chain(std::iter::repeat(Self::unlisted_place(game)));
            for at in places.take(merges.pairs as usize) {
                if game.plan.chains {
                    game.state.score.link(game.state.tick, &mut out.notices);
                }
                game.pay(game.plan.tier_of(merges.kind), 1, at, out);
            }
        }
    }

    fn unlisted_place(game: &DropGame) -> DVec2 {
        dvec2(game.plan.tank.width, game.plan.line) / 2.0
    }

    fn grace_rate(plan: &Plan, weather: Option<&WeatherEvent>) -> f64 {
        weather.map_or(1.0, |weather| weather.gravity) * plan.gravity / USUAL_GRAVITY
    }
}

impl DropGame {
    /// There is none once the run has ended, or the drops have run out.
    pub fn hand(&self) -> Option<Hand> {
        let has_drops = self.standing().is_none_or(|standing| standing.drops_left != Some(0));
        let is_there = has_drops && self.outcome() == Outcome::Running;
        is_there.then(|| self.state.own.dropper.hand(&self.plan, &self.ruleset))
    }

    fn drop(&mut self, x: i32, out: &mut Outbox) {
        let dropped =
            self.hand().and_then(|_| self.state.own.dropper.drop(&self.plan, &self.ruleset, x));
        let Some((body, tier)) = dropped else { return };
        let tally = &mut self.state.score.tally;
        (tally.turns, tally.best_tier) = (tally.turns + 1, tally.best_tier.max(tier));
        self.state.quiet = 0;
        out.notices.push(Notice::Dropped { at: body.at, tier });
        out.commands.push(Command::Spawn(body));
    }
}

//! A tank that is fed by rain, and worked with a tractor.

mod levels;
mod tractor;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Mode, Setup, seconds};
use serde::{Deserialize, Serialize};

use crate::kit::tank::rules::{Command, Game, Merges, Outbox, Plan, Report, Ruleset, WeatherEvent};
use levels::Rainfall;

pub use levels::{Design, StormConfig};
pub use tractor::Tractor;

/// The grace runs at half its rate, since a pile of this size takes time to shift.
const GRACE_RATE: f64 = 0.5;

pub type StormGame = Game<StormConfig>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    tractor: Tractor,
    rainfall: Option<Rainfall>,
}

pub fn plan(setup: &Setup) -> Plan {
    StormConfig::of(setup).0
}

impl Ruleset for StormConfig {
    type State = State;

    fn of(setup: &Setup) -> (Plan, Self) {
        let Mode::Storm { level, size } = setup.mode else {
            unreachable!("{setup:?} is not of Storm")
        };
        Design::of(level).plan(size, setup.seed)
    }

    fn first_state(plan: &Plan) -> State {
        State { tractor: Tractor::new(plan), rainfall: None }
    }

    fn tick(game: &mut StormGame, report: Option<&Report>, out: &mut Outbox) {
        let (config, State { tractor, rainfall }) = (&game.ruleset, &mut game.state.own);
        let before = *tractor;
        tractor.tick(config);
        if *tractor != before {
            out.commands.push(Command::Tractor(tractor.force(config)));
        }
        let due = config.rainfall(game.state.tick, report.map_or(config.bodies, |it| it.bodies));
        if rainfall.replace(due) != Some(due) {
            out.commands.push(Command::Rain(config.showers(&game.plan, due)));
        }
    }

    fn input(game: &mut StormGame, input: Input, out: &mut Outbox) {
        let (config, tractor) = (&game.ruleset, &mut game.state.own.tractor);
        let before = tractor.force(config);
        match input {
            Input::Steer { x, y } => tractor.steer(&game.plan, config, dvec2(x.into(), y.into())),
            Input::Release => tractor.target = None,
            Input::Tune { family } if family < game.plan.families => tractor.family = family,
            _ => {}
        }
        if tractor.force(config) != before {
            out.commands.push(Command::Tractor(tractor.force(config)));
        }
    }

    /// Were every merge a link, a settling heap or a Flare would outscore any steering.
    fn score(game: &mut StormGame, report: &Report, out: &mut Outbox) {
        let pulled = game.tractor().pulled_family();
        let is_pulled = |merges: &&Merges| Some(game.plan.family_of(merges.kind)) == pulled;
        let pairs = report.merges.iter().filter(is_pulled).map(|it| f64::from(it.pairs)).sum();
        let least = game.ruleset.rain * seconds(1);
        game.state.score.surge(pairs, least, game.state.tick, &mut out.notices);
        for merges in &report.merges {
            let at = merges.places.first().copied().unwrap_or(Self::unlisted_place(game));
            game.pay(game.plan.tier_of(merges.kind), merges.pairs, at, out);
        }
    }

    fn unlisted_place(game: &StormGame) -> DVec2 {
        game.tractor().at
    }

    fn grace_rate(_: &Plan, _: Option<&WeatherEvent>) -> f64 {
        GRACE_RATE
    }
}

impl StormGame {
    pub fn tractor(&self) -> Tractor {
        self.state.own.tractor
    }
}

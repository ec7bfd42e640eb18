//! One run of a tank mode: the rules put together, tick by tick.

mod inputs;
mod merges;

use std::fmt::Debug;

use orbstorm_engine::Scene;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::{Input, Outcome, Rules, Setup, Tally, seconds, ticks};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::danger::Danger;
use super::director::Director;
use super::score::Score;
use super::weather::line_after;
use super::{
    Command, Energy, Forecast, Notice, Outbox, Par, Phase, Plan, Report, Standing, Status,
    TankRules, WeatherEvent,
};
use crate::kit::tank::TankAdapter;

/// After the last drop, its merges have this long to come.
const LAST_CHANCE: u64 = ticks(3.0);

/// What one game adds to a tank's rules: the player's tool, and how merges score.
pub trait Ruleset: Clone + Debug + PartialEq + 'static {
    /// What it keeps in a save, beside the tank's own keys.
    type State: Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned;

    fn of(setup: &Setup) -> (Plan, Self);

    fn first_state(_plan: &Plan) -> Self::State {
        Self::State::default()
    }

    /// It comes after the tick's weather, and before its merges are counted.
    fn tick(game: &mut Game<Self>, report: Option<&Report>, out: &mut Outbox);

    /// Acts on an input that is not about a move.
    fn input(game: &mut Game<Self>, input: Input, out: &mut Outbox);

    /// Extends the chain for a report's merges, and [pays](Game::pay) for them.
    fn score(game: &mut Game<Self>, report: &Report, out: &mut Outbox);

    /// Where merges are taken to be, in a tick that had too many to list.
    fn unlisted_place(game: &Game<Self>) -> DVec2;

    /// The share of its full rate at which the grace time runs.
    fn grace_rate(plan: &Plan, weather: Option<&WeatherEvent>) -> f64;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game<R: Ruleset> {
    setup: Setup,
    pub(crate) plan: Plan,
    pub(crate) ruleset: R,
    pub(crate) state: State<R::State>,
    /// The director's coming or raging storm.
    storm: Option<WeatherEvent>,
}

/// All that changes in a game. Saves hold it as JSON, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State<Own: Default> {
    pub(crate) tick: u64,
    outcome: Outcome,
    pub(crate) score: Score,
    pub(crate) danger: Danger,
    director: Director,
    pub(crate) energy: Energy,
    /// Ticks since the last turn or merge.
    pub(crate) quiet: u64,
    /// The drops that the run was allowed as it began, so that a save keeps its own.
    drops: Option<u64>,
    /// Bodies of the tier that the goal asks for.
    made: u64,
    /// The drops that it took to meet the goal, once it is met.
    met_in: Option<u64>,
    #[serde(flatten)]
    pub(crate) own: Own,
}

impl<R: Ruleset> Rules for Game<R> {
    type State = State<R::State>;
    type Report = Report;
    type Command = Command;
    type Notice = Notice;
    type Adapter = TankAdapter;

    fn new(setup: Setup) -> Self {
        let mut game = Self::resume(setup, State::default());
        (game.state.own, game.state.drops) = (R::first_state(&game.plan), game.plan.drops);
        game
    }

    fn resume(setup: Setup, state: Self::State) -> Self {
        let (plan, ruleset) = R::of(&setup);
        let storm =
            plan.climate.map(|climate| WeatherEvent::of(&plan, &climate, state.director.cycle));
        Self { setup, plan, ruleset, state, storm }
    }

    fn save(&self) -> Self::State {
        self.state.clone()
    }

    fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    fn pace(&self) -> f64 {
        self.state.energy.pace()
    }

    fn tick(&mut self, report: Option<&Report>, out: &mut Outbox) {
        let line_before = (self.state.tick > 0).then(|| self.line());
        out.notices.extend(line_before.is_none().then_some(Notice::Began));
        self.state.tick += 1;
        self.state.quiet += 1;
        self.state.score.tick(&mut out.notices);
        self.direct(out);
        if line_before != Some(self.line()) {
            out.commands.push(Command::WatchLine(self.line()));
        }
        R::tick(self, report, out);
        if let Some(report) = report {
            self.count(report, out);
            self.watch_line(report);
        }
        self.judge(out);
    }

    fn input(&mut self, input: Input, out: &mut Outbox) -> bool {
        self.handle(input, out)
    }

    fn wind_up(&mut self, report: &Report, out: &mut Outbox) {
        self.count(report, out);
    }

    fn scene(&self) -> Scene {
        self.plan.scene()
    }

    fn tally(&self) -> Tally {
        self.state.score.tally
    }

    /// A tank's checkpoint is the hash of its world, where all that the rules do ends up.
    fn digest(&self) -> u64 {
        0
    }
}

impl<R: Ruleset> TankRules for Game<R> {
    fn plan(&self) -> &Plan {
        self.plan()
    }

    fn status(&self) -> Status {
        self.status()
    }
}

impl<R: Ruleset> Game<R> {
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    fn drops_used(&self) -> u64 {
        self.state.met_in.unwrap_or(self.state.score.tally.turns)
    }

    pub fn status(&self) -> Status {
        let State { tick, outcome, ref score, danger, energy, .. } = self.state;
        Status {
            outcome,
            multiplier: self.multiplier(),
            line: self.line(),
            danger: danger.share(),
            grace_seconds: seconds(self.grace_left()) as f32,
            forecast: self.forecast(),
            drops_used: self.drops_used(),
            standing: self.standing(),
            energy: self.plan.moves.map(|_| energy),
            ..Status::of(score, tick)
        }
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
                    self.storm = Some(WeatherEvent::of(&self.plan, climate, cycle));
                }
            }
        }
    }

    fn watch_line(&mut self, report: &Report) {
        let rate = R::grace_rate(&self.plan, self.raging());
        self.state.danger.tick(report.above_line > 0, rate);
    }

    /// It allows for the end of a storm, so that the countdown never leaps ahead.
    fn grace_left(&self) -> u64 {
        let lasts = self.plan.climate.map_or(0, |it| self.state.director.ticks_left(&it));
        self.state.danger.ticks_left(
            R::grace_rate(&self.plan, self.raging()),
            lasts,
            R::grace_rate(&self.plan, None),
        )
    }

    /// A win waits for the end of its chain, which may yet earn a star.
    fn judge(&mut self, out: &mut Outbox) {
        let (standing, drops) = (self.standing(), self.drops_used());
        let State { tick, quiet, danger, ref mut score, ref mut met_in, .. } = self.state;
        *met_in = standing.filter(|it| it.have >= it.need).map(|_| drops);
        let is_spent = standing.is_some_and(|it| it.drops_left == Some(0)) && quiet >= LAST_CHANCE;
        self.state.outcome = match met_in {
            Some(_) if score.chain.length_at(tick) == 0 => {
                score.tally.stars = Par::stars(self.plan.pars, drops, score.tally.best_chain);
                Outcome::Won
            }
            None if is_spent || danger.is_fatal() => Outcome::Lost,
            _ => return,
        };
        self.state.energy.aiming = None;
        out.notices.push(Notice::Ended(self.state.outcome));
    }

    pub(crate) fn standing(&self) -> Option<Standing> {
        let State { ref score, made, tick, drops, .. } = self.state;
        Some(self.plan.goal?.standing(&score.tally, made, tick, drops))
    }

    fn raging(&self) -> Option<&WeatherEvent> {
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
        Some(Forecast::of(self.storm.clone()?, &self.state.director, self.plan.climate.as_ref()?))
    }
}

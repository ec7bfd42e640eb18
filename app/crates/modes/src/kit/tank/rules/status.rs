//! What the player is shown of the rules.

use orbstorm_runs::rules::{Outcome, Rules, Tally, seconds};

use super::{Climate, Director, Energy, Phase, Plan, Score, Standing, WeatherEvent};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub outcome: Outcome,
    pub tick: u64,
    pub tally: Tally,
    /// It is 0 while there is none.
    pub chain: u32,
    /// The share of the time for its next link that is left.
    pub chain_left: f32,
    /// The share of Fever that is left, while it runs.
    pub fever_left: Option<f32>,
    /// The storm's, and 1 outside a storm.
    pub multiplier: f64,
    /// The height of the danger line.
    pub line: f64,
    /// From 0 to 1, through the grace time.
    pub danger: f32,
    /// What is left of it, in seconds of play.
    pub grace_seconds: f32,

    pub forecast: Option<Forecast>,
    /// Those that it took to meet the goal, or that have been used so far.
    pub drops_used: u64,
    pub standing: Option<Standing>,
    pub energy: Option<Energy>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub phase: Phase,
    pub cycle: u32,
    /// Of the phase.
    pub seconds_left: f32,
    pub share_left: f32,
    /// The one that is coming, or raging.
    pub storm: WeatherEvent,
}

impl Status {
    /// What the score shows at `tick`, with all else at its default.
    pub fn of(score: &Score, tick: u64) -> Self {
        let (chain, chain_left) = (score.chain.length_at(tick), score.chain.time_left(tick));
        let (tally, fever_left) = (score.tally, score.fever_left());
        Self { tick, tally, chain, chain_left, fever_left, ..Self::default() }
    }
}

impl Forecast {
    pub fn of(storm: WeatherEvent, director: &Director, climate: &Climate) -> Self {
        let seconds_left = seconds(director.ticks_left(climate)) as f32;
        let share_left = 1.0 - director.progress(climate) as f32;
        Self { phase: director.phase, cycle: director.cycle, seconds_left, share_left, storm }
    }
}

/// Rules that a [`TankView`](crate::kit::tank::view::TankView) can show.
pub trait TankRules: Rules {
    fn plan(&self) -> &Plan;
    fn status(&self) -> Status;
}

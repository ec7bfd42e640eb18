//! What the player is shown of the rules.

use orbstorm_runs::rules::{Outcome, Rules, Tally};

use super::{Energy, Phase, Plan, Standing, WeatherEvent};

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

/// Rules that a [`TankView`](crate::kit::tank::view::TankView) can show.
pub trait TankRules: Rules {
    fn plan(&self) -> &Plan;
    fn status(&self) -> Status;
}

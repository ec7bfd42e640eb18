//! Weather that moves the pile. The director says when, and the seed and the cycle say where.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Force, Kick, Selection};
use orbstorm_runs::rules::{Purpose, SeededRng, seconds};
use serde::Deserialize;

use super::blast::shock;
use super::messages::{Command, Notice, Outbox};
use super::scale::GRAVITY;
use super::{StormGame, tank};
use crate::kit::tank::rules::{Climate, Forecast, Hazard, Phase, WeatherEvent};

/// In seconds.
const WARNING: f64 = 3.0;
const STORM: f64 = 5.0;
const MULTIPLIER: f64 = 1.5;
/// In gravities.
const GALE: f64 = 1.1;
const TILT: f64 = 0.65;
const UPDRAUGHT: f64 = 1.9;
pub const TWISTER_RADIUS: f64 = 13.0;
const METEORS: u64 = 3;
pub const METEOR_RADIUS: f64 = 5.0;
/// The share of its turn for which a meteor falls.
const METEOR_FALL: f64 = 0.45;
const CRATER_REACH: f64 = 24.0;
const CRATER_SPEED: f64 = 75.0;
/// Seconds between a quake's jolts, and their velocity.
const JOLT_EVERY: f64 = 0.45;
const JOLT: DVec2 = dvec2(17.0, 15.0);

/// A `way` is −1 for the left, or 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Weather {
    /// It blows above a height, so it drives dunes and carries what is thrown up.
    Gale {
        way: f64,
        above: f64,
    },
    /// It lifts the column at `x`, from one height to the other.
    Twister {
        x: f64,
        heights: [f64; 2],
    },
    /// They strike between two x, and burst at a height.
    Meteors {
        across: [f64; 2],
        height: f64,
    },
    Quake,
    /// Each storm tips gravity the other way.
    Tilt {
        way: f64,
    },
}

impl Weather {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gale { .. } => "Gale",
            Self::Twister { .. } => "Twister",
            Self::Meteors { .. } => "Meteors",
            Self::Quake => "Quake",
            Self::Tilt { .. } => "Tilt",
        }
    }
}

impl StormGame {
    fn climate(&self) -> Option<Climate> {
        let [calm, warning, storm] =
            [self.design.calm, WARNING, STORM].map(|it| self.scale.ticks(it));
        let climate =
            Climate { calm, warning, storm, strength: 1.0, multiplier: MULTIPLIER, sinks: 0.0 };
        self.design.weather.map(|_| climate)
    }

    pub fn is_stormy(&self) -> bool {
        self.state.director.phase == Phase::Storm
    }

    pub(super) fn multiplier(&self) -> f64 {
        if self.is_stormy() { MULTIPLIER } else { 1.0 }
    }

    /// Which way the coming or raging storm pushes: −1, 0 or 1.
    pub fn way(&self) -> f64 {
        match self.design.weather {
            Some(Weather::Tilt { way }) if self.state.director.cycle % 2 == 1 => -way,
            Some(Weather::Gale { way, .. } | Weather::Tilt { way }) => way,
            _ => 0.0,
        }
    }

    /// Where its meteors burst, in their order.
    pub fn strikes(&self) -> Vec<DVec2> {
        let Some(Weather::Meteors { across: [left, right], height }) = self.design.weather else {
            return Vec::new();
        };
        let cycle = self.state.director.cycle.into();
        let mut rng = SeededRng::new(self.setup.seed, Purpose::Storm, cycle);
        (0..METEORS).map(|_| dvec2(rng.between(left, right), height)).collect()
    }

    /// For the sky and the sound, which know a storm by its likeness to a tank's.
    pub(super) fn forecast(&self) -> Option<Forecast> {
        let hazard = match self.design.weather? {
            Weather::Gale { .. } | Weather::Twister { .. } => Hazard::Wind,
            Weather::Tilt { .. } => Hazard::LowGravity,
            Weather::Meteors { .. } | Weather::Quake => Hazard::Well,
        };
        let forces = vec![Force::Wind { acceleration: DVec2::X * self.way() }];
        let calm = WeatherEvent::calm(self.plan.line);
        let storm = WeatherEvent { hazards: vec![hazard], forces, multiplier: MULTIPLIER, ..calm };
        Some(Forecast::of(storm, &self.state.director, &self.climate()?))
    }

    pub(super) fn direct(&mut self, out: &mut Outbox) {
        let Some((climate, weather)) = self.climate().zip(self.design.weather) else { return };
        for (phase, _) in self.state.director.advance(&climate, 1) {
            out.notices.push(Notice::Tank(tank::Notice::Weather(phase)));
        }
        if self.is_stormy() {
            let age = climate.storm - self.state.director.ticks_left(&climate);
            self.rage(weather, age, climate.storm, out);
        }
    }

    /// `age` is how many of its `length` ticks have passed.
    fn rage(&self, weather: Weather, age: u64, length: u64, out: &mut Outbox) {
        let (scale, size) = (self.scale, self.design.tank);
        let mut blow = |whom: Selection, gravities: DVec2| {
            let force = Force::Wind { acceleration: gravities * GRAVITY };
            let seconds = seconds(length);
            out.commands.push(Command::Tank(tank::Command::Force { whom, force, seconds }));
        };
        let within =
            |at, radius: f64| Selection::all().within(scale.to_world(at), radius * scale.length);
        match weather {
            // The underside of a vast disc is nearly level.
            Weather::Gale { above, .. } if age == 0 => {
                let radius = 4.0 * size.x;
                blow(
                    within(dvec2(size.x / 2.0, above + radius), radius),
                    DVec2::X * self.way() * GALE,
                );
            }
            Weather::Tilt { .. } if age == 0 => {
                blow(Selection::all(), DVec2::X * self.way() * TILT)
            }
            Weather::Twister { x, heights: [foot, top] } if age == 0 => {
                let pitch = 1.7 * TWISTER_RADIUS;
                for turn in 0..((top - foot) / pitch).ceil() as u32 {
                    let at = dvec2(x, foot + TWISTER_RADIUS + pitch * f64::from(turn));
                    let sway = [-0.2, 0.2][turn as usize % 2];
                    blow(within(at, TWISTER_RADIUS), dvec2(sway, UPDRAUGHT));
                }
            }
            Weather::Quake if age.is_multiple_of(scale.ticks(JOLT_EVERY)) => {
                let side = [-1.0, 1.0][(age / scale.ticks(JOLT_EVERY) % 2) as usize];
                let velocity = dvec2(side * scale.speed(JOLT.x), scale.speed(JOLT.y));
                let (whom, kick) = (Selection::all(), Kick::Along { velocity });
                out.commands.push(Command::Tank(tank::Command::Kick { whom, kick }));
                out.notices.push(Notice::Jolt);
            }
            Weather::Meteors { .. } => self.hurl(age, length / METEORS, out),
            _ => {}
        }
    }

    /// A meteor is an obstacle, so that it strikes alike at every size.
    fn hurl(&self, age: u64, turn: u64, out: &mut Outbox) {
        let Some(&strike) = self.strikes().get((age / turn) as usize) else { return };
        let (scale, fall, age) = (self.scale, (turn as f64 * METEOR_FALL) as u64, age % turn);
        if age < fall {
            let start = dvec2(strike.x, self.design.tank.y - 3.0 * METEOR_RADIUS);
            let at = scale.to_world(start.lerp(strike, age as f64 / fall as f64));
            out.commands.push(Command::Meteor(Some((at, METEOR_RADIUS * scale.length))));
        } else if age == fall {
            let (at, reach) = (scale.to_world(strike), CRATER_REACH * scale.length);
            out.commands.push(Command::Meteor(None));
            out.commands.extend(shock(at, reach, scale.speed(CRATER_SPEED)));
            out.notices.push(Notice::Impact { at, reach });
        }
    }
}

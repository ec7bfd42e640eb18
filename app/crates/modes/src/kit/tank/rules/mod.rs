//! The rules that every tank has. A game's [`Ruleset`] adds its own.

mod chain;
mod danger;
mod director;
mod energy;
mod game;
mod goal;
mod hazard;
mod ladder;
mod messages;
mod moves;
mod plan;
mod score;
mod status;
mod weather;

pub use chain::Chain;
pub use danger::Danger;
pub use director::{Climate, Director, Phase};
pub use energy::Energy;
pub use game::{Game, Ruleset};
pub use goal::{Goal, Par, Standing};
pub use hazard::{Hazard, Site};
pub use ladder::{Ladder, Tier};
pub use messages::{Command, Merges, Notice, Outbox, Report};
pub use moves::{AIMING_PACE, MOST_ENERGY, MoveRules};
pub use plan::{FAMILY_COLORS, Plan, TANK_WIDTH, USUAL_GRAVITY};
pub use score::{FEVER_CHAIN, FEVER_MULTIPLIER, Score};
pub use status::{Forecast, Status, TankRules};
pub use weather::{Weather, WeatherEvent};

//! What each storm brings. It follows from the seed and the cycle alone.

use orbstorm_engine::{Force, Obstacle};
use orbstorm_runs::rules::{Purpose, SeededRng};

use super::hazard::Site;
use super::{Climate, Hazard, Plan};

/// The first storm only blows or lightens.
const FIRST_POOL: usize = 2;
/// After it the pool has wells too, and gains an obstacle this often.
const SECOND_POOL: usize = 3;
const CYCLES_TO_WIDEN: u32 = 2;
/// From this cycle on, a storm has two hazards.
const DOUBLE_FROM: u32 = 6;
/// What a second hazard adds to the multiplier.
const DOUBLE_REWARD: f64 = 0.5;
/// In units. The largest body that is dealt is above this as soon as it lands.
const LOWEST_LINE: f64 = 80.0;

#[derive(Clone, Debug, PartialEq)]
pub struct WeatherEvent {
    /// One or two.
    pub hazards: Vec<Hazard>,
    /// As a share of the usual.
    pub gravity: f64,
    pub forces: Vec<Force>,
    pub obstacles: Vec<Obstacle>,
    /// On the score.
    pub multiplier: f64,
    /// Where the danger line has sunk to by its end.
    pub line: f64,
}

/// A storm's main effect, which chooses its sound and its sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weather {
    Wind,
    LowGravity,
    Well,
}

impl WeatherEvent {
    pub fn of(plan: &Plan, climate: &Climate, cycle: u32) -> Self {
        let mut rng = SeededRng::new(plan.seed, Purpose::Storm, cycle.into());
        let hazards = draw(&mut rng, cycle);
        let mut storm = Self::calm(line_after(plan, climate, f64::from(cycle) + 1.0));
        storm.multiplier = climate.multiplier + DOUBLE_REWARD * (hazards.len() - 1) as f64;
        let site = Site::of(plan, storm.line, climate.strength);
        for hazard in hazards {
            hazard.add_to(&mut storm, &site, &mut rng);
        }
        storm
    }

    /// What hazards are added to.
    pub fn calm(line: f64) -> Self {
        Self {
            hazards: vec![],
            gravity: 1.0,
            forces: vec![],
            obstacles: vec![],
            multiplier: 1.0,
            line,
        }
    }

    /// Machines alone hum as a well does.
    pub fn weather(&self) -> Weather {
        match self.hazards[0] {
            Hazard::Wind => Weather::Wind,
            Hazard::LowGravity => Weather::LowGravity,
            _ => Weather::Well,
        }
    }
}

/// The danger line after so many storms, in whole units.
pub(super) fn line_after(plan: &Plan, climate: &Climate, storms: f64) -> f64 {
    libm::round(plan.line - climate.sinks * storms).max(LOWEST_LINE)
}

fn pool(cycle: u32) -> &'static [Hazard] {
    let Some(later) = cycle.checked_sub(1) else { return &Hazard::ALL[..FIRST_POOL] };
    &Hazard::ALL[..(SECOND_POOL + (later / CYCLES_TO_WIDEN) as usize).min(Hazard::ALL.len())]
}

/// In the order of the pool. Of two, one is always weather, so that machines never tangle.
fn draw(rng: &mut SeededRng, cycle: u32) -> Vec<Hazard> {
    let pool = pool(cycle);
    // The newest comes up half the time, or most runs would end before meeting it.
    let is_newest = cycle > 0 && pool.len() < Hazard::ALL.len() && rng.below(2) == 0;
    let first = if is_newest { pool.len() - 1 } else { rng.below(pool.len()) };
    if cycle < DOUBLE_FROM {
        return vec![pool[first]];
    }
    let weathers: Vec<_> = (0..SECOND_POOL).filter(|&other| other != first).collect();
    let second = weathers[rng.below(weathers.len())];
    vec![pool[first.min(second)], pool[first.max(second)]]
}

//! The Odyssey's levels, each a function of its number alone.

use orbstorm_runs::rules::{Move, Purpose, SeededRng, ticks};

use super::DropRules;
use super::plans::chained;
use crate::kit::tank::rules::{Climate, Goal, Hazard, MoveRules, Plan, Site, WeatherEvent};

/// Those on the map. Targets stop rising here, and the levels go on for ever.
const CHARTED_LEVELS: u64 = 200;
/// The first obstacle, the levels between one new sort and the next, and the first pair.
const OBSTACLES_FROM: u64 = 6;
const LEVELS_TO_WIDEN: u64 = 8;
const PAIRS_FROM: u64 = 120;
/// Wind comes first, and then, each this many levels on, low gravity and wells.
const FORCES_FROM: u64 = 14;
/// The danger line at the first level and at the last, in units.
const LINES: (f64, f64) = (620.0, 520.0);
/// In seconds. Where the goal is to survive, waiting must not be the way to do it.
const FUSE: f64 = 2.0;

/// `seed` deals the bodies, and changes nothing else.
pub(super) fn plan(level: u64, seed: u64, moves: u8) -> (Plan, DropRules) {
    let level = level.max(1);
    // It climbs quickly at first, when the player is learning quickly too.
    let hardness = ((level.min(CHARTED_LEVELS) - 1) as f64 / (CHARTED_LEVELS - 1) as f64).sqrt();
    let rising = |first: f64, last: f64| first + (last - first) * hardness;
    let (mut plan, mut rules) = chained(seed, libm::round(rising(LINES.0, LINES.1)));
    plan.moves = Some(moves.max(Move::unlocked_by(level)));

    let round = |value: f64, step: f64| (libm::round(value / step) * step) as u64;
    let within = |seconds: f64| [1.4, 0.9].map(|share| ticks(round(share * seconds, 5.0) as f64));
    let goal;
    (goal, plan.pars) = match (level - 1) % 5 {
        0 => {
            let points = round(rising(600.0, 30_000.0), 100.0);
            (Goal::Score { points }, within(rising(25.0, 130.0)))
        }
        1 => {
            let tier = rising(4.3, 7.5) as usize;
            (Goal::Tier { tier }, within([18.0, 30.0, 55.0, 100.0][tier - 4]))
        }
        2 => (Goal::Chain { length: rising(3.0, 7.3) as u32 }, within(rising(25.0, 110.0))),
        3 => {
            let seconds = round(rising(35.0, 180.0), 5.0) as f64;
            (rules.fuse, plan.climate) = (Some(ticks(FUSE)), Some(climate(rising(0.85, 1.25))));
            let pars = [1.0, 1.7].map(|share| round(share * seconds * rising(70.0, 230.0), 500.0));
            (Goal::Survive { ticks: ticks(seconds) }, pars)
        }
        _ => {
            let drops = round(rising(20.0, 80.0), 5.0);
            // Points grow about as the square of the drops, since larger bodies pay more.
            let points = round((drops * drops) as f64 * rising(1.1, 2.0), 100.0);
            (Goal::Drops { drops, points }, [drops * 9 / 10, drops * 3 / 4])
        }
    };
    plan.goal = Some(goal);
    if plan.climate.is_none() {
        furnish(&mut plan, level, rising(0.6, 1.1));
    }
    (plan, rules)
}

fn climate(strength: f64) -> Climate {
    let [calm, warning, storm] = [8.0, 4.0, 10.0].map(ticks);
    Climate { calm, warning, storm, strength, multiplier: 1.5, sinks: 12.0 }
}

/// Adds the hazards that stand for the whole level.
fn furnish(plan: &mut Plan, level: u64, strength: f64) {
    let mut rng = SeededRng::new(level, Purpose::Level, 0);
    let (forces, obstacles) = Hazard::ALL.split_at(3);
    let mut draw = |pool: &[Hazard], from: u64, every: u64| {
        let age = level.checked_sub(from)?;
        let known = (age / every + 1).min(pool.len() as u64) as usize;
        // Each is met for certain in the levels just after it joins.
        let is_new = age / every < pool.len() as u64 && age % every < 2;
        Some((pool[if is_new { known - 1 } else { rng.below(known) }], is_new))
    };
    let obstacle = draw(obstacles, OBSTACLES_FROM, LEVELS_TO_WIDEN);
    let force = draw(forces, FORCES_FROM, FORCES_FROM);
    let force =
        force.filter(|&(_, is_new)| is_new || level >= PAIRS_FROM || level.is_multiple_of(3));

    let mut scenery = WeatherEvent::calm(plan.line);
    let site = Site::of(plan, plan.line, strength);
    for (hazard, _) in obstacle.into_iter().chain(force) {
        hazard.add_to(&mut scenery, &site, &mut rng);
    }
    plan.stage.gravity *= scenery.gravity;
    plan.gravity *= scenery.gravity;
    (plan.stage.obstacles, plan.stage.forces) = (scenery.obstacles, scenery.forces);
}

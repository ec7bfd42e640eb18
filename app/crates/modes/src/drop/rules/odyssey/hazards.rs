//! What stands between the hand and the cups: an obstacle to time or to thread, and a force to
//! allow for.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Force, Obstacle, ObstacleType as Type};
use orbstorm_runs::rules::SeededRng;

use super::board::Board;
use crate::kit::tank::rules::{Hazard, Plan, Site, WeatherEvent};

/// The first obstacle, the levels between one new sort and the next, and the first pair.
const OBSTACLES_FROM: u64 = 6;
const LEVELS_TO_WIDEN: u64 = 8;
const PAIRS_FROM: u64 = 120;
/// Wind comes first, and then, each this many levels on, low gravity and wells.
const FORCES_FROM: u64 = 14;
/// In units under the line: obstacles hang where the largest drop can lie on one, over the cups.
const OBSTACLES_DEPTH: f64 = 102.0;
pub const CUPS_DEPTH: f64 = 190.0;
/// Half the thickness of a bar, and how far one that stands still overhangs a cup.
const BAR: f64 = 7.0;
const EAVES: f64 = 16.0;
/// A well bends a fall and lifts nothing: its pull at the edge of its core is under gravity's.
const WELL_PULL: f64 = 1100.0;
const WELL_CORE: f64 = 80.0;

pub fn furnish(plan: &mut Plan, board: &Board, level: u64, strength: f64, rng: &mut SeededRng) {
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
    for (hazard, _) in obstacle.into_iter().chain(force) {
        add(plan, board, hazard, strength, rng);
    }
}

fn add(plan: &mut Plan, board: &Board, hazard: Hazard, strength: f64, rng: &mut SeededRng) {
    let (width, y, side) = (plan.tank.width, plan.line - OBSTACLES_DEPTH, rng.sign());
    let post = dvec2(board.dividers[rng.below(board.dividers.len())], y);
    // From the wall on one side, inward.
    let inward = |x: f64| dvec2(width / 2.0 + side * (width / 2.0 - x), y);
    let mut place = |r#type, from: DVec2, to: DVec2, radius| {
        plan.stage.obstacles.push(Obstacle::new(r#type, from, to, radius));
    };
    match hazard {
        Hazard::Rock => place(Type::Rock, post, post, EAVES + BAR),
        Hazard::Bumper => place(Type::Bumper { boost: 250.0 * strength }, post, post, EAVES),
        Hazard::Wall => {
            let half = dvec2(EAVES, 2.0 * side * EAVES);
            place(Type::Wall, post - half, post + half, BAR);
        }
        Hazard::Belt => {
            let half = DVec2::X * side * EAVES;
            place(Type::Belt { speed: 160.0 * strength }, post - half, post + half, BAR);
        }
        Hazard::Platform => {
            let (travel, period) = (inward(width - 130.0) - inward(0.0), 7.0 / strength);
            place(Type::Platform { travel, period }, inward(0.0), inward(130.0), BAR);
        }
        Hazard::Pole => {
            let (travel, period) = (inward(220.0) - inward(0.0), 4.5 / strength);
            place(Type::Pole { travel, period }, inward(-240.0), inward(-20.0), 1.5 * BAR);
        }
        Hazard::Blade => {
            let hub = post + DVec2::Y * 20.0;
            place(Type::Blade { spin: side * 1.6 * strength }, hub, hub - DVec2::Y * 70.0, BAR);
        }
        Hazard::Gate => {
            let [left, right] = board.mouths[rng.below(board.mouths.len())];
            for x in [left - BAR, right + BAR] {
                let middle = dvec2(left.midpoint(right), y);
                place(Type::Gate { period: 4.5 / strength }, dvec2(x, y), middle, BAR);
            }
        }
        Hazard::Well => {
            let (at, strength) =
                (post + DVec2::Y * 60.0, WELL_PULL * strength * WELL_CORE * WELL_CORE);
            plan.stage.forces.push(Force::Well { at, strength, min_distance: WELL_CORE });
        }
        Hazard::Wind | Hazard::LowGravity => {
            let mut weather = WeatherEvent::calm(plan.line);
            hazard.add_to(&mut weather, &Site::of(plan, plan.line, 0.7 * strength), rng);
            plan.stage.gravity *= weather.gravity;
            plan.gravity *= weather.gravity;
            plan.stage.forces.extend(weather.forces);
        }
    }
}

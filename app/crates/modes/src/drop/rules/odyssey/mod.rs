//! The Odyssey's levels, each a function of its number alone. A level is built round its solution:
//! towers that fall to a few well-placed drops. Its targets are shares of what that solution earns.

mod board;
mod deal;
mod hazards;
mod tower;

use orbstorm_runs::rules::{Move, Purpose, SeededRng, ticks};

use super::DropRules;
use super::plans::chained;
use crate::kit::tank::rules::{Climate, Goal, MoveRules, Par, Plan};
use board::Height;
use tower::Tower;

/// Those on the map. Levels stop getting harder here, and go on for ever.
const CHARTED_LEVELS: u64 = 200;
/// The danger line at the first level and at the last, in units.
const LINES: (f64, f64) = (620.0, 520.0);
/// In seconds. Where the goal is to survive, waiting must not be the way to do it.
const FUSE: f64 = 2.5;
/// A level has few merges, so each gives this many times the usual energy.
const ENERGY: f64 = 4.0;
/// The first level with a third cup, and the first that deals a body that no tower needs.
const THIRD_CUP_FROM: u64 = 4;
const STRAYS_FROM: u64 = 11;

const GIANT: usize = 4;
const STAR: usize = 5;

/// They take turns.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    Score,
    Tier,
    Chain,
    Survive,
    /// Every cup, with hardly a drop to spare.
    FewDrops,
}

/// `seed` orders the bodies that are dealt, and changes nothing else.
pub(super) fn plan(level: u64, seed: u64, moves: u8) -> (Plan, DropRules) {
    let level = level.max(1);
    // It climbs quickly at first, when the player is learning quickly too.
    let hardness = ((level.min(CHARTED_LEVELS) - 1) as f64 / (CHARTED_LEVELS - 1) as f64).sqrt();
    let rising = |first: f64, last: f64| first + (last - first) * hardness;
    let (mut plan, mut rules) = chained(seed, libm::round(rising(LINES.0, LINES.1)));
    (plan.moves, plan.thrift) = (Some(moves.max(Move::unlocked_by(level))), 1.0 / ENERGY);

    let tasks = [Task::Score, Task::Tier, Task::Chain, Task::Survive, Task::FewDrops];
    let task = tasks[((level - 1) % 5) as usize];
    let rng = &mut SeededRng::new(level, Purpose::Level, 0);
    let towers = towers(level, task, rising(0.0, 2.5), rng);
    let height = match task {
        Task::Survive => Height::At(plan.line - rising(95.0, 75.0)),
        _ => Height::Under(plan.line - hazards::CUPS_DEPTH),
    };
    let board = board::lay(&mut plan, &towers, height, rng);
    let has_strays = board.has_lane && level >= STRAYS_FROM;
    let strays = if has_strays { rising(0.8, 3.0) as usize } else { 0 };
    // A key that was missed comes round once more.
    rules.opening = deal::deal(&towers, strays, seed).repeat(2);

    let keys: Vec<_> = towers.iter().flat_map(Tower::keys).collect();
    let mut cascades: Vec<_> = keys.iter().map(|key| key.merges as u32).collect();
    cascades.sort_by(|one, other| other.cmp(one));
    let needed = (keys.len() + strays) as u64;
    let spare = if task == Task::FewDrops { 1 } else { spare_drops(level) };
    plan.drops = Some(needed + spare);
    // Past the first levels, the third star takes two cascades in quick succession.
    let long_chain = cascades[0] + u32::from(level > 2);
    plan.pars = [Par::Drops(needed), Par::Chain(long_chain)];

    let best = towers.iter().map(Tower::result).max().unwrap_or(GIANT);
    let count = towers.iter().filter(|tower| tower.result() == best).count() as u64;
    plan.goal = Some(match task {
        Task::Score => {
            let points: u64 = towers.iter().map(|tower| tower.points(&plan.ladder)).sum();
            let share = if level == 1 { 0.8 } else { 1.0 };
            Goal::Score { points: (points as f64 * share / 50.0) as u64 * 50 }
        }
        Task::Tier | Task::FewDrops => Goal::Tier { tier: best, count },
        Task::Chain => {
            let length = if level < 8 { cascades[0] } else { cascades[0] + cascades[1] - 1 };
            plan.pars[1] = Par::Chain(length + 2);
            Goal::Chain { length }
        }
        Task::Survive => {
            (rules.fuse, plan.climate) = (Some(ticks(FUSE)), Some(climate(rising(0.85, 1.25))));
            let in_a_row = |count: usize| Par::Chain(cascades[..count].iter().sum());
            (plan.drops, plan.pars) = (None, [2, 3].map(in_a_row));
            Goal::Survive { ticks: ticks(libm::round(rising(18.0, 24.0))) }
        }
    });
    if task != Task::Survive {
        hazards::furnish(&mut plan, &board, level, rising(0.6, 1.1), rng);
    }
    (plan, rules)
}

/// From left to right. They lack about `gaps` tiers each.
fn towers(level: u64, task: Task, gaps: f64, rng: &mut SeededRng) -> Vec<Tower> {
    let choices: &[&[usize]] = match task {
        Task::Tier if level < THIRD_CUP_FROM => &[&[STAR, GIANT]],
        _ if level < THIRD_CUP_FROM => &[&[GIANT, GIANT]],
        Task::Tier if level < 15 => &[&[STAR, GIANT]],
        Task::Tier => &[&[STAR, GIANT, GIANT], &[STAR, STAR]],
        Task::FewDrops | Task::Survive => &[&[GIANT, GIANT, GIANT]],
        _ if level < 15 => &[&[GIANT, GIANT, GIANT]],
        _ => &[&[GIANT, GIANT, GIANT], &[STAR, GIANT, GIANT], &[STAR, STAR]],
    };
    let results = choices[rng.below(choices.len())];
    let first_top = rng.below(3);
    let tower = |(place, &result): (usize, &usize)| {
        // The tower that a goal asks for is never one drop's work.
        let is_asked_for = task == Task::Tier && result > GIANT;
        let gaps = match task {
            Task::Chain => 0,
            _ => (gaps + rng.between(0.0, 1.0)) as usize + usize::from(is_asked_for),
        };
        let top = (first_top + place) % if gaps > 0 || level < THIRD_CUP_FROM { 2 } else { 3 };
        Tower::new(result, top, gaps, rng)
    };
    let mut towers: Vec<_> = results.iter().enumerate().map(tower).collect();
    towers.rotate_left(rng.below(results.len()));
    towers
}

/// Beyond those of the solution. The first levels forgive a player who is still learning to aim.
fn spare_drops(level: u64) -> u64 {
    match level {
        ..=3 => 6,
        4..=5 => 4,
        6..=19 => 3,
        _ => 2,
    }
}

fn climate(strength: f64) -> Climate {
    let [calm, warning, storm] = [8.0, 4.0, 10.0].map(ticks);
    Climate { calm, warning, storm, strength, multiplier: 1.5, sinks: 12.0 }
}

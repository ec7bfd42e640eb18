//! The tanks of Classic and Endless.

use orbstorm_engine::{Scene, Tank};
use orbstorm_runs::rules::{Difficulty, LadderName, ticks};

use super::DropRules;
use crate::kit::tank::rules::{Climate, Plan, TANK_WIDTH};

/// A run opens with twins, so that the first merge is one drop away.
const OPENING: [usize; 3] = [1, 1, 0];
const LINE: f64 = 620.0;
/// A full tank makes long chains by luck. With more room than this, dropping blindly lasts long
/// enough to score as well as playing with care.
const ENDLESS_LINE: f64 = 520.0;
/// The width and the line of Classic with seven steps. Nothing else presses the player there, and
/// in the usual tank a good run would last for half an hour.
const SNUG: (f64, f64) = (430.0, 480.0);
/// Over the line. The largest body that is dealt hangs clear of it.
const HAND: f64 = 80.0;
const RIM: f64 = 140.0;
const MOST_BODIES: u32 = 280;
/// In tank widths.
const SUPERNOVA_REACH: f64 = 0.9;

pub(super) fn classic(seed: u64, ladder: LadderName) -> (Plan, DropRules) {
    plain(seed, ladder, if ladder == LadderName::Seven { SNUG } else { (TANK_WIDTH, LINE) })
}

fn plain(seed: u64, ladder: LadderName, (width, line): (f64, f64)) -> (Plan, DropRules) {
    let mut stage = Scene::new(Tank::new(width, line + RIM));
    stage.capacity = Some(MOST_BODIES);
    let rules = DropRules {
        opening: OPENING.into(),
        hand_height: line + HAND,
        reload: ticks(0.5),
        recharge: 0,
        fuse: None,
    };
    (Plan::on(stage, ladder, line, seed), rules)
}

/// With chains, Fever and the Supernova.
pub(super) fn chained(seed: u64, line: f64) -> (Plan, DropRules) {
    let (plan, rules) = plain(seed, LadderName::Seven, (TANK_WIDTH, line));
    let plan = Plan { chains: true, supernova: Some(SUPERNOVA_REACH * TANK_WIDTH), ..plan };
    // Just over the time that a chain waits, so that dropping blindly cannot keep one alive.
    (plan, DropRules { recharge: ticks(1.5), ..rules })
}

pub(super) fn endless(seed: u64, difficulty: Difficulty, moves: Option<u8>) -> (Plan, DropRules) {
    // A Supernova empties the tank, so it is the sinking line that ends a good run.
    let (calm, sinks, reward) = match difficulty {
        Difficulty::Easy => (18.0, 7.0, 1.25),
        Difficulty::Normal => (15.0, 11.0, 1.5),
        Difficulty::Hard => (12.0, 16.0, 2.0),
        Difficulty::Inferno => (9.0, 19.0, 2.5),
    };
    let climate = Climate {
        calm: ticks(calm),
        warning: ticks(4.0),
        storm: ticks(12.0),
        strength: difficulty.effects().into(),
        multiplier: reward,
        sinks,
    };
    let effects = difficulty.effects();
    let (line, climate) = (ENDLESS_LINE, Some(climate));
    let (plan, rules) = chained(seed, LINE);
    (Plan { effects, moves, line, climate, ..plan }, rules)
}

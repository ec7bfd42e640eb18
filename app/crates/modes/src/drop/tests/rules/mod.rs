//! Whole games, fed with made-up reports in place of a GPU.

mod moves;
mod odyssey;
mod storms;

mod tank;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::*;

use crate::drop::{DropGame, plan};
use crate::kit::tank::rules::Outbox;
use crate::kit::tank::rules::*;
use crate::kit::tank::testing::rules::feed;

const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };
const ENDLESS: Mode = Mode::Endless { difficulty: Difficulty::Normal };
const PLACE: DVec2 = dvec2(200.0, 100.0);

fn game(mode: Mode) -> DropGame {
    DropGame::new(Setup::new(mode, 7))
}

fn wait(game: &mut DropGame, ticks: u64) -> Outbox {
    feed(game, &Report::default(), ticks)
}

/// One tick in which `pairs` pairs of `tier` merge.
fn merge(game: &mut DropGame, tier: u8, pairs: u32) -> Outbox {
    let merges = vec![Merges { kind: tier, pairs, places: vec![PLACE; pairs as usize] }];
    feed(game, &Report { merges, ..Report::default() }, 1)
}

fn points(game: &DropGame) -> u64 {
    game.status().tally.points
}

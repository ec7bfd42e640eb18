//! Whole games, fed with made-up reports in place of a GPU.

mod moves;
mod odyssey;
mod storms;
mod swarms;
mod tank;

use orbstorm_engine::glam::{DVec2, dvec2};

use super::*;
use crate::run::Rules;

const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };
const ENDLESS: Mode = Mode::Endless { difficulty: Difficulty::Normal };
const BASIN: Mode = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };
const PLACE: DVec2 = dvec2(200.0, 100.0);

fn game(mode: Mode) -> Game {
    Game::new(Setup::new(mode, 7))
}

/// Gives the same report for `ticks` ticks.
fn feed(game: &mut Game, report: &Report, ticks: u64) -> Outbox {
    let mut out = Outbox::default();
    (0..ticks).for_each(|_| game.tick(Some(report), &mut out));
    out
}

fn wait(game: &mut Game, ticks: u64) -> Outbox {
    feed(game, &Report::default(), ticks)
}

/// One tick in which `pairs` pairs of `tier` merge.
fn merge(game: &mut Game, tier: u8, pairs: u32) -> Outbox {
    let merges = vec![Merges { kind: tier, pairs, places: vec![PLACE; pairs as usize] }];
    feed(game, &Report { merges, ..Report::default() }, 1)
}

fn points(game: &Game) -> u64 {
    game.status().tally.points
}

#[test]
fn a_runs_length_reads_as_on_a_clock() {
    assert_eq!([119, 120 * 247, 120 * 3847].map(super::clock), ["0:00", "4:07", "1:04:07"]);
}

#[test]
fn thousands_are_marked() {
    assert_eq!([0, 999, 1000, 12_003_040].map(grouped), ["0", "999", "1,000", "12,003,040"]);
}

//! Rings' bots. Greedy tries each move on a copy of the board, and knows nothing of what is to come.

use orbstorm_engine::Error;
use orbstorm_runs::rules::{Input, Purpose, SeededRng, ticks};
use orbstorm_runs::run::Run;

use super::board::{Board, Cell, Piece, RINGS, SECTORS};
use super::rules::Rings;
use crate::kit::{Bot, Policy};

/// About the pace of a person who looks, then taps.
const TURN_TICKS: u64 = ticks(1.0);
/// One in this many of a random bot's moves is a turn.
const TURN_ODDS: usize = 6;
// What a board is worth, in points.
const PAIR: i64 = 4;
const DEPTH: i64 = -1;
/// Of the energy that a turn takes.
const TURN: i64 = -25;

pub struct RingsBot {
    policy: Policy,
    seed: u64,
}

impl Bot<Rings> for RingsBot {
    fn new(policy: Policy, seed: u64) -> Self {
        Self { policy, seed }
    }

    fn turn_ticks(&self, _: &Rings) -> u64 {
        TURN_TICKS
    }

    async fn take_turn(&mut self, run: &mut Run<Rings>) -> Result<(), Error> {
        if let Some(input) = self.choose(run.game(), run.world().tick() / TURN_TICKS) {
            run.give(input);
        }
        Ok(())
    }
}

impl RingsBot {
    pub fn choose(&self, game: &Rings, turn: u64) -> Option<Input> {
        match self.policy {
            _ if !game.is_ready() => None,
            Policy::Idle | Policy::Sweep => None,
            Policy::Random => Some(random(SeededRng::new(self.seed, Purpose::Bot, turn))),
            Policy::Greedy => greedy(game),
        }
    }
}

fn random(mut rng: SeededRng) -> Input {
    match rng.below(TURN_ODDS) {
        0 => Input::Turn { ring: rng.below(RINGS) as u8, clockwise: rng.below(2) == 0 },
        _ => Input::Place { sector: rng.below(SECTORS) as u8 },
    }
}

fn greedy(game: &Rings) -> Option<Input> {
    let state = game.state();
    let drops = (0..SECTORS).filter_map(|sector| {
        let mut board = state.board;
        board.place(sector, state.held)?;
        Some((play_out(&mut board) + worth(&board), Input::Place { sector: sector as u8 }))
    });
    let rings = (0..RINGS).filter(|&ring| game.can_turn(ring));
    let turns =
        rings.flat_map(|ring| [(ring, false), (ring, true)]).filter_map(|(ring, clockwise)| {
            let mut board = state.board;
            board.turn(ring, clockwise);
            let points = Some(play_out(&mut board)).filter(|&points| points > 0)?;
            Some((points + worth(&board) + TURN, Input::Turn { ring: ring as u8, clockwise }))
        });
    drops.chain(turns).max_by_key(|&(worth, _)| worth).map(|(_, input)| input)
}

/// Sets off the whole chain, and returns its points.
fn play_out(board: &mut Board) -> i64 {
    let (mut points, mut step) = (0, 0);
    loop {
        board.settle();
        let blasts = board.blasts();
        let Some(first) = blasts.first() else { return points };
        step += u32::from(first.star().is_none());
        for blast in &blasts {
            points += blast.points(step) as i64;
            board.clear(blast);
        }
    }
}

/// It likes pairs, and pieces that lie deep.
fn worth(board: &Board) -> i64 {
    let of_piece = |(cell, piece): (Cell, Piece)| {
        let twins = cell.neighbours().filter(|&other| board.at(other) == Some(piece)).count();
        PAIR * twins as i64 + DEPTH * cell.ring as i64
    };
    board.pieces().map(of_piece).sum()
}

//! Boards are written as rows of sectors, from the hub outward: a digit is an orb of that colour.

mod play;
mod rules;
mod runs;

use orbstorm_runs::rules::{Input, Mode, Outbox, Outcome, Rules, Setup};

use super::board::{Board, Cell, Piece, RINGS, SECTORS};
use super::rules::{Notice, Rings};

/// With one free cell, in sector 7, and no two neighbours alike.
const ALL_BUT_FULL: [&str; 4] = ["01010101", "23232323", "01010101", "2323232."];

/// An orb of colour 0 in sector 0 sets off the 0s, then the 1s, and then the 2s.
const THREE_STEPS: [&str; 2] = [".00112..", "..122..."];

fn board(rows: &[&str]) -> Board {
    let mut board = Board::default();
    for row in rows {
        for (sector, color) in row.bytes().enumerate().filter(|&(_, it)| it != b'.') {
            board.place(sector, Piece::Orb(color - b'0'));
        }
    }
    board.land();
    board
}

/// Empty rings are left out.
fn rows(game: &Rings) -> Vec<String> {
    let letter = |sector, ring| match game.state.board.at(Cell { sector, ring }) {
        Some(Piece::Orb(color)) => char::from(b'0' + color),
        Some(Piece::Star) => '*',
        None => '.',
    };
    let rows = (0..RINGS).map(|ring| (0..SECTORS).map(|it| letter(it, ring)).collect::<String>());
    rows.filter(|row| row != "........").collect()
}

fn setup(seed: u64) -> Setup {
    Setup::new(Mode::Rings, seed)
}

fn game(rows: &[&str], held: Piece) -> Rings {
    let mut game = Rings::new(setup(1));
    game.tick(None, &mut Outbox::default());
    (game.state.board, game.state.held) = (board(rows), held);
    game
}

fn place(sector: u8) -> Input {
    Input::Place { sector }
}

fn turn(ring: u8, clockwise: bool) -> Input {
    Input::Turn { ring, clockwise }
}

/// Gives `input`, and lets all that follows from it happen.
fn play(game: &mut Rings, input: Input) -> Vec<Notice> {
    let mut out = Outbox::default();
    game.input(input, &mut out);
    for _ in 0..2000 {
        if game.is_ready() || game.outcome() != Outcome::Running {
            return out.notices;
        }
        game.tick(None, &mut out);
    }
    panic!("it never came to rest: {game:?}");
}

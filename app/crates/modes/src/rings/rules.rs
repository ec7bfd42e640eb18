//! One round of Rings, tick by tick. Each fall and each step of a chain takes its time, so that the
//! eye can follow, and no input is taken meanwhile.

use std::convert::Infallible;

use orbstorm_engine::{Error, Events, Scene, World};
use orbstorm_runs::rules::{Adapter, Input, OutboxOf, Outcome, Rules, Setup, Tally, ticks};
use serde::{Deserialize, Serialize};

use super::board::{Blast, Board, Cell, Piece, RINGS, SECTORS};
use super::disc;
use super::levels::{STAR_EVERY, deal, debris_at, gather_debris, lull_at, score_of};

pub const MOST_ENERGY: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Ready,
    Turning,
    Falling,
    /// What is about to explode is lit.
    Glowing,
}

impl Phase {
    fn ticks(self) -> u64 {
        match self {
            Self::Ready => 0,
            Self::Turning => ticks(0.2),
            Self::Falling => ticks(0.25),
            Self::Glowing => ticks(0.28),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Began,
    Placed {
        sector: usize,
    },
    Turned,
    /// With the longest fall, in rings.
    Landed(u8),
    Exploded {
        blast: Blast,
        step: u32,
        points: u64,
    },
    Debris(Cell, Piece),
    Level(u32),
    /// A refusal: this sector is full.
    Full(usize),
    /// A refusal.
    NoEnergy,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub board: Board,
    pub phase: Phase,
    /// Ticks into the phase.
    age: u64,
    /// Of the chain that is going off.
    pub step: u32,
    pub held: Piece,
    pub next: Piece,
    pub energy: u8,
    /// The cells by which each ring has been turned clockwise, in all.
    pub turns: [i32; RINGS],
    pub drops_to_debris: u32,
    /// The sector that each orb of the next debris makes for, and its colour.
    pub debris: [(usize, u8); 2],
    pub tally: Tally,
    outcome: Outcome,
    has_begun: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rings {
    seed: u64,
    pub(super) state: State,
}

impl Rules for Rings {
    type State = State;
    type Report = ();
    type Command = Infallible;
    type Notice = Notice;
    type Adapter = NoBodies;

    fn new(setup: Setup) -> Self {
        let seed = setup.seed;
        let state = State {
            board: Board::default(),
            phase: Phase::Ready,
            age: 0,
            step: 0,
            held: deal(seed, 1, 1),
            next: deal(seed, 2, 1),
            energy: MOST_ENERGY,
            turns: [0; RINGS],
            drops_to_debris: lull_at(1),
            debris: gather_debris(seed, 0, 1),
            tally: Tally { level: Some(1), ..Tally::default() },
            outcome: Outcome::Running,
            has_begun: false,
        };
        Self { seed, state }
    }

    fn resume(setup: Setup, state: State) -> Self {
        Self { seed: setup.seed, state }
    }

    fn save(&self) -> State {
        self.state.clone()
    }

    fn scene(&self) -> Scene {
        disc::scene()
    }

    fn input(&mut self, input: Input, out: &mut OutboxOf<Self>) -> bool {
        let answer = match input {
            _ if !self.is_ready() => return false,
            Input::Place { sector } if usize::from(sector) < SECTORS => self.place(sector.into()),
            Input::Turn { ring, clockwise } if usize::from(ring) < RINGS => {
                self.turn(ring.into(), clockwise)
            }
            _ => return false,
        };
        let is_taken = answer.is_ok();
        out.notices.push(answer.unwrap_or_else(|refusal| refusal));
        is_taken
    }

    fn tick(&mut self, _: Option<&()>, out: &mut OutboxOf<Self>) {
        let (state, notices) = (&mut self.state, &mut out.notices);
        if !std::mem::replace(&mut state.has_begun, true) {
            notices.push(Notice::Began);
        }
        state.age += u64::from(state.phase != Phase::Ready);
        let next = match state.phase {
            Phase::Ready => return,
            phase if state.age < phase.ticks() => return,
            Phase::Turning => self.slide(notices),
            Phase::Falling => {
                notices.push(Notice::Landed(state.board.land()));
                self.look(notices)
            }
            Phase::Glowing => {
                self.explode(notices);
                self.slide(notices)
            }
        };
        (self.state.phase, self.state.age) = (next, 0);
    }

    fn tally(&self) -> Tally {
        self.state.tally
    }

    fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// It names each value, so that a count that another mode adds to [`Tally`] changes no hash.
    fn digest(&self) -> u64 {
        let State { board, phase, age, step, held, next, energy, turns, .. } = self.state;
        let State { drops_to_debris, debris, tally, outcome, .. } = self.state;
        let values = serde_json::json!([
            (board, phase, age, step, held, next, energy, turns, drops_to_debris, debris, outcome),
            (tally.points, tally.turns, tally.scorings, tally.best_chain, tally.level),
        ]);
        crc32fast::hash(values.to_string().as_bytes()).into()
    }
}

impl Rings {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether it takes input.
    pub fn is_ready(&self) -> bool {
        self.state.phase == Phase::Ready && self.state.outcome == Outcome::Running
    }

    pub fn level(&self) -> u32 {
        self.state.tally.level.unwrap_or(1)
    }

    /// How far the phase has come, from 0 to 1, at `blend` of the way through the last tick.
    pub fn progress(&self, blend: f32) -> f32 {
        ((self.state.age as f32 + blend) / self.state.phase.ticks() as f32).min(1.0)
    }

    /// It is 0 while the star is held.
    pub fn drops_to_star(&self) -> u64 {
        STAR_EVERY - 1 - self.state.tally.turns % STAR_EVERY
    }

    pub fn can_turn(&self, ring: usize) -> bool {
        self.state.energy > 0 || self.state.board.is_ring_empty(ring)
    }

    /// Where the next debris would land now. It passes on clockwise from a full sector.
    pub fn debris(&self) -> Vec<(Cell, Piece)> {
        let (mut board, count) = (self.state.board, debris_at(self.level()));
        let land = |&(first, color): &(usize, u8)| {
            let (mut sectors, orb) =
                ((0..SECTORS).map(|by| (first + by) % SECTORS), Piece::Orb(color));
            Some((sectors.find_map(|sector| board.place(sector, orb))?, orb))
        };
        self.state.debris[..count].iter().filter_map(land).collect()
    }

    fn place(&mut self, sector: usize) -> Result<Notice, Notice> {
        let (level, state) = (self.level(), &mut self.state);
        state.board.place(sector, state.held).ok_or(Notice::Full(sector))?;
        state.tally.turns += 1;
        (state.held, state.next) = (state.next, deal(self.seed, state.tally.turns + 2, level));
        state.drops_to_debris = state.drops_to_debris.saturating_sub(1);
        state.phase = Phase::Falling;
        Ok(Notice::Placed { sector })
    }

    fn turn(&mut self, ring: usize, clockwise: bool) -> Result<Notice, Notice> {
        let state = &mut self.state;
        if !state.board.is_ring_empty(ring) {
            state.energy = state.energy.checked_sub(1).ok_or(Notice::NoEnergy)?;
        }
        state.board.turn(ring, clockwise);
        state.turns[ring] += if clockwise { 1 } else { -1 };
        state.phase = Phase::Turning;
        Ok(Notice::Turned)
    }

    fn explode(&mut self, notices: &mut Vec<Notice>) {
        let (before, state) = (self.level(), &mut self.state);
        let blasts = state.board.blasts();
        state.step += u32::from(blasts.iter().any(|blast| blast.star().is_none()));
        for blast in blasts {
            if blast.star().is_none() {
                state.energy = MOST_ENERGY.min(state.energy + 1);
                state.tally.scorings += 1;
            }
            let (step, points) = (state.step, blast.points(state.step));
            state.tally.points += points;
            state.board.clear(&blast);
            notices.push(Notice::Exploded { blast, step, points });
        }
        state.tally.best_chain = state.tally.best_chain.max(state.step);
        let gained = (before + 1..).take_while(|&level| score_of(level) <= state.tally.points);
        if let Some(level) = gained.last() {
            state.tally.level = Some(level);
            notices.push(Notice::Level(level));
        }
    }

    /// This and the next return the phase that follows.
    fn slide(&mut self, notices: &mut Vec<Notice>) -> Phase {
        let before = self.state.board;
        self.state.board.settle();
        if self.state.board == before { self.look(notices) } else { Phase::Falling }
    }

    /// At a board that has come to rest.
    fn look(&mut self, notices: &mut Vec<Notice>) -> Phase {
        if !self.state.board.blasts().is_empty() {
            return Phase::Glowing;
        }
        self.state.step = 0;
        if self.state.board.is_full() {
            self.state.outcome = Outcome::Lost;
            notices.push(Notice::Ended);
        } else if self.state.drops_to_debris == 0 {
            for (cell, orb) in self.debris() {
                self.state.board.place(cell.sector, orb);
                notices.push(Notice::Debris(cell, orb));
            }
            self.state.drops_to_debris = lull_at(self.level());
            self.state.debris = gather_debris(self.seed, self.state.tally.turns, self.level());
            return Phase::Falling;
        }
        Phase::Ready
    }
}

/// Nothing is simulated: the world is there for the sky, and to draw the pieces.
#[derive(Default, Serialize, Deserialize)]
pub struct NoBodies;

impl Adapter<Rings> for NoBodies {
    fn apply(&mut self, _: &mut World, command: Infallible) -> Result<(), Error> {
        match command {}
    }

    fn report(_: &Events) {}
}

//! The disc's cells: how pieces fall, turn and explode, and what that pays.

use serde::{Deserialize, Serialize};

/// Rings count from the hub, and sectors clockwise from the top.
pub const RINGS: usize = 4;
pub const SECTORS: usize = 8;
const SMALLEST_GROUP: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    /// Of a colour.
    Orb(u8),
    Star,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub sector: usize,
    pub ring: usize,
}

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SECTORS).flat_map(|sector| (0..RINGS).map(move |ring| Self { sector, ring }))
    }

    /// Round its ring, which wraps, and across to the next ring each way.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let round =
            [1, SECTORS - 1].map(|by| Self { sector: (self.sector + by) % SECTORS, ..self });
        let across = [self.ring.wrapping_sub(1), self.ring + 1].map(|ring| Self { ring, ..self });
        round.into_iter().chain(across).filter(|cell| cell.ring < RINGS)
    }
}

/// Pieces that explode together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blast {
    /// A star is the first of its own.
    pub pieces: Vec<(Cell, Piece)>,
}

impl Blast {
    /// Where its star is, unless it is a group of one colour.
    pub fn star(&self) -> Option<Cell> {
        self.pieces.first().filter(|(_, piece)| *piece == Piece::Star).map(|&(cell, _)| cell)
    }

    /// `step` is its place in the chain, from 1.
    pub fn points(&self, step: u32) -> u64 {
        let count = self.pieces.len() as u64;
        match self.star() {
            Some(_) => 40 + 14 * (count - 1),
            None => (10 * count + 5 * (count - SMALLEST_GROUP as u64)) * u64::from(step),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// By sector, and then by ring.
    cells: [[Option<Piece>; RINGS]; SECTORS],
    /// How many rings each piece has moved in by, since the board was last at rest.
    falls: [[u8; RINGS]; SECTORS],
}

impl Board {
    pub fn at(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.sector][cell.ring]
    }

    pub fn fall(&self, cell: Cell) -> u8 {
        self.falls[cell.sector][cell.ring]
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        Cell::all().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    pub fn is_full(&self) -> bool {
        self.pieces().count() == RINGS * SECTORS
    }

    pub fn is_ring_empty(&self, ring: usize) -> bool {
        self.pieces().all(|(cell, _)| cell.ring != ring)
    }

    /// The innermost free cell of a sector, unless it is full.
    pub fn landing(&self, sector: usize) -> Option<Cell> {
        let ring = self.cells.get(sector)?.iter().position(Option::is_none)?;
        Some(Cell { sector, ring })
    }

    /// Lets a piece fall from outside the rim, if the sector has room.
    pub fn place(&mut self, sector: usize, piece: Piece) -> Option<Cell> {
        let cell = self.landing(sector)?;
        self.cells[sector][cell.ring] = Some(piece);
        self.falls[sector][cell.ring] = (RINGS - cell.ring) as u8;
        Some(cell)
    }

    /// By one cell. It may leave pieces over gaps.
    pub fn turn(&mut self, ring: usize, clockwise: bool) {
        let mut pieces = self.cells.map(|sector| sector[ring]);
        pieces.rotate_right(if clockwise { 1 } else { SECTORS - 1 });
        self.cells.iter_mut().zip(pieces).for_each(|(sector, piece)| sector[ring] = piece);
    }

    /// Slides the pieces outside each gap inward.
    pub fn settle(&mut self) {
        let before = std::mem::take(self);
        for (from, piece) in before.pieces() {
            if let Some(to) = self.place(from.sector, piece) {
                self.falls[to.sector][to.ring] = (from.ring - to.ring) as u8;
            }
        }
    }

    /// Ends every fall, and returns the longest.
    pub fn land(&mut self) -> u8 {
        std::mem::take(&mut self.falls).into_iter().flatten().max().unwrap_or(0)
    }

    /// What explodes next: a star's ring and sector, or else every group.
    pub fn blasts(&self) -> Vec<Blast> {
        if let Some(star @ (at, _)) = self.pieces().find(|&(_, piece)| piece == Piece::Star) {
            let is_in_line = |(it, _): &(Cell, _)| (it.ring == at.ring) != (it.sector == at.sector);
            let pieces = [star].into_iter().chain(self.pieces().filter(is_in_line)).collect();
            return vec![Blast { pieces }];
        }
        let (mut unseen, mut groups) = (*self, Vec::new());
        for (cell, piece) in self.pieces() {
            let pieces = unseen.take_group(cell, piece);
            groups.extend((pieces.len() >= SMALLEST_GROUP).then_some(Blast { pieces }));
        }
        groups
    }

    pub fn clear(&mut self, blast: &Blast) {
        blast.pieces.iter().for_each(|(cell, _)| self.cells[cell.sector][cell.ring] = None);
    }

    /// Removes every `piece` that is joined to `start`.
    fn take_group(&mut self, start: Cell, piece: Piece) -> Vec<(Cell, Piece)> {
        let (mut group, mut edge) = (Vec::new(), vec![start]);
        while let Some(cell) = edge.pop() {
            if self.cells[cell.sector][cell.ring].take_if(|it| *it == piece).is_some() {
                group.push((cell, piece));
                edge.extend(cell.neighbours());
            }
        }
        group
    }
}

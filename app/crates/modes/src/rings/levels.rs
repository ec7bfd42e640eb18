//! What is dealt, and how it hardens from level to level.

use orbstorm_runs::rules::{Purpose, SeededRng};

use super::board::{Piece, SECTORS};

/// Each piece with a multiple of this number is a star.
pub const STAR_EVERY: u64 = 14;
/// Drops between debris at level 1, and the least that it shrinks to.
const FIRST_LULL: u32 = 10;
const SHORTEST_LULL: u32 = 5;

/// The score at which `level` starts: 0, 400, 1,000, 1,800, 2,800…
pub fn score_of(level: u32) -> u64 {
    100 * u64::from(level - 1) * u64::from(level + 2)
}

fn colors_at(level: u32) -> usize {
    match level {
        ..3 => 4,
        3..5 => 5,
        _ => 6,
    }
}

/// The drops between debris.
pub fn lull_at(level: u32) -> u32 {
    (FIRST_LULL + 1).saturating_sub(level).max(SHORTEST_LULL)
}

/// The orbs in each fall of debris.
pub fn debris_at(level: u32) -> usize {
    if level < 5 { 1 } else { 2 }
}

/// Piece `number`, from 1.
pub fn deal(seed: u64, number: u64, level: u32) -> Piece {
    match number % STAR_EVERY {
        0 => Piece::Star,
        _ => Piece::Orb(SeededRng::new(seed, Purpose::Deal, number).below(colors_at(level)) as u8),
    }
}

/// The two orbs make for different sectors.
pub fn gather_debris(seed: u64, drops: u64, level: u32) -> [(usize, u8); 2] {
    let mut rng = SeededRng::new(seed, Purpose::Rain, drops);
    let first = rng.below(SECTORS);
    let second = (first + 1 + rng.below(SECTORS - 1)) % SECTORS;
    [first, second].map(|sector| (sector, rng.below(colors_at(level)) as u8))
}

//! One page of the map: a constellation, or a stretch of the endless tail.

use std::ops::RangeInclusive;

use crate::drop::sky::Sky;
use crate::drop::sky::catalogue::Constellation;

/// Levels on a page of the endless tail.
pub const TAIL_LEVELS: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    pub first: u64,
    pub last: u64,
    /// The tail has none.
    pub constellation: Option<&'static Constellation>,
}

impl Leaf {
    pub fn of(level: u64) -> Self {
        let mut first = 1;
        for constellation in &Sky::load().constellations {
            let last = first + constellation.stars.len() as u64 - 1;
            if level <= last {
                return Self { first, last, constellation: Some(constellation) };
            }
            first = last + 1;
        }
        let first = level - (level - first) % TAIL_LEVELS;
        Self { first, last: first.saturating_add(TAIL_LEVELS - 1), constellation: None }
    }

    /// The last that may be looked at: of the tail, the first and any that has been reached.
    pub fn furthest(reached: u64) -> Self {
        Self::of(reached.max(Sky::load().stars().count() as u64 + 1))
    }

    pub fn levels(self) -> RangeInclusive<u64> {
        self.first..=self.last
    }

    /// Its name, and the words under that.
    pub fn heading(self) -> (&'static str, &'static str) {
        self.constellation
            .map_or(("The Deep", "Beyond the named stars"), |it| (&it.name, &it.meaning))
    }
}

//! Gathers the points of many merges by region, to be written as one figure.

use orbstorm_engine::glam::DVec2;

use super::pace::Ration;

/// In dots: a little more than a score text is wide.
const REGION: f64 = 170.0;
const MOST_POOLS: usize = 24;
/// In seconds: a pool gathers for the first, and is no longer news after the second.
const RIPE: f32 = 0.5;
const STALE: f32 = 2.0;
/// Seconds between two texts, so that about four are on screen.
const SPACING: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Pool {
    /// The mean of its places, by their points.
    pub at: DVec2,
    pub points: u64,
    /// The latest.
    pub chain: u32,
    pub multiplier: f64,
}

#[derive(Debug)]
pub struct Pools {
    /// Each with its age in seconds.
    open: Vec<(Pool, f32)>,
    turns: Ration,
}

impl Pools {
    pub(super) fn new() -> Self {
        Self { open: Vec::new(), turns: Ration::every(SPACING) }
    }

    /// `dot` is in units.
    pub fn add(&mut self, new: Pool, dot: f32) {
        let (is_full, distance) =
            (self.open.len() == MOST_POOLS, |it: &Pool| it.at.distance(new.at));
        let pools = self.open.iter_mut().map(|(pool, _)| pool);
        match pools.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(pool) if is_full || distance(pool) < REGION * f64::from(dot) => {
                let points = pool.points.saturating_add(new.points);
                let at = pool.at.lerp(new.at, new.points as f64 / points.max(1) as f64);
                *pool = Pool { at, points, ..new };
            }
            _ => self.open.push((new, 0.0)),
        }
    }

    /// Gives the richest that is ripe, if it is time for one.
    pub fn update(&mut self, seconds: f32) -> Option<Pool> {
        self.turns.update(seconds);
        self.open.retain_mut(|(_, age)| {
            *age += seconds;
            *age < STALE
        });
        let ripe = self.open.iter().enumerate().filter(|(_, (_, age))| *age >= RIPE);
        let (richest, _) = ripe.max_by_key(|(_, (pool, _))| pool.points)?;
        self.turns.take().then(|| self.open.swap_remove(richest).0)
    }
}

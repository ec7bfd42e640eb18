//! A pile in which each body is smaller than the one under it, so that a twin of its top sets off
//! a cascade. A tier that it lacks stops the cascade there, and takes one more drop.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::SeededRng;

use crate::kit::tank::rules::Ladder;

/// The largest tier that the hand deals, and so the largest that a tower may lack.
const LARGEST_KEY: usize = 3;
/// In units, by which its cup is wider than the body that it ends as.
const CLEARANCE: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Tower {
    /// From the base up.
    tiers: Vec<usize>,
}

/// A drop that a tower needs, and the merges that it sets off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub tier: usize,
    pub merges: usize,
}

impl Tower {
    /// One that ends as a body of tier `result`, with `top` on top and up to `gaps` tiers missing.
    pub fn new(result: usize, top: usize, gaps: usize, rng: &mut SeededRng) -> Self {
        let mut tiers: Vec<_> = (top..result).rev().collect();
        for _ in 0..gaps {
            // A Mote that lay on the base itself would slip down beside it.
            let may_go = |&place: &usize| {
                tiers[place] <= LARGEST_KEY && tiers[..] != [tiers[0], tiers[place], 0]
            };
            let places: Vec<_> = (1..tiers.len() - 1).filter(may_go).collect();
            if !places.is_empty() {
                tiers.remove(places[rng.below(places.len())]);
            }
        }
        Self { tiers }
    }

    pub fn result(&self) -> usize {
        self.tiers[0] + 1
    }

    /// In the order in which it needs them.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys = Vec::<Key>::new();
        let top = self.tiers[self.tiers.len() - 1];
        for tier in top..self.result() {
            match keys.last_mut() {
                Some(key) if self.tiers.contains(&tier) => key.merges += 1,
                _ => keys.push(Key { tier, merges: 1 }),
            }
        }
        keys
    }

    /// What its keys earn, if each starts a chain of its own.
    pub fn points(&self, ladder: &Ladder) -> u64 {
        let links = |key: Key| (0..key.merges).map(move |link| (link + 1, key.tier + link));
        let pay = |(link, tier)| link as u64 * u64::from(ladder.pay(tier));
        self.keys().into_iter().flat_map(links).map(pay).sum()
    }

    /// Laid along a slope that rises at `angle`. Whatever lands on the slope rolls down to the top
    /// of the tower, so each body that a cascade makes meets its twin.
    pub fn laid(&self, ladder: &Ladder, angle: f64) -> Cup {
        let radius = |tier: usize| ladder.tiers[tier].radius;
        let (sine, cosine) = libm::sincos(angle);
        let (uphill, base) = (dvec2(cosine, sine), radius(self.tiers[0]));
        let (mut touch, mut last) = (DVec2::splat(base) - uphill.perp() * base, 0.0);
        let foot = touch - uphill * touch.y / sine;
        let mut bodies = Vec::new();
        for &tier in &self.tiers {
            touch += uphill * 2.0 * libm::sqrt(last * radius(tier));
            last = radius(tier);
            bodies.push((tier, touch + uphill.perp() * last));
        }
        let width = (touch.x + 2.0 * last * cosine).max(2.0 * radius(self.result()) + CLEARANCE);
        let tall = bodies.iter().map(|&(tier, at)| at.y + radius(tier)).fold(0.0, f64::max);
        Cup { bodies, slope: [foot, foot + uphill * (width - foot.x) / cosine], tall }
    }
}

/// A tower in its cup, from the corner between the cup's floor and its upright back.
pub struct Cup {
    /// Each with its tier.
    pub bodies: Vec<(usize, DVec2)>,
    /// From the floor to the front.
    pub slope: [DVec2; 2],
    /// The height of the tower.
    pub tall: f64,
}

impl Cup {
    pub fn width(&self) -> f64 {
        self.slope[1].x
    }
}

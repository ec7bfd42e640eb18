//! The bodies that an emitter makes, tick by tick.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::birth::{GOLDEN_STEP, Mix, fraction};
use super::{Birth, DVec2, Emitter, Scene};
use crate::TICKS_PER_SECOND;

/// Any n steps of the golden sequence lie at least this far apart, over n.
const GOLDEN_SPACING: f64 = 0.38;
/// Each body takes two draws of 64 bits.
const DRAWS_PER_BODY: u64 = 4;

/// An emitter's output as a pure function of its *progress*, so that this is all there is to
/// save. Progress is the sum of its rate over its ticks, and so outlasts a change of rate.
///
/// Bodies step along the segment by the golden ratio, which keeps those born close in time far
/// apart. The room that this leaves between them goes to jitter, which hides the pattern.
#[derive(Clone, Debug)]
pub(crate) struct Flow {
    mix: Mix,
    from: DVec2,
    to: DVec2,
    rate: f64,
    velocity: DVec2,
    total: u64,
    random: Pcg32,
    /// Where the first body is born, in 2^-64 of the segment.
    start: u64,
    /// As a share of the segment.
    jitter: f64,
}

impl Flow {
    /// `emitter` must have passed its check. No two emitters of a world should share a `stream`.
    pub(crate) fn new(scene: &Scene, emitter: &Emitter, stream: u32) -> Self {
        let &Emitter { from, to, rate, velocity, total, .. } = emitter;
        let mix = Mix::new(scene, &emitter.kinds);
        let mut random = Pcg32::new(scene.seed, stream.into());
        let start = random.next_u64();

        let diameter = 2.0 * mix.largest_radius();
        let falling_speed = (scene.gravity.length() * diameter / 2.0).sqrt();
        let seconds_in_the_way = diameter / velocity.length().max(falling_speed).max(1.0);
        let neighbours = (rate * seconds_in_the_way).max(1.0);
        let jitter = (GOLDEN_SPACING / neighbours - diameter / from.distance(to)).max(0.0);

        let total = total.map_or(u64::MAX, u64::from);
        Self { mix, from, to, rate, velocity, total, random, start, jitter }
    }

    /// Appends the births of one tick, and advances `progress`, which starts at 0.
    pub(crate) fn emit(&self, progress: &mut f64, out: &mut Vec<Birth>) {
        let before = self.born_by(*progress);
        if before < self.total {
            *progress =
                (*progress + self.rate).min(self.total as f64 * f64::from(TICKS_PER_SECOND));
        }
        let serials = before..self.born_by(*progress);
        let mut random = self.random.clone();
        random.advance(serials.start.wrapping_mul(DRAWS_PER_BODY));
        out.extend(serials.map(|serial| {
            let kind = self.mix.pick(random.next_u64()).kind;
            let nudge = (random.next_u64() as f64 * self.jitter) as u64;
            let along =
                self.start.wrapping_add(serial.wrapping_mul(GOLDEN_STEP)).wrapping_add(nudge);
            let at = self.from + (self.to - self.from) * fraction(along);
            Birth { kind, at, velocity: self.velocity, spin: 0.0 }
        }));
    }

    /// Rounds up, so that even a slow emitter starts at once.
    fn born_by(&self, progress: f64) -> u64 {
        (progress / f64::from(TICKS_PER_SECOND)).ceil() as u64
    }
}

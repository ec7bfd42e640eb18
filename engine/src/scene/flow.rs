//! The bodies that an emitter makes, tick by tick.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::birth::{GOLDEN_STEP, Mix, fraction};
use super::{Birth, Body, DVec2, Emitter, Scene, SceneError};
use crate::TICKS_PER_SECOND;

/// Any n steps of the golden sequence lie at least this far apart, over n.
const GOLDEN_SPACING: f64 = 0.38;
/// Each body takes two draws of 64 bits.
const DRAWS_PER_BODY: u64 = 4;
/// The most bodies that leave each body's width of an emitter in a tick. Many more would be born
/// inside each other faster than they can part.
const MOST_PER_WIDTH: f64 = 8.0;

/// How far an emitter has come, as sums of rates over ticks, which outlast a change of rate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) made: f64,
    /// Due, but waiting for room at the emitter.
    pub(crate) backlog: f64,
}

impl Progress {
    pub(crate) fn waiting(self) -> u64 {
        born_by(self.made + self.backlog) - born_by(self.made)
    }
}

/// An emitter's output as a pure function of its [`Progress`], so that this is all there is to save.
///
/// Bodies step along the segment by the golden ratio, which keeps those born close in time far
/// apart. The room that this leaves between them goes to jitter, which hides the pattern.
#[derive(Clone, Debug)]
pub(crate) struct Flow {
    mix: Mix,
    from: DVec2,
    to: DVec2,
    rate: f64,
    /// The most that there is room for.
    top_rate: f64,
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
        let widths = 1.0 + from.distance(to) / mix.mean(|radius| 2.0 * radius);
        let lengths = (velocity.length() / diameter).max(f64::from(TICKS_PER_SECOND));
        let is_solid = mix.clone().solid(scene).largest_radius() > 0.0;
        let top_rate = if is_solid { MOST_PER_WIDTH * widths * lengths } else { f64::INFINITY };
        Self { mix, from, to, rate, top_rate, velocity, total, random, start, jitter }
    }

    /// Appends the births of one tick, and advances `progress`, which starts at 0.
    pub(crate) fn emit(&self, progress: &mut Progress, out: &mut Vec<Birth>) {
        let before = born_by(progress.made);
        if before < self.total {
            let end = self.total as f64 * f64::from(TICKS_PER_SECOND);
            let due = (progress.made + progress.backlog + self.rate).min(end);
            progress.made = due.min(progress.made + self.top_rate);
            progress.backlog = due - progress.made;
        } else {
            progress.backlog = 0.0;
        }
        let serials = before..born_by(progress.made);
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
}

impl Scene {
    /// The bodies that its emitters make in each tick from the first, as a world of it gets them.
    /// It never ends, and takes no account of the capacity.
    pub fn emissions(&self) -> Result<impl Iterator<Item = Vec<Body>> + use<>, SceneError> {
        self.check()?;
        let start = |(emitter, id)| (Flow::new(self, emitter, id), Progress::default());
        let mut flows: Vec<_> = self.emitters.iter().zip(0..).map(start).collect();
        let names: Vec<String> = self.kinds.keys().cloned().collect();
        Ok(std::iter::repeat_with(move || {
            let mut births = Vec::new();
            flows.iter_mut().for_each(|(flow, progress)| flow.emit(progress, &mut births));
            let body = |Birth { kind, at, velocity, spin }| {
                let kind = names[usize::from(kind)].clone();
                Body { kind, at, velocity, spin }
            };
            births.into_iter().map(body).collect()
        }))
    }
}

/// Rounds up, so that even a slow emitter starts at once.
fn born_by(progress: f64) -> u64 {
    (progress / f64::from(TICKS_PER_SECOND)).ceil() as u64
}

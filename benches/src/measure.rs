//! Time, overlap and speed, worked out in one way for every engine.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{BodyState, Events, Kind, Link, LinkEnd, Scene, World};
use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Disc {
    pub at: DVec2,
    pub velocity: DVec2,
    pub radius: f64,
    pub kind: u8,
}

pub fn discs(bodies: &[BodyState]) -> Vec<Disc> {
    let disc = |&BodyState { at, velocity, radius, kind, .. }| Disc { at, velocity, radius, kind };
    bodies.iter().map(disc).collect()
}

/// For each kind, whether it collides with each kind.
pub fn meetings(scene: &Scene) -> Vec<Vec<bool>> {
    let meets = |(a, of_a): (&String, &Kind), (b, of_b): (&String, &Kind)| {
        of_a.collides && of_b.collides && !of_a.ignores.contains(b) && !of_b.ignores.contains(a)
    };
    scene.kinds.iter().map(|a| scene.kinds.iter().map(|b| meets(a, b)).collect()).collect()
}

/// The mean error in the length of the links that neither spring nor break. `discs` are by id.
pub fn stretch(links: &[Link], discs: &[Disc]) -> f64 {
    let error = |link: &Link| {
        let end = match link.to {
            LinkEnd::Body(other) => discs[other.0 as usize].at,
            LinkEnd::Anchor(at) => at,
        };
        let error = end.distance(discs[link.body.0 as usize].at) - link.length?;
        Some(if link.rope { error.max(0.0) } else { error.abs() })
    };
    let rigid = links.iter().filter(|link| link.hertz == 0.0 && link.breaks_at == 0.0);
    Sorted::new(rigid.filter_map(error).collect()).mean()
}

/// Runs `ticks` until the GPU is done, and gives the last one's events.
pub fn advance(world: &mut World, ticks: u32) -> Result<Option<Events>> {
    world.step(ticks);
    pollster::block_on(world.finish())?;
    Ok(std::iter::from_fn(|| world.next_events()).last())
}

/// The wall time of each of a run of ticks or frames, in milliseconds.
#[derive(Default)]
pub struct Stopwatch(Vec<f64>);

impl Stopwatch {
    pub fn time<T>(&mut self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let outcome = work()?;
        self.0.push(milliseconds(start.elapsed()));
        Ok(outcome)
    }

    pub fn count(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn timing(&self) -> Timing {
        Timing::of(self.0.iter().copied())
    }

    /// Leaves out the first half, in which shaders compile, pools grow and the scene settles.
    pub fn second_half(&self) -> Timing {
        self.since(self.count() / 2)
    }

    /// Leaves out the first `count`.
    pub fn since(&self, count: u32) -> Timing {
        Timing::of(self.0[count as usize..].iter().copied())
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Absent if no tick ran.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Timing {
    pub median: Option<f64>,
    pub p99: Option<f64>,
}

impl Timing {
    pub fn of(milliseconds: impl IntoIterator<Item = f64>) -> Self {
        let times = Sorted::new(milliseconds.into_iter().collect());
        Self { median: times.percentile(50), p99: times.percentile(99) }
    }

    /// One median over another.
    pub fn over(self, other: Self) -> Option<f64> {
        Some(self.median? / other.median?)
    }
}

/// The depth of overlap, over the pairs that overlap.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Overlap {
    pub mean: f64,
    pub p99: f64,
    pub max: f64,
    #[serde(skip)]
    pub pairs: usize,
}

impl Overlap {
    pub fn of(scene: &Scene, discs: &[Disc]) -> Self {
        Self::of_depths(overlaps(scene, discs))
    }

    pub fn of_depths(depths: Vec<f64>) -> Self {
        let (pairs, depths) = (depths.len(), Sorted::new(depths));
        Self {
            mean: depths.mean(),
            p99: depths.percentile(99).unwrap_or(0.0),
            max: depths.max(),
            pairs,
        }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Speed {
    pub mean: f64,
    pub max: f64,
}

impl Speed {
    pub fn of(discs: &[Disc]) -> Self {
        let speeds = Sorted::new(discs.iter().map(|disc| disc.velocity.length()).collect());
        Self { mean: speeds.mean(), max: speeds.max() }
    }
}

/// A figure to three digits at least, or a word for one that was not measured.
pub struct Figure(pub Option<f64>);

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(figure) = self.0 else { return f.pad("unavailable") };
        let places = if figure == 0.0 { 0.0 } else { 2.0 - figure.abs().log10().floor() };
        f.pad(&format!("{figure:.*}", places.clamp(0.0, 6.0) as usize))
    }
}

struct Sorted(Vec<f64>);

impl Sorted {
    fn new(mut values: Vec<f64>) -> Self {
        values.sort_unstable_by(f64::total_cmp);
        Self(values)
    }

    /// By nearest rank.
    fn percentile(&self, percent: usize) -> Option<f64> {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.checked_sub(1)?).copied()
    }

    fn mean(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, value| sum + value) / self.0.len().max(1) as f64
    }

    fn max(&self) -> f64 {
        self.0.last().copied().unwrap_or(0.0)
    }
}

/// The depth of each overlap. Discs are sorted into rows, and each looks only for smaller ones, so
/// its search reaches twice its own radius however large the others are.
pub fn overlaps(scene: &Scene, discs: &[Disc]) -> Vec<f64> {
    let meetings = meetings(scene);
    let is_solid: Vec<bool> = meetings.iter().map(|row| row.contains(&true)).collect();
    let mut discs: Vec<&Disc> = discs.iter().filter(|it| is_solid[usize::from(it.kind)]).collect();
    let radii = Sorted::new(discs.iter().map(|disc| disc.radius).collect());
    let Some(median_radius) = radii.percentile(50) else { return Vec::new() };
    let row_at = |y: f64| (y / (2.0 * median_radius)).floor() as i64;
    discs.sort_by(|a, b| row_at(a.at.y).cmp(&row_at(b.at.y)).then(a.at.x.total_cmp(&b.at.x)));
    let places: Vec<(i64, f64)> = discs.iter().map(|disc| (row_at(disc.at.y), disc.at.x)).collect();

    let mut depths = Vec::new();
    for (index, disc) in discs.iter().enumerate() {
        let (low, high) = (disc.at - 2.0 * disc.radius, disc.at + 2.0 * disc.radius);
        for row in row_at(low.y)..=row_at(high.y) {
            let first = places.partition_point(|&place| place < (row, low.x));
            for near in (first..discs.len()).take_while(|&near| places[near] <= (row, high.x)) {
                let other = discs[near];
                let depth = disc.radius + other.radius - disc.at.distance(other.at);
                let meets = meetings[usize::from(disc.kind)][usize::from(other.kind)];
                if meets && depth > 0.0 && (other.radius, near) < (disc.radius, index) {
                    depths.push(depth);
                }
            }
        }
    }
    depths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlaps_are_those_that_brute_force_finds() {
        let disc = |index: u32| Disc {
            at: DVec2::new((index * 7919 % 601).into(), f64::from(index * 104_729 % 577) - 99.0),
            velocity: DVec2::ZERO,
            radius: if index == 50 { 200.0 } else { (2 + index % 19).into() },
            kind: (index % 7).min(2) as u8,
        };
        let scene = "format = 1\ntank = { width = 99, height = 99 }\nkinds.c.radius = 2\n\
                     kinds.a = { radius = 2, collides = false }\nkinds.b = { radius = 2, ignores = ['b'] }";
        let scene = Scene::from_toml(scene).unwrap();
        let discs: Vec<Disc> = (0..600).chain([1, 2]).map(disc).collect();
        let mut expected = Vec::new();
        for (index, a) in discs.iter().enumerate() {
            let pairs =
                discs[..index].iter().filter(|b| a.kind > 0 && b.kind > 0 && a.kind + b.kind > 2);
            expected.extend(pairs.map(|b| a.radius + b.radius - a.at.distance(b.at)));
        }
        expected.retain(|&depth| depth > 0.0);
        assert!(expected.len() > 300);
        assert_eq!(Sorted::new(overlaps(&scene, &discs)).0, Sorted::new(expected).0);
    }

    #[test]
    fn a_small_or_missing_figure_never_shows_as_zero() {
        let figures = [Some(1234.5678), Some(12.345), Some(0.000_412), Some(0.0), None];
        let shown = figures.map(|figure| Figure(figure).to_string());
        assert_eq!(shown, ["1235", "12.3", "0.000412", "0", "unavailable"]);
    }

    #[test]
    fn timing_covers_the_second_half_by_nearest_rank() {
        let timing = Stopwatch((1..=400).rev().map(f64::from).collect()).second_half();
        assert_eq!((timing.median, timing.p99), (Some(100.0), Some(198.0)));
        assert_eq!(Stopwatch::default().second_half().median, None);
    }
}

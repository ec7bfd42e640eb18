//! The comparison's figures. Each row carries overlap and residual speed beside its time, since
//! softness buys speed.

use serde::Serialize;

use super::tuning::{EQUAL_OVERLAP, Trial, Tuning};
use crate::measure::{Overlap, Speed, Timing};
use crate::plot::Plot;
use crate::results::{self, Results};

/// In units. Overlaps and stretches far below this count as equal.
const NEGLIGIBLE: f64 = 0.002;
/// A peer boils if its mean speed is this many units/s over twice Orbstorm's.
const BOILING_SPEED: f64 = 20.0;

#[derive(Clone, Default, Serialize)]
pub struct Row {
    pub scene: String,
    /// The bodies that the scene was scaled to, or that a file starts with.
    pub size: u32,
    pub in_motion: bool,
    /// What every engine ran without.
    pub left_out: String,
    /// What this engine alone ran without.
    pub lacks: String,
    pub engine: String,
    pub settings: String,
    /// Whether it is a peer, set to give Orbstorm's overlap.
    pub tuned: bool,
    /// Whether the engine's own sleep was on.
    pub sleep: bool,
    /// At the end.
    pub bodies: u32,
    /// The mean over the timed ticks.
    pub awake: u32,
    /// On Orbstorm, before this row began.
    pub settled_ticks: u32,
    /// On this row's engine, before the timing began.
    pub warm_ticks: u32,
    pub timed_ticks: u32,
    pub tick_ms: Timing,
    /// The mean as the timing began. If `overlap` is far from it, the pile was still adjusting.
    pub overlap_before: f64,
    /// At the last tick or, for a scene in motion, over the timed ticks.
    pub overlap: Overlap,
    /// The mean error in the length of rigid links, over the same ticks.
    pub stretch: f64,
    pub speed: Speed,
    /// Its median time over that of the faster tuned peer with the same `sleep`, unless the build
    /// handicaps a peer.
    pub ratio: Option<f64>,
    /// Orbstorm's state hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    /// Of the search that tuned it, from its defaults on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trials: Vec<Trial>,
}

impl Row {
    pub fn is_own(&self) -> bool {
        self.hash.is_some()
    }

    /// With where its settings came from: `tuned`, `defaults` or `as given`.
    pub fn labelled(self, origin: &str) -> Self {
        Self { settings: format!("{origin}: {}", self.settings), tuned: origin == "tuned", ..self }
    }

    /// Whether neither overlaps or stretches at all, which leaves nothing to tune.
    pub fn is_as_clear_as(&self, other: &Self) -> bool {
        [self, other].iter().all(|row| row.overlap.mean.max(row.stretch) < NEGLIGIBLE)
    }

    /// Its overlap over that of `own`, or the same for stretch if that is more.
    fn softness(&self, own: &Self) -> f64 {
        let pairs = [(self.overlap.mean, own.overlap.mean), (self.stretch, own.stretch)];
        let ratios = pairs.into_iter().filter(|&(its, own)| its.max(own) >= NEGLIGIBLE);
        let ratios = ratios.map(|(its, own)| its.max(NEGLIGIBLE) / own.max(NEGLIGIBLE));
        ratios.reduce(f64::max).unwrap_or(1.0)
    }

    pub fn trial(&self, tuning: Tuning, own: &Self) -> Trial {
        Trial {
            tuning,
            tick_ms: self.tick_ms.median,
            overlap: self.overlap.mean,
            stretch: self.stretch,
            softness: self.softness(own),
            boils: self.speed.mean > 2.0 * own.speed.mean + BOILING_SPEED,
        }
    }

    /// Why its time is not one at Orbstorm's overlap, or of a steady pile, where it should be.
    pub fn doubt(&self, own: &Self) -> Option<String> {
        let differs = |ratio: f64| ratio.max(1.0 / ratio) > EQUAL_OVERLAP;
        let softness = self.softness(own);
        let problem = if self.tuned && differs(softness) {
            format!("is not at Orbstorm's overlap or stretch, but {softness:.2} times it")
        } else if !self.in_motion && differs(self.overlap.mean / self.overlap_before) {
            "was still adjusting while it was timed".to_owned()
        } else {
            return None;
        };
        let Self { scene, size, engine, settings, .. } = self;
        let sleep = if self.sleep { " with sleep" } else { "" };
        Some(format!("in {scene} at {size} bodies, {engine} ({settings}){sleep} {problem}"))
    }
}

impl results::Row for Row {
    const NAME: &str = "compare";
    const COLUMNS: &[(&str, &str)] = &[
        ("scene", "scene"),
        ("engine", "engine"),
        ("settings", "settings"),
        ("sleep", "sleep"),
        ("bodies", "bodies"),
        ("awake", "mean awake"),
        ("tick_ms_median", "median ms"),
        ("tick_ms_p99", "p99 ms"),
        ("ratio", "ratio"),
        ("overlap_mean", "overlap"),
        ("overlap_p99", "p99 overlap"),
        ("stretch", "stretch"),
        ("speed_mean", "speed"),
        ("settled_ticks", "settled"),
        ("warm_ticks", "warmed"),
        ("timed_ticks", "timed"),
    ];

    fn relate(rows: &mut [Self]) {
        if super::handicaps().is_empty() {
            set_ratios(rows);
        }
    }

    fn plots(results: &Results<'_, Self>) -> Vec<Plot> {
        super::plots::all(results)
    }
}

/// Each group of rows begins with Orbstorm's.
fn set_ratios(rows: &mut [Row]) {
    for size in rows.chunk_by_mut(|_, next| !next.is_own()) {
        let tuned = size.iter().filter(|row| row.tuned).filter_map(|row| row.tick_ms.median);
        let best = tuned.reduce(f64::min);
        for row in size {
            row.ratio = row.tick_ms.median.zip(best).map(|(median, best)| median / best);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_over_the_faster_tuned_peer_of_its_size() {
        let row = |(is_own, tuned, ms): (bool, _, _)| Row {
            tuned,
            tick_ms: Timing { median: Some(ms), p99: None },
            hash: is_own.then(String::new),
            ..Row::default()
        };
        let [own, tuned, soft] = [(true, false), (false, true), (false, false)];
        let mut rows = [(own, 6.0), (tuned, 8.0), (tuned, 4.0), (soft, 1.0), (own, 7.0)]
            .map(|((is_own, tuned), ms)| row((is_own, tuned, ms)));
        set_ratios(&mut rows);
        assert_eq!(rows.map(|row| row.ratio), [Some(1.5), Some(2.0), Some(1.0), Some(0.25), None]);
    }
}

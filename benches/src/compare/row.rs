//! The comparison's figures. Each row carries overlap and residual speed beside its time, since
//! softness buys speed.

use serde::Serialize;

use crate::measure::{Overlap, Speed, Timing};
use crate::plot::{Mark, Plot, Scale, Series};
use crate::results::{self, Results};

/// Two overlaps count as equal while neither is more than this many times the other.
const EQUAL_OVERLAP: f64 = 1.25;

#[derive(Serialize)]
pub struct Row {
    pub engine: String,
    pub settings: String,
    /// Whether it is a peer, set to give Orbstorm's overlap.
    pub tuned: bool,
    /// Whether the engine's own sleep was on.
    pub sleep: bool,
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
    pub speed: Speed,
    /// Its median time over that of the faster tuned peer with the same `sleep`, unless the build
    /// handicaps a peer.
    pub ratio: Option<f64>,
    /// Orbstorm's state hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
}

impl Row {
    fn label(&self) -> String {
        format!("{}, {}", self.engine, self.settings)
    }

    /// Why its time is not one at Orbstorm's overlap, or of a steady pile, where it should be.
    pub fn doubt(&self, own_overlap: f64, in_motion: bool) -> Option<String> {
        let mean = self.overlap.mean;
        let differs = |other: f64| mean.max(other) > EQUAL_OVERLAP * mean.min(other);
        let problem = if !in_motion && differs(self.overlap_before) {
            "was still adjusting while it was timed"
        } else if self.tuned && differs(own_overlap) {
            "is not at Orbstorm's overlap"
        } else {
            return None;
        };
        let sleep = if self.sleep { " with sleep" } else { "" };
        Some(format!(
            "at {} bodies, {} ({}){sleep} {problem}",
            self.bodies, self.engine, self.settings
        ))
    }
}

impl results::Row for Row {
    const NAME: &str = "compare";
    const COLUMNS: &[(&str, &str)] = &[
        ("engine", "engine"),
        ("settings", "settings"),
        ("sleep", "sleep"),
        ("bodies", "bodies"),
        ("awake", "awake"),
        ("tick_ms_median", "median ms"),
        ("tick_ms_p99", "p99 ms"),
        ("ratio", "ratio"),
        ("overlap_mean", "overlap"),
        ("overlap_p99", "p99 overlap"),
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

    fn plot(results: &Results<'_, Self>) -> Option<Plot> {
        let mut series: Vec<Series> = Vec::new();
        for row in results.rows.iter().filter(|row| !row.sleep) {
            let (label, point) = (row.label(), [row.bodies.into(), row.tick_ms.median?]);
            let is_like_for_like = row.tuned || row.hash.is_some();
            let mark = if is_like_for_like { Mark::JoinedDots } else { Mark::DashedDots };
            match series.iter_mut().find(|series| series.label == label) {
                Some(series) => series.points.push(point),
                None => series.push(Series { label, mark, points: vec![point] }),
            }
        }
        let (setup, threads) = (&results.setup, &results.facts["threads"]);
        let scene = results.facts["scene"].as_str()?;
        Some(Plot {
            title: format!("Time for one tick of {scene}, with every body awake"),
            subtitle: format!(
                "Orbstorm on {}\n({}). Peers on {threads} threads; dashed at their softer defaults.",
                setup.adapter(),
                setup.sort()
            ),
            scale: Scale::Log,
            x_label: "bodies",
            y_label: "median ms a tick",
            series,
        })
    }
}

fn set_ratios(rows: &mut [Row]) {
    for size in rows.chunk_by_mut(|a, b| (a.bodies, a.sleep) == (b.bodies, b.sleep)) {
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
        let row = |(bodies, tuned, ms)| Row {
            engine: String::new(),
            settings: String::new(),
            tuned,
            sleep: false,
            bodies,
            awake: bodies,
            settled_ticks: 0,
            warm_ticks: 0,
            timed_ticks: 0,
            tick_ms: Timing { median: Some(ms), p99: None },
            overlap_before: 0.0,
            overlap: Overlap::of(&[]),
            speed: Speed::of(&[]),
            ratio: None,
            hash: None,
        };
        let mut rows =
            [(9, false, 6.0), (9, true, 8.0), (9, true, 4.0), (9, false, 1.0), (20, false, 7.0)]
                .map(row);
        set_ratios(&mut rows);
        assert_eq!(rows.map(|row| row.ratio), [Some(1.5), Some(2.0), Some(1.0), Some(0.25), None]);
    }
}

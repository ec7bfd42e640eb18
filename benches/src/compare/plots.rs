//! The comparison's plots, of the rows with every body awake.

use super::row::Row;
use crate::plot::{Mark, Plot, Scale, Series};
use crate::results::Results;

/// For each scene, time against bodies, and then time against overlap at its largest size.
pub fn all(results: &Results<'_, Row>) -> Vec<Plot> {
    let rows: Vec<&Row> = results.rows.iter().filter(|row| !row.sleep).collect();
    let (setup, threads) = (&results.setup, &results.facts["threads"]);
    let machine =
        format!("Orbstorm on {}\n({}). Peers on {threads} threads", setup.adapter(), setup.sort());
    let scenes = rows.chunk_by(|a, b| a.scene == b.scene);
    scenes
        .flat_map(|rows| [against_bodies(rows, &machine), against_overlap(rows, &machine)])
        .collect()
}

fn against_bodies(rows: &[&Row], machine: &str) -> Plot {
    let mut plot = Plot {
        title: format!("Time for one tick of {}, with every body awake", rows[0].scene),
        subtitle: format!("{machine}; dashed at their defaults."),
        scale: Scale::Log,
        x_label: "bodies",
        y_label: "median ms a tick",
        series: Vec::new(),
    };
    // A peer's defaults come last, so that each engine has one colour in both plots.
    let (alike, defaults): (Vec<&Row>, _) = rows.iter().partition(|row| row.tuned || row.is_own());
    for (rows, mark) in [(alike, Mark::JoinedDots), (defaults, Mark::DashedDots)] {
        for row in rows {
            let origin = row.settings.split(':').next().unwrap_or_default();
            let point = row.tick_ms.median.map(|ms| [row.bodies.into(), ms]);
            plot.add(format!("{}, {origin}", row.engine), mark, point);
        }
    }
    plot
}

/// Each peer has a point for each trial of its search. Without contacts, stretch stands in.
fn against_overlap(rows: &[&Row], machine: &str) -> Plot {
    let Row { scene, size, .. } = rows[rows.len() - 1];
    let rows = || rows.iter().filter(|row| row.size == *size && (row.tuned || row.is_own()));
    let by_stretch = rows().all(|row| row.overlap.mean == 0.0 && row.stretch > 0.0);
    let point = |overlap, stretch, ms: Option<f64>| {
        ms.map(|ms| [if by_stretch { stretch } else { overlap }, ms])
    };
    let series = rows().map(|row| {
        let trials = row.trials.iter().map(|it| point(it.overlap, it.stretch, it.tick_ms));
        let own = point(row.overlap.mean, row.stretch, row.tick_ms.median).filter(|_| row.is_own());
        let mut points: Vec<_> = trials.chain([own]).flatten().collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        Series { label: row.engine.clone(), mark: Mark::JoinedDots, points }
    });
    let (softness, x_label) = match by_stretch {
        true => ("stretch", "mean stretch of links, in units"),
        false => ("overlap", "mean overlap, in units"),
    };
    Plot {
        title: format!("Time against {softness}, in {scene} at {size} bodies"),
        subtitle: format!("{machine}, at each setting tried. Lower left is better."),
        scale: Scale::Linear,
        x_label,
        y_label: "median ms a tick",
        series: series.collect(),
    }
}

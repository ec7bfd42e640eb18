//! Where the time of a typical tick goes.

use std::fmt;
use std::time::Duration;

use orbstorm_engine::Profile;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::measure::{Timing, milliseconds};
use crate::table::Table;

/// Times are medians over the ticks in which they could be had, and absent if there were none.
#[derive(Serialize)]
pub struct Summary {
    ticks: usize,
    gpu_ms: Option<f64>,
    stages: Vec<Stage>,
    host: Vec<Span>,
    /// Of the last tick.
    counters: Map<String, Value>,
}

#[derive(Serialize)]
struct Stage {
    name: &'static str,
    /// In the last tick that ran it.
    dispatches: usize,
    ms: Option<f64>,
}

#[derive(Serialize)]
struct Span {
    name: &'static str,
    ms: Option<f64>,
}

impl Summary {
    pub fn of(profiles: &[Profile]) -> Self {
        let median = |time: &dyn Fn(&Profile) -> Option<Duration>| {
            Timing::of(profiles.iter().filter_map(time).map(milliseconds)).median
        };
        let stage = |name| {
            let runs = |tick: &Profile| tick.stages.iter().filter(|run| run.name == name).count();
            let dispatches = profiles.iter().map(runs).rfind(|&runs| runs > 0).unwrap_or(0);
            let ms = median(&|tick| tick.by_stage().iter().find(|stage| stage.0 == name)?.1);
            Stage { name, dispatches, ms }
        };
        let span = |name| {
            let ms = median(&|tick| {
                let spans = tick.host.iter().filter(|span| span.name == name);
                spans.map(|span| span.time.end - span.time.start).reduce(|a, b| a + b)
            });
            Span { name, ms }
        };
        let stages = profiles.iter().flat_map(|tick| &tick.stages).map(|stage| stage.name);
        let spans = profiles.iter().flat_map(|tick| &tick.host).map(|span| span.name);
        Self {
            ticks: profiles.len(),
            gpu_ms: median(&Profile::gpu_time),
            stages: distinct(stages).map(stage).collect(),
            host: distinct(spans).map(span).collect(),
            counters: profiles.last().map(counters).unwrap_or_default(),
        }
    }
}

fn distinct(names: impl Iterator<Item = &'static str>) -> impl Iterator<Item = &'static str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(move |name| seen.insert(*name))
}

fn counters(Profile { counters, .. }: &Profile) -> Map<String, Value> {
    counters.named().map(|(name, count)| (name.to_owned(), count.into())).collect()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dispatches = self.stages.iter().map(|stage| stage.dispatches).sum();
        let all = Stage { name: "all", dispatches, ms: self.gpu_ms };
        // Medians do not add up to the median of the whole, so the shares are of their own sum.
        let sum: f64 = self.stages.iter().filter_map(|stage| stage.ms).sum();
        let shares = self.stages.iter().map(|stage| (stage, stage.ms.map(|ms| 100.0 * ms / sum)));
        let stages = shares.chain([(&all, all.ms.map(|_| 100.0))]).map(|(stage, percent)| {
            let Stage { name, dispatches, ms } = stage;
            vec![json!(name), json!(dispatches), json!(ms), json!(percent)]
        });
        let host = self.host.iter().map(|span| vec![json!(span.name), json!(span.ms)]);
        let counters = self.counters.iter().map(|(name, count)| vec![json!(name), count.clone()]);
        write!(f, "Medians over the last {} ticks, and the counters of the last:", self.ticks)?;
        [
            Table { headings: vec!["GPU stage", "dispatches", "ms", "%"], rows: stages.collect() },
            Table { headings: vec!["host", "ms"], rows: host.collect() },
            Table { headings: vec!["counter", "count"], rows: counters.collect() },
        ]
        .iter()
        .try_for_each(|table| write!(f, "\n\n{table}"))
    }
}

#[cfg(test)]
mod tests {
    use orbstorm_engine::{Gpu, Scene, World};

    use super::*;
    use crate::measure::advance;

    #[test]
    fn the_shares_add_up_though_the_medians_do_not() {
        let stages = [("bin", 1.0), ("solve", 3.0)].map(|(name, ms)| Stage {
            name,
            dispatches: 1,
            ms: Some(ms),
        });
        let (host, counters) = Default::default();
        let summary =
            Summary { ticks: 9, gpu_ms: Some(10.0), stages: stages.into(), host, counters };
        let table = summary.to_string();
        let share = |name| table.lines().find(|line| line.contains(name)).unwrap();
        assert!(share("bin").contains("25") && share("solve").contains("75"), "{table}");
    }

    #[test]
    fn without_timestamps_gpu_times_are_unavailable_and_the_rest_is_given() {
        let best = pollster::block_on(Gpu::headless()).unwrap();
        let plain = orbstorm_engine::wgpu::DeviceDescriptor {
            required_limits: Gpu::limits(),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(best.adapter().unwrap().request_device(&plain)).unwrap();
        let scene = Scene::built_in("pile", Some(20)).unwrap();
        let mut world = World::new(&Gpu::from_device(device, queue), &scene).unwrap();
        world.set_profiling(true);
        advance(&mut world, 2).unwrap();

        let summary = Summary::of(&std::iter::from_fn(|| world.next_profile()).collect::<Vec<_>>());
        assert_eq!((summary.ticks, summary.gpu_ms), (2, None));
        assert!(summary.stages.len() > 5 && summary.stages.iter().all(|stage| stage.ms.is_none()));
        assert!(summary.host[0].ms.is_some());
        assert_eq!(summary.counters["bodies"], 20);
        let unavailable = summary.to_string().matches("unavailable").count();
        assert_eq!(unavailable, 2 * (summary.stages.len() + 1));
    }
}

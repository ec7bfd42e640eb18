//! Where the time of a typical tick goes.

use std::fmt;

use orbstorm_engine::{Breakdown, Profile, Roofline, StageCost};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::measure::{Figure, Timing, milliseconds};
use crate::table::Table;

/// Times are medians over the ticks in which they could be had, and absent if there were none.
#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub breakdown: Breakdown,
    /// The total's time.
    gpu_ms: Option<f64>,
    #[serde(flatten)]
    roofline: Option<Roofline>,
    host: Vec<Span>,
    /// Of the last tick.
    counters: Map<String, Value>,
}

#[derive(Serialize)]
struct Span {
    name: &'static str,
    ms: Option<f64>,
}

impl Summary {
    pub fn of(profiles: &[Profile], roofline: Option<Roofline>) -> Self {
        let span = |name| {
            let times = profiles.iter().filter_map(|tick| {
                let spans = tick.host.iter().filter(|span| span.name == name);
                spans.map(|span| span.time.end - span.time.start).reduce(|a, b| a + b)
            });
            Span { name, ms: Timing::of(times.map(milliseconds)).median }
        };
        let spans = profiles.iter().flat_map(|tick| &tick.host).map(|span| span.name);
        let breakdown = Breakdown::of(profiles, roofline);
        Self {
            gpu_ms: breakdown.total.ms,
            breakdown,
            roofline,
            host: distinct(spans).map(span).collect(),
            counters: profiles.last().map(counters).unwrap_or_default(),
        }
    }

    pub fn stages(&self) -> Table {
        let row = |&StageCost { name, dispatches, ms, percent, bytes, gb_per_s, limit, .. }| {
            let limit = limit.map_or(String::new(), |limit| limit.to_string());
            let figures = [ms, percent, Some(bytes as f64 / 1e6), gb_per_s].map(|it| json!(it));
            [&[json!(name), json!(dispatches)][..], &figures, &[json!(limit)]].concat()
        };
        Table {
            headings: vec!["GPU stage", "dispatches", "ms", "%", "MB", "GB/s", "limit"],
            rows: self.breakdown.stages.iter().chain([&self.breakdown.total]).map(row).collect(),
        }
    }

    /// The tick's distance from the floor, in a sentence or two.
    pub fn floor(&self) -> String {
        let Breakdown { floor_ms, over_floor, .. } = self.breakdown;
        let Some(Roofline { copy_gb_per_s, dispatch_us, .. }) = self.roofline else {
            return "The floor was not measured.".to_owned();
        };
        let [copy, dispatch, floor] =
            [Some(copy_gb_per_s), Some(dispatch_us), floor_ms].map(Figure);
        let distance = over_floor.map(|over| format!(" Profiled, it takes {over:.1} times that."));
        format!(
            "This adapter copies {copy} GB/s, and an empty dispatch takes {dispatch} µs. So the \
             tick's floor is {floor} ms.{} A profile times each dispatch alone, so a small world's \
             tick can take several times as long as it does unprofiled. Its cheapest stage shows \
             what a dispatch then costs.",
            distance.unwrap_or_default()
        )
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
        let host = self.host.iter().map(|span| vec![json!(span.name), json!(span.ms)]);
        let counters = self.counters.iter().map(|(name, count)| vec![json!(name), count.clone()]);
        let ticks = self.breakdown.ticks;
        writeln!(f, "A typical tick of the last {ticks}, and the counters of the last:")?;
        write!(f, "\n{}\n\n{}", self.stages(), self.floor())?;
        self.breakdown.hints.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))?;
        [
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

        let profiles: Vec<_> = std::iter::from_fn(|| world.next_profile()).collect();
        let summary = Summary::of(&profiles, Some(Roofline::new(10.0, 5.0)));
        let Breakdown { ticks, stages, floor_ms, .. } = &summary.breakdown;
        assert_eq!((*ticks, summary.gpu_ms), (2, None));
        assert!(stages.len() > 5 && stages.iter().all(|stage| stage.ms.is_none()));
        assert!(summary.host[0].ms.is_some() && floor_ms.is_some());
        assert_eq!(summary.counters["bodies"], 20);
        let unavailable = summary.to_string().matches("unavailable").count();
        assert_eq!(unavailable, 3 * (stages.len() + 1));
    }
}

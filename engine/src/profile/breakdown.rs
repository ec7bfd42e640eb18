//! What each stage of a typical tick costs, and what limits it.

use std::fmt;

use serde::Serialize;

use super::{Hint, Profile, Roofline};

/// The cost of a typical tick, stage by stage.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// How many profiles it is drawn from.
    pub ticks: usize,
    /// In the order that they first ran.
    pub stages: Vec<StageCost>,
    /// The sum of the stages, named `all`.
    pub total: StageCost,
    /// The [floor](Roofline::floor_ms) for the total's bytes and dispatches.
    pub floor_ms: Option<f64>,
    /// The total's time over that floor. A world that fits in the caches can be under 1.
    pub over_floor: Option<f64>,
    /// What in the last tick's work is out of the ordinary.
    pub hints: Vec<Hint>,
}

/// One stage's part in a typical tick. Its time and bytes are medians over the ticks that ran it,
/// times the share of the ticks that did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct StageCost {
    /// The shader's entry point.
    pub name: &'static str,
    /// In the last tick.
    pub dispatches: usize,
    /// None without timestamps, as are the figures that follow from it.
    pub ms: Option<f64>,
    /// Of the total's time.
    pub percent: Option<f64>,
    /// Read and written, as counted from the buffers' layouts.
    pub bytes: u64,
    /// Its bytes over its time.
    pub gb_per_s: Option<f64>,
    /// None without a [`Roofline`].
    pub limit: Option<Limit>,
    /// The mean over all the ticks.
    #[serde(skip)]
    mean_dispatches: f64,
}

/// The largest of the three parts of a stage's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    /// Its bytes, at the adapter's copy bandwidth.
    Memory,
    /// Its dispatches, at the cost of an empty one, or of the profile's cheapest if that is more.
    Dispatch,
    /// What those two leave: arithmetic, divergence, atomics and scattered reads.
    Compute,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Memory => "memory",
            Self::Dispatch => "dispatch",
            Self::Compute => "compute",
        })
    }
}

impl Breakdown {
    /// Sums up `profiles`, which were taken on an adapter with that `roofline`.
    pub fn of<'a>(
        profiles: impl IntoIterator<Item = &'a Profile>,
        roofline: Option<Roofline>,
    ) -> Self {
        let profiles: Vec<&Profile> = profiles.into_iter().collect();
        let mut stages: Vec<StageCost> = Vec::new();
        for span in profiles.iter().flat_map(|profile| &profile.stages) {
            if stages.iter().all(|stage| stage.name != span.name) {
                stages.push(StageCost::of(span.name, &profiles));
            }
        }
        let mut total = StageCost {
            name: "all",
            dispatches: stages.iter().map(|stage| stage.dispatches).sum(),
            ms: stages.iter().map(|stage| stage.ms).reduce(|a, b| Some(a? + b?)).flatten(),
            bytes: stages.iter().map(|stage| stage.bytes).sum(),
            mean_dispatches: stages.iter().map(|stage| stage.mean_dispatches).sum(),
            ..Default::default()
        };
        let total_ms = total.ms;
        // A timed pass costs several times a plain dispatch. One stage always does next to nothing.
        let each = stages.iter().filter_map(|it| Some(it.ms? / it.mean_dispatches));
        let pass_ms = each.reduce(f64::min).unwrap_or(0.0);
        for stage in stages.iter_mut().chain([&mut total]) {
            stage.percent = stage.ms.zip(total_ms).map(|(ms, total)| 100.0 * ms / total);
            stage.gb_per_s = stage.ms.map(|ms| stage.bytes as f64 / ms / 1e6);
            stage.limit =
                stage.ms.zip(roofline).map(|(ms, it)| stage.largest_part(ms, pass_ms, it));
        }
        let floor_ms = roofline
            .filter(|_| !stages.is_empty())
            .map(|it| it.floor_ms(total.bytes as f64, total.mean_dispatches));
        Self {
            ticks: profiles.len(),
            over_floor: total_ms.zip(floor_ms).map(|(ms, floor)| ms / floor),
            hints: profiles.last().map(|last| Hint::for_tick(last)).unwrap_or_default(),
            stages,
            total,
            floor_ms,
        }
    }
}

impl StageCost {
    fn of(name: &'static str, profiles: &[&Profile]) -> Self {
        let (mut times, mut bytes, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        for profile in profiles {
            let spans = || profile.stages.iter().filter(|span| span.name == name);
            if spans().next().is_some() {
                let seconds = spans().map(|span| Some(span.duration()?.as_secs_f64()));
                times.extend(seconds.sum::<Option<f64>>());
                bytes.push(spans().map(|span| span.bytes as f64).sum());
                counts.push(spans().count());
            }
        }
        let share = counts.len() as f64 / profiles.len() as f64;
        Self {
            name,
            dispatches: profiles
                .last()
                .map_or(0, |last| last.stages.iter().filter(|it| it.name == name).count()),
            ms: median(times).map(|seconds| 1e3 * seconds * share),
            bytes: (median(bytes).unwrap_or(0.0) * share).round() as u64,
            mean_dispatches: counts.iter().sum::<usize>() as f64 / profiles.len() as f64,
            ..Default::default()
        }
    }

    fn largest_part(&self, ms: f64, pass_ms: f64, roofline: Roofline) -> Limit {
        let memory = roofline.memory_ms(self.bytes as f64);
        let dispatch =
            roofline.dispatch_ms(self.mean_dispatches).max(pass_ms * self.mean_dispatches);
        match ms - memory - dispatch {
            rest if rest > memory.max(dispatch) => Limit::Compute,
            _ if memory > dispatch => Limit::Memory,
            _ => Limit::Dispatch,
        }
    }
}

/// By nearest rank.
pub(crate) fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len().checked_sub(1)? / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::StageSpan;

    /// Each dispatch as its name, milliseconds and megabytes.
    fn tick(spans: &[(&'static str, f64, u64)]) -> Profile {
        let span = |&(name, ms, mb): &(_, f64, u64)| StageSpan {
            name,
            time: Some(1.0..1.0 + ms / 1e3),
            bytes: mb * 1_000_000,
        };
        Profile { stages: spans.iter().map(span).collect(), ..Default::default() }
    }

    fn rounded(figure: Option<f64>) -> f64 {
        (1e3 * figure.unwrap()).round() / 1e3
    }

    #[test]
    fn the_stages_add_up_to_the_total_though_some_are_rare_and_medians_do_not_add() {
        let profiles = [
            tick(&[("bin", 1.0, 1), ("solve", 9.0, 2)]),
            tick(&[("bin", 9.0, 1), ("solve", 2.0, 2)]),
            tick(&[("bin", 1.0, 1), ("solve", 2.0, 2), ("rare", 4.0, 8)]),
            tick(&[("bin", 1.0, 1), ("solve", 1.0, 1), ("solve", 1.0, 1)]),
        ];
        let Breakdown { stages, total, floor_ms, .. } = Breakdown::of(&profiles, None);
        let figures = |it: &StageCost| (it.name, rounded(it.ms), rounded(it.percent), it.bytes);
        assert_eq!(
            stages.iter().chain([&total]).map(figures).collect::<Vec<_>>(),
            [
                ("bin", 1.0, 25.0, 1_000_000),
                ("solve", 2.0, 50.0, 2_000_000),
                ("rare", 1.0, 25.0, 2_000_000),
                ("all", 4.0, 100.0, 5_000_000)
            ]
        );
        assert_eq!((stages[1].dispatches, total.limit, floor_ms), (2, None, None));
    }

    #[test]
    fn a_stage_is_limited_by_the_largest_part_of_its_time() {
        // A megabyte takes 0.1 ms, and a dispatch 0.05.
        let roofline = Roofline::new(10.0, 50.0);
        let profile = tick(&[("copies", 1.2, 10), ("idles", 0.06, 0), ("thinks", 2.34, 5)]);
        let breakdown = Breakdown::of([&profile], Some(roofline));
        let limits: Vec<_> = breakdown.stages.iter().map(|stage| stage.limit.unwrap()).collect();
        assert_eq!(limits, [Limit::Memory, Limit::Dispatch, Limit::Compute]);
        assert_eq!(rounded(breakdown.stages[0].gb_per_s), 8.333);
        assert_eq!([breakdown.floor_ms, breakdown.over_floor].map(rounded), [1.65, 2.182]);
        assert_eq!(Breakdown::of([], Some(roofline)).floor_ms, None);

        let costly_passes = tick(&[("idles", 0.3, 0), ("does little", 0.4, 0), ("thinks", 2.0, 0)]);
        let stages = Breakdown::of([&costly_passes], Some(roofline)).stages;
        let limits: Vec<_> = stages.iter().map(|stage| stage.limit.unwrap()).collect();
        assert_eq!(limits, [Limit::Dispatch, Limit::Dispatch, Limit::Compute]);
    }
}

//! The profiles of recent ticks, and the figures that are drawn from them.

use std::collections::VecDeque;
use std::time::Duration;

use orbstorm_engine::{Breakdown, Profile, World};

use super::floor::Floor;

/// A second's worth.
pub const TICKS: usize = 120;

#[derive(Default)]
pub struct History {
    /// The oldest first.
    pub samples: VecDeque<Profile>,
    /// Every stage seen, in the order that they first ran, so that each keeps its colour.
    stages: Vec<&'static str>,
    pub(super) floor: Floor,
}

impl History {
    /// Takes in the profiles that have come back.
    pub fn follow(&mut self, world: &mut World) {
        while let Some(profile) = world.next_profile() {
            self.record(profile);
        }
        if self.samples.back().is_some_and(|newest| newest.gpu_time().is_some()) {
            self.floor.measure(world.gpu());
        }
    }

    fn record(&mut self, profile: Profile) {
        for span in &profile.stages {
            if !self.stages.contains(&span.name) {
                self.stages.push(span.name);
            }
        }
        if self.samples.len() == TICKS {
            self.samples.pop_front();
        }
        self.samples.push_back(profile);
    }

    /// Forgets the ticks, and keeps what is known of the adapter.
    pub fn clear(&mut self) {
        (self.samples, self.stages) = Default::default();
    }

    pub fn breakdown(&self) -> Breakdown {
        Breakdown::of(&self.samples, self.floor.roofline())
    }

    /// A stage's place among all that have been seen.
    pub fn place(&self, stage: &str) -> usize {
        self.stages.iter().position(|&seen| seen == stage).unwrap_or_default()
    }

    /// Each of the newest tick's host spans, with its median in milliseconds.
    pub fn host_times(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        self.samples.back().into_iter().flat_map(|sample| &sample.host).map(|newest| {
            let all = self.samples.iter().flat_map(|sample| &sample.host);
            let alike = all.filter(|span| span.name == newest.name);
            (newest.name, quantile(alike.map(|span| ms(span.time.end - span.time.start)), 0.5))
        })
    }

    /// A round time for the top of a graph. A few spikes may pass it, so that they flatten nothing.
    pub fn ceiling(&self) -> Option<f64> {
        let most = 1.1 * quantile(self.samples.iter().filter_map(Profile::gpu_time).map(ms), 0.9)?;
        let decade = 10_f64.powf(most.log10().floor());
        [1.5, 2.0, 3.0, 5.0, 7.5, 10.0].map(|step| step * decade).into_iter().find(|&it| it >= most)
    }
}

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The value that `share` of them lie below, if there are any.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len().saturating_sub(1) as f64 * share) as usize).copied()
}

#[cfg(test)]
mod tests {
    use orbstorm_engine::Scene;

    use super::*;
    use orbstorm_testing::gpu;

    fn world() -> World {
        let mut world = World::new(gpu(), &Scene::built_in("pile", Some(20)).unwrap()).unwrap();
        world.set_profiling(true);
        world.step(1);
        pollster::block_on(world.finish()).unwrap();
        world
    }

    /// Ticks in which `bin` takes a millisecond, and `solve` these.
    fn history(solves: impl IntoIterator<Item = Option<f64>>) -> History {
        let (mut history, mut profile) = (History::default(), world().next_profile().unwrap());
        profile.stages.truncate(2);
        for solve in solves {
            for (span, (name, ms)) in
                profile.stages.iter_mut().zip([("bin", Some(1.0)), ("solve", solve)])
            {
                (span.name, span.time) = (name, ms.map(|ms| 0.0..ms / 1e3));
            }
            history.record(profile.clone());
        }
        history
    }

    fn times(history: &History) -> Vec<(&'static str, Option<f64>)> {
        let Breakdown { stages, total, .. } = history.breakdown();
        stages.iter().chain([&total]).map(|stage| (stage.name, stage.ms)).collect()
    }

    #[test]
    fn a_missing_time_is_unavailable_and_never_counts_as_zero() {
        let never = history([None; 3]);
        assert_eq!(times(&never), [("bin", Some(1.0)), ("solve", None), ("all", None)]);
        assert_eq!(never.ceiling(), None);
        assert!(never.host_times().any(|(name, ms)| name == "encode" && ms.is_some()));
        assert_eq!(times(&history([None, None, Some(3.0)]))[2], ("all", Some(4.0)));
    }

    #[test]
    fn one_slow_tick_moves_neither_the_figures_nor_the_scale() {
        let history = history([Some(900.0)].into_iter().chain([Some(3.0); 20]));
        assert_eq!((history.breakdown().total.ms, history.ceiling()), (Some(4.0), Some(5.0)));
    }

    #[test]
    fn old_ticks_go_and_the_stages_that_remain_keep_their_colours() {
        let mut history = history([Some(2.0)]);
        let mut profile = history.samples[0].clone();
        profile.stages.remove(0);
        (0..TICKS).for_each(|_| history.record(profile.clone()));
        assert_eq!((history.samples.len(), history.place("solve")), (TICKS, 1));
        assert_eq!(times(&history), [("solve", Some(2.0)), ("all", Some(2.0))]);
    }

    #[test]
    fn each_stage_has_a_limit_once_a_tick_has_been_timed() {
        let (mut history, mut world) = (History::default(), world());
        history.follow(&mut world);
        assert!(history.samples[0].gpu_time().is_some());
        // Another test's thread may be the one that delivers a readback, so it can take frames.
        for _ in 0..1000 {
            if history.floor.roofline().is_none() {
                std::thread::sleep(Duration::from_millis(10));
                history.follow(&mut world);
            }
        }
        let Breakdown { stages, over_floor, .. } = history.breakdown();
        assert!(
            stages.len() > 5 && stages.iter().all(|it| it.limit.is_some()) && over_floor.is_some()
        );
        history.clear();
        assert!(history.samples.is_empty() && history.floor.roofline().is_some());
    }
}

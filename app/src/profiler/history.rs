//! The profiles of recent ticks, and the figures that are drawn from them.

use std::collections::VecDeque;
use std::time::Duration;

use orbstorm_engine::{Counters, Profile};

/// A second's worth.
pub const TICKS: usize = 120;

/// One tick, in milliseconds.
#[derive(Default)]
pub struct Sample {
    /// None where the timestamps were unusable.
    pub stages: Vec<(&'static str, Option<f64>)>,
    pub host: Vec<(&'static str, f64)>,
    pub counters: Counters,
}

impl From<Profile> for Sample {
    fn from(profile: Profile) -> Self {
        let ms = |time: Duration| time.as_secs_f64() * 1e3;
        let (stages, host) = (profile.by_stage().into_iter(), profile.host.iter());
        Self {
            stages: stages.map(|(name, time)| (name, time.map(ms))).collect(),
            host: host.map(|span| (span.name, ms(span.time.end - span.time.start))).collect(),
            counters: profile.counters,
        }
    }
}

impl Sample {
    /// If every stage was timed.
    pub fn total(&self) -> Option<f64> {
        self.stages.iter().map(|&(_, time)| time).sum()
    }
}

#[derive(Default)]
pub struct History {
    /// The oldest first.
    pub samples: VecDeque<Sample>,
    /// Every stage seen, in the order that they first ran, so that each keeps its colour.
    pub stages: Vec<&'static str>,
}

impl History {
    pub fn record(&mut self, sample: Sample) {
        for &(name, _) in &sample.stages {
            if !self.stages.contains(&name) {
                self.stages.push(name);
            }
        }
        if self.samples.len() == TICKS {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }

    /// The median over the ticks that were timed in full.
    pub fn total(&self) -> Option<f64> {
        quantile(self.samples.iter().filter_map(Sample::total), 0.5)
    }

    /// Each stage that ran lately, with its place in `stages` and the median of the times it has.
    pub fn stage_times(&self) -> impl Iterator<Item = (usize, &'static str, Option<f64>)> {
        self.stages.iter().enumerate().filter_map(|(place, &stage)| {
            let all = self.samples.iter().flat_map(|sample| &sample.stages);
            let mut runs = all.filter(|(name, _)| *name == stage).peekable();
            runs.peek()?;
            Some((place, stage, quantile(runs.filter_map(|&(_, time)| time), 0.5)))
        })
    }

    /// Each of the newest tick's host spans, with its median.
    pub fn host_times(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        self.samples.back().into_iter().flat_map(|sample| &sample.host).map(|&(span, _)| {
            let all = self.samples.iter().flat_map(|sample| &sample.host);
            (span, quantile(all.filter(|(name, _)| *name == span).map(|&(_, time)| time), 0.5))
        })
    }

    /// A round time for the top of a graph. A few spikes may pass it, so that they flatten nothing.
    pub fn ceiling(&self) -> Option<f64> {
        let most = 1.1 * quantile(self.samples.iter().filter_map(Sample::total), 0.9)?;
        let decade = 10_f64.powf(most.log10().floor());
        [1.5, 2.0, 3.0, 5.0, 7.5, 10.0].map(|step| step * decade).into_iter().find(|&it| it >= most)
    }
}

/// The value that `share` of them lie below, if there are any.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len().saturating_sub(1) as f64 * share) as usize).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(solves: impl IntoIterator<Item = Option<f64>>) -> History {
        let mut history = History::default();
        for solve in solves {
            let stages = vec![("bin", Some(1.0)), ("solve", solve)];
            history.record(Sample { stages, host: vec![("encode", 0.25)], ..Default::default() });
        }
        history
    }

    #[test]
    fn a_missing_time_is_unavailable_and_never_counts_as_zero() {
        let never = history([None; 3]);
        assert_eq!((never.total(), never.ceiling()), (None, None));
        assert!(never.stage_times().eq([(0, "bin", Some(1.0)), (1, "solve", None)]));
        assert!(never.host_times().eq([("encode", Some(0.25))]));
        assert_eq!(history([None, None, Some(3.0)]).total(), Some(4.0));
    }

    #[test]
    fn one_slow_tick_moves_neither_the_figures_nor_the_scale() {
        let history = history([Some(900.0)].into_iter().chain([Some(3.0); 20]));
        assert_eq!((history.total(), history.ceiling()), (Some(4.0), Some(5.0)));
    }

    #[test]
    fn old_ticks_go_and_the_stages_that_remain_keep_their_colours() {
        let mut history = history([Some(3.0)]);
        for _ in 0..TICKS {
            history.record(Sample { stages: vec![("solve", Some(2.0))], ..Default::default() });
        }
        assert_eq!(history.samples.len(), TICKS);
        assert!(history.stage_times().eq([(1, "solve", Some(2.0))]));
    }
}

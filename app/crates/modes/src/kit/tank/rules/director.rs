//! When storms come: calm → warning → storm → calm.

use serde::{Deserialize, Serialize};

/// The storms of one mode and difficulty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climate {
    /// The lengths of the phases, in ticks. None is 0.
    pub calm: u64,
    pub warning: u64,
    pub storm: u64,
    /// Scales forces, and the speed of machines.
    pub strength: f64,
    /// On the score, in a storm of one hazard.
    pub multiplier: f64,
    /// How far each storm lowers the danger line, in units.
    pub sinks: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Calm,
    /// It shows what is coming, and changes nothing.
    Warning,
    Storm,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Director {
    pub phase: Phase,
    /// The storms that have passed.
    pub cycle: u32,
    /// Ticks into the phase.
    elapsed: u64,
}

impl Director {
    /// Lets `ticks` pass, and gives each phase that began, with its cycle.
    pub fn advance(&mut self, climate: &Climate, ticks: u64) -> Vec<(Phase, u32)> {
        let mut changes = Vec::new();
        self.elapsed += ticks;
        while let Some(left_over) = self.elapsed.checked_sub(self.length(climate)) {
            self.elapsed = left_over;
            (self.phase, self.cycle) = match self.phase {
                Phase::Calm => (Phase::Warning, self.cycle),
                Phase::Warning => (Phase::Storm, self.cycle),
                Phase::Storm => (Phase::Calm, self.cycle.saturating_add(1)),
            };
            changes.push((self.phase, self.cycle));
        }
        changes
    }

    pub fn ticks_left(&self, climate: &Climate) -> u64 {
        self.length(climate).saturating_sub(self.elapsed)
    }

    /// The share of the phase that has passed.
    pub fn progress(&self, climate: &Climate) -> f64 {
        self.elapsed as f64 / self.length(climate) as f64
    }

    /// The storms that have passed, with the part of one that is raging.
    pub fn storms_endured(&self, climate: &Climate) -> f64 {
        f64::from(self.cycle)
            + if self.phase == Phase::Storm { self.progress(climate) } else { 0.0 }
    }

    fn length(&self, climate: &Climate) -> u64 {
        match self.phase {
            Phase::Calm => climate.calm,
            Phase::Warning => climate.warning,
            Phase::Storm => climate.storm,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Phase::*;
    use super::*;

    const CLIMATE: Climate =
        Climate { calm: 100, warning: 20, storm: 50, strength: 1.0, multiplier: 2.0, sinks: 0.0 };

    #[test]
    fn one_long_step_reports_each_change_and_carries_what_is_left() {
        let mut director = Director::default();
        assert_eq!(director.advance(&CLIMATE, 99), []);
        assert_eq!(
            director.advance(&CLIMATE, 178),
            [(Warning, 0), (Storm, 0), (Calm, 1), (Warning, 1)]
        );
        assert_eq!(director.ticks_left(&CLIMATE), 13);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn how_time_is_cut_up_changes_nothing(steps in prop::collection::vec(0..400u64, 0..30)) {
            let (mut cut, mut whole) = (Director::default(), Director::default());
            let changes: Vec<_> = steps.iter().flat_map(|&step| cut.advance(&CLIMATE, step)).collect();
            prop_assert_eq!(changes, whole.advance(&CLIMATE, steps.iter().sum()));
            prop_assert_eq!(cut, whole);
        }
    }
}

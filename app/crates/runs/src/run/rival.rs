//! A replay to race against. Its checkpoints give its pace, so it needs no world of its own.

use anyhow::{Result, bail, ensure};

use super::Replay;
use crate::rules::{Mode, Setup};

#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    /// The race has the same seed and the same moves.
    pub setup: Setup,
    /// Ticks and the points by then, from the start to the end.
    pace: Vec<(u64, u64)>,
}

impl Rival {
    /// Whether its runs are a contest of points alone.
    pub fn is_raced(mode: Mode) -> bool {
        matches!(mode, Mode::Classic { .. } | Mode::Endless { .. })
    }

    /// An error says why `replay` cannot be raced.
    pub fn of(replay: &Replay) -> Result<Self> {
        let &Replay { setup, ticks, tally, .. } = replay;
        if !Self::is_raced(setup.mode) {
            bail!(
                "it is of {}, and races are of Classic, Endless or the daily run",
                setup.mode.name()
            );
        }
        if let Some(why) = replay.why_unverifiable() {
            bail!(why);
        }
        let is_its_day = setup.daily.is_none_or(|day| setup == Setup::daily(day));
        ensure!(is_its_day, "it is corrupt: it is not the run of its day");
        let checkpoints = replay.checkpoints.iter().map(|it| (it.tick, it.points));
        let pace: Vec<_> =
            [(0, 0)].into_iter().chain(checkpoints).chain([(ticks, tally.points)]).collect();
        ensure!(pace.is_sorted_by_key(|&(_, points)| points), "it is corrupt: its score goes down");
        Ok(Self { setup, pace })
    }

    /// At its end.
    pub fn points(&self) -> u64 {
        self.points_at(u64::MAX)
    }

    /// They rise evenly from one checkpoint to the next.
    pub fn points_at(&self, tick: u64) -> u64 {
        let next = self.pace.partition_point(|&(its, _)| its <= tick);
        let (since, points) = self.pace[next - 1];
        let Some(&(until, more)) = self.pace.get(next) else { return points };
        points
            + (u128::from(more - points) * u128::from(tick - since) / u128::from(until - since))
                as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Checkpoint;

    fn replay() -> Replay {
        let mut replay = Replay::new(Setup::daily(20_000));
        let checkpoint = |(tick, points)| Checkpoint { tick, hash: 0, points };
        replay.checkpoints = [(600, 100), (1200, 700), (1500, 700)].map(checkpoint).into();
        (replay.ticks, replay.tally.points) = (1500, 730);
        replay
    }

    #[test]
    fn its_points_follow_its_checkpoints_and_stay_at_its_result() {
        let rival = Rival::of(&replay()).unwrap();
        let points = [0, 300, 600, 900, 1499, 1500, 9000].map(|tick| rival.points_at(tick));
        assert_eq!((points, rival.points()), ([0, 50, 100, 400, 700, 730, 730], 730));
    }

    #[test]
    fn one_of_another_mode_or_other_rules_or_that_is_corrupt_says_so() {
        let why = |spoil: fn(&mut Replay)| {
            let mut replay = replay();
            spoil(&mut replay);
            Rival::of(&replay).unwrap_err().to_string()
        };
        assert!(why(|it| it.setup.mode = Mode::Rings).starts_with("it is of Rings"));
        assert!(why(|it| it.rules_revision += 1).contains("rules revision"));
        assert!(why(|it| it.setup.seed += 1).contains("not the run of its day"));
        assert!(why(|it| it.tally.points = 5).contains("its score goes down"));
    }
}

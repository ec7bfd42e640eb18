//! From the ratios of paired rounds to an interval and a verdict.
//!
//! Other work on a machine gives times a long tail, which would mislead a mean and a t-test. So this
//! is the median, with the sign test's interval, which assumes no distribution.

use serde::Serialize;

/// With fewer, even the least and the greatest ratio miss the median more than 5% of the time.
pub const FEWEST_ROUNDS: u32 = 6;
/// 2 to the minus this is still a normal `f64`.
pub const MOST_ROUNDS: u32 = 1000;
/// The most chance that the true median lies beyond one end of the interval. It is halved after the
/// first batch, since stopping at a narrow interval favours those that are narrow by luck.
const TAIL: f64 = 0.025;
/// The rounds between two looks at the interval.
pub const BATCH: u32 = 14;
/// An interval whose ends are within this ratio cannot hold both 1 and a difference of 15%.
const NARROW: f64 = 1.13;

#[derive(Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub ratio: f64,
    pub interval: [f64; 2],
    pub verdict: &'static str,
}

impl Estimate {
    /// From each side's times, in from `FEWEST_ROUNDS` to `MOST_ROUNDS` rounds.
    pub fn of(a: &[f64], b: &[f64]) -> Self {
        let mut ratios: Vec<f64> = a.iter().zip(b).map(|(a, b)| b / a).collect();
        ratios.sort_by(f64::total_cmp);
        let (count, rank) = (ratios.len(), rank_of_bound(ratios.len()));
        let (low, high) = (ratios[rank - 1], ratios[count - rank]);
        let verdict = match (high < 1.0, low > 1.0) {
            (true, _) => "faster",
            (_, true) => "slower",
            _ => "no difference",
        };
        // The geometric mean of the middle two, so that swapping the sides inverts the ratio.
        let ratio = (ratios[(count - 1) / 2] * ratios[count / 2]).sqrt();
        Self { ratio, interval: [low, high], verdict }
    }

    pub fn is_narrow(&self) -> bool {
        self.interval[1] <= NARROW * self.interval[0]
    }

    /// It looks at the interval's width alone. Stopping at the first verdict would give chance
    /// many tries to make one.
    pub fn wants_a_batch([a, b]: &[Vec<f64>; 2]) -> bool {
        let rounds = a.len() as u32;
        rounds.is_multiple_of(BATCH) && rounds + BATCH <= MOST_ROUNDS && !Self::of(a, b).is_narrow()
    }
}

/// The largest k for which fewer than k heads in `count` tosses has the tail's chance at most.
fn rank_of_bound(count: usize) -> usize {
    let mut chance = 0.5_f64.powi(count as i32);
    let (mut rank, mut total) = (0, chance);
    let tail = if count > BATCH as usize { TAIL / 2.0 } else { TAIL };
    while total <= tail {
        chance *= (count - rank) as f64 / (rank + 1) as f64;
        total += chance;
        rank += 1;
    }
    rank
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    #[test]
    fn the_bounds_are_those_of_the_binomial_distribution() {
        let counts = [FEWEST_ROUNDS - 1, FEWEST_ROUNDS, 9, 14, 20, 100, MOST_ROUNDS];
        assert_eq!(counts.map(|count| rank_of_bound(count as usize)), [0, 1, 2, 3, 5, 39, 465]);
    }

    #[test]
    fn one_wild_round_neither_makes_nor_hides_a_difference() {
        let (steady, slower) = ([1.0; 9], [1.1, 1.2, 0.1, 1.25, 1.3, 1.25, 9.0, 1.15, 1.4]);
        let faster = Estimate::of(&slower, &steady);
        let expected = Estimate { ratio: 1.25, interval: [1.1, 1.4], verdict: "slower" };
        assert_eq!((Estimate::of(&steady, &slower), faster.verdict), (expected, "faster"));
        let alike = [0.98, 1.01, 0.99, 1.02, 1.01, 1.03, 9.0, 1.01, 1.02];
        assert_eq!(Estimate::of(&steady, &alike).verdict, "no difference");
    }

    /// Of 400 comparisons in which other work slows a run by `noise` on average, those that end
    /// with this verdict.
    fn verdicts(verdict: &str, ratio: f64, noise: f64) -> usize {
        let mut rng = Pcg32::new(7, 11);
        let mut time = || 1.0 - noise * ((f64::from(rng.next_u32()) + 0.5) / 2_f64.powi(32)).ln();
        let mut compare = || {
            let mut times = [Vec::new(), Vec::new()];
            while times[0].is_empty() || Estimate::wants_a_batch(&times) {
                for _ in 0..BATCH {
                    times[0].push(time());
                    times[1].push(ratio * time());
                }
            }
            Estimate::of(&times[0], &times[1]).verdict
        };
        (0..400).filter(|_| compare() == verdict).count()
    }

    #[test]
    fn noise_costs_rounds_and_changes_few_verdicts() {
        for noise in [0.02, 0.2, 0.5] {
            let right = [verdicts("no difference", 1.0, noise), verdicts("slower", 1.15, noise)];
            assert!(right.iter().all(|&count| count >= 380), "{noise}: {right:?}");
        }
    }
}

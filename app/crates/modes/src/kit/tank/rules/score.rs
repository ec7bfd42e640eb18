//! Points, chains and Fever.

use orbstorm_runs::rules::{Tally, ticks};
use serde::{Deserialize, Serialize};

use super::{Chain, Notice};

pub const FEVER_CHAIN: u32 = 5;
const FEVER_TICKS: u64 = ticks(6.0);
pub const FEVER_MULTIPLIER: f64 = 2.0;
/// The time that the usual rate of merges is taken over, and how much of it in excess is a link.
const USUAL_OVER: u64 = ticks(6.0);
const SURGE_A_LINK: u64 = ticks(0.35);

/// What one merge earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Award {
    pub points: u64,
    pub chain: u32,
    pub multiplier: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub tally: Tally,
    pub chain: Chain,
    /// Ticks of Fever still to come.
    fever: u64,
    /// Merges towards the next link, where it takes many.
    surge: f64,
    /// A tick, of late.
    usual_merges: f64,
}

impl Score {
    /// Lets one tick pass.
    pub fn tick(&mut self, notices: &mut Vec<Notice>) {
        if self.fever > 0 {
            self.fever -= 1;
            self.tally.bonus_ticks += 1;
            notices.extend((self.fever == 0).then_some(Notice::FeverEnded));
        }
    }

    /// Adds a link to the chain. The link that starts Fever is already doubled.
    pub fn link(&mut self, tick: u64, notices: &mut Vec<Notice>) {
        let chain = self.chain.extend(tick);
        self.tally.best_chain = self.tally.best_chain.max(chain);
        if chain == FEVER_CHAIN && self.fever == 0 {
            self.fever = FEVER_TICKS;
            notices.push(Notice::FeverBegan);
        }
    }

    /// Where merges never stop, a link takes a surge of them over their recent rate, which counts
    /// as `least` a tick at the least. So a chain is as hard to keep at any size and any skill.
    pub fn surge(&mut self, merges: f64, least: f64, tick: u64, notices: &mut Vec<Notice>) {
        let usual = self.usual_merges.max(least);
        self.usual_merges = usual + (merges - usual) / USUAL_OVER as f64;
        self.surge = (self.surge + merges - usual).max(0.0);
        if self.surge >= usual * SURGE_A_LINK as f64 {
            self.surge -= usual * SURGE_A_LINK as f64;
            self.link(tick, notices);
        }
    }

    /// Pays for `pairs` merges, at the chain as it stands.
    pub fn award(&mut self, pay: u32, pairs: u32, tick: u64, storm: f64) -> Award {
        let chain = self.chain.length_at(tick).max(1);
        let fever = if self.fever > 0 { FEVER_MULTIPLIER } else { 1.0 };
        let multiplier = f64::from(chain) * fever * storm;
        let points = (libm::round(f64::from(pay) * multiplier) as u64).saturating_mul(pairs.into());
        self.tally.points = self.tally.points.saturating_add(points);
        self.tally.scorings += u64::from(pairs);
        Award { points, chain, multiplier }
    }

    /// The share of Fever that is left, while it runs.
    pub fn fever_left(&self) -> Option<f32> {
        (self.fever > 0).then(|| self.fever as f32 / FEVER_TICKS as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The points of a merge worth 10 at each of `merges`, and the ticks of Fever's notices.
    fn play(merges: &[u64], storm: f64) -> (Vec<u64>, Vec<(u64, Notice)>) {
        let (mut score, mut points, mut told) = (Score::default(), Vec::new(), Vec::new());
        for tick in 0..3000 {
            let mut notices = Vec::new();
            score.tick(&mut notices);
            for _ in merges.iter().filter(|&&at| at == tick) {
                score.link(tick, &mut notices);
                points.push(score.award(10, 1, tick, storm).points);
            }
            told.extend(notices.into_iter().map(|notice| (tick, notice)));
        }
        assert_eq!(score.tally.points, points.iter().sum::<u64>());
        (points, told)
    }

    #[test]
    fn points_are_tier_times_chain_times_fever_times_storm_rounded() {
        assert_eq!(play(&[1, 2, 3, 4, 5, 6, 400], 1.0).0, [10, 20, 30, 40, 100, 120, 20]);
        assert_eq!(play(&[1, 2, 3, 4, 5], 1.25).0, [13, 25, 38, 50, 125]);
    }

    #[test]
    fn a_chain_of_five_starts_six_seconds_of_fever() {
        assert_eq!(play(&[1, 2, 3, 4], 1.0).1, []);
        let (points, told) = play(&[1, 2, 3, 4, 100, 819, 820], 1.0);
        assert_eq!(told, [(100, Notice::FeverBegan), (820, Notice::FeverEnded)]);
        assert_eq!(points[5..], [20, 20], "a chain of 1 doubled, then a chain of 2 not");
    }

    #[test]
    fn fever_cannot_start_again_while_it_runs() {
        let chains: Vec<_> = [10, 400, 1000].into_iter().flat_map(|at| [at; 5]).collect();
        let ticks: Vec<_> = play(&chains, 1.0).1.into_iter().map(|(tick, _)| tick).collect();
        assert_eq!(ticks, [10, 730, 1000, 1720]);
    }

    #[test]
    fn the_score_stops_at_its_ceiling() {
        let mut score = Score::default();
        score.tally.points = u64::MAX - 5;
        score.award(u32::MAX, u32::MAX, 0, 1e9);
        assert_eq!(score.tally.points, u64::MAX);
    }
}

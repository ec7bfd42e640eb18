//! How a run stands against its goal, when it ends, and the stars that it earns.

use orbstorm_runs::rules::{Outcome, clock};
use serde::{Deserialize, Serialize};

use super::messages::{Notice, Outbox};
use super::{Design, Goal, Scale, StormGame, tank};

/// Seconds for which a goal must stay met. So what is only in the air wins nothing, and the last
/// Supernova is seen to its end.
const HOLD: f64 = 2.6;
/// Seconds for which a guarded place may be over its limit.
const GRACE: f64 = 4.0;
/// Seconds after the last Supernova that is allowed, in which its fallout may still win.
const LAST_CHANCE: f64 = 7.0;
/// Progress comes a star at a time, so it may trail the clock by this much and still catch up.
const SLACK: f64 = 0.34;
/// The share of the clock that a first star takes, in which there is nothing to show.
const FIRST_STAR: f64 = 0.12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Judge {
    pub outcome: Outcome,
    /// Ticks for which the goal has been met, and those for which a guarded place has been over.
    held: u64,
    over: u64,
    /// A guarded place's fill, smoothed so that what flies through hardly counts, and its most.
    load: f64,
    peak: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Time,
    Supernovas,
    Overrun,
}

/// Against the clock or, in a guard, against the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Ahead,
    Close,
    Behind,
}

impl Design {
    /// In words, what each star asks.
    pub fn asks(&self, scale: Scale) -> Vec<String> {
        let par = |par: f64| match self.goal {
            Goal::Guard { .. } => format!("Keep it under {:.0}% of the limit", 100.0 * par),
            _ => format!("Within {}", clock(scale.ticks(par))),
        };
        [self.task.clone()].into_iter().chain(self.pars.map(par)).collect()
    }
}

impl StormGame {
    /// From 0 to 1, for a goal that is met.
    pub fn progress(&self) -> f64 {
        let (counters, percent) = (&self.state.counters, |motes| self.scale.percent(motes));
        let done = match self.design.goal {
            Goal::Supernovas { count, .. } => f64::from(counters.supernovas) / f64::from(count),
            Goal::Shatter => counters.broken.len() as f64 / self.design.barriers.len() as f64,
            Goal::Mine { share, .. } => percent(counters.mined) / share,
            Goal::Feed { share, .. } => percent(counters.fed) / share,
            Goal::Fill { share, .. } => percent(counters.inside) / share,
            Goal::Drain { share, .. } => counters.at_first.map_or(0.0, |first| {
                (percent(first) - percent(counters.inside)) / (percent(first) - share)
            }),
            Goal::Guard { .. } => self.time_used(),
        };
        (done + self.state.carried.as_ref().map_or(0.0, |it| it.head_start)).clamp(0.0, 1.0)
    }

    /// The progress in a few letters.
    pub fn figure(&self) -> String {
        let counters = &self.state.counters;
        match self.design.goal {
            Goal::Supernovas { count, .. } if self.state.carried.is_none() => {
                format!("{} of {count}", counters.supernovas.min(count))
            }
            Goal::Shatter => format!("{} of {}", counters.broken.len(), self.design.barriers.len()),
            _ => format!("{}%", (100.0 * self.progress()).floor()),
        }
    }

    /// The least charge that would do anything for the goal.
    pub fn wanted_charge(&self) -> f64 {
        let whole = (0..).zip(&self.design.barriers).filter(|&(index, _)| !self.is_broken(index));
        let wanted = match self.design.goal {
            Goal::Supernovas { size, .. } => Some(size),
            _ => whole.map(|(_, barrier)| barrier.needs).min_by(f64::total_cmp),
        };
        wanted.unwrap_or(0.0).clamp(self.design.ready, 1.0)
    }

    /// How full a guarded place is, where 1 is its limit.
    pub fn load(&self) -> Option<f64> {
        matches!(self.design.goal, Goal::Guard { .. }).then_some(self.state.judge.load)
    }

    /// From 0 to 1, through the grace of a guarded place that is over its limit.
    pub fn danger(&self) -> f64 {
        self.scale.seconds(self.state.judge.over) / GRACE
    }

    pub fn ticks_left(&self) -> Option<u64> {
        Some(self.scale.ticks(self.design.seconds?).saturating_sub(self.state.tick))
    }

    /// From 0 to 1. Without a clock it stays at 0.
    pub fn time_used(&self) -> f64 {
        let limit = self.design.seconds.map(|seconds| self.scale.ticks(seconds));
        limit.map_or(0.0, |limit| (self.state.tick as f64 / limit as f64).min(1.0))
    }

    pub fn standing(&self) -> Pace {
        let (used, done) = (self.time_used(), self.progress());
        match self.load() {
            Some(load) if load < 0.8 => Pace::Ahead,
            Some(load) if load < 1.0 => Pace::Close,
            None if done >= used - FIRST_STAR * (1.0 - used) => Pace::Ahead,
            None if done >= used - SLACK * (1.0 - used * used) => Pace::Close,
            _ => Pace::Behind,
        }
    }

    /// The most stars that speed can still earn, and the ticks that are left for them.
    pub fn next_par(&self) -> Option<(usize, u64)> {
        let left = |par| self.scale.ticks(par).checked_sub(self.time_taken());
        let mut pars = [3, 2].into_iter().zip(self.design.pars.into_iter().rev());
        pars.find_map(|(stars, par)| Some((stars, left(par)?))).filter(|_| self.load().is_none())
    }

    /// Whether a barrier must break before the goal can come nearer.
    pub fn needs_a_breach(&self) -> bool {
        let (broken, all) = (self.state.counters.broken.len(), self.design.barriers.len());
        broken < all && (broken == 0 || self.design.goal == Goal::Shatter || self.is_shut())
    }

    pub fn supernovas_left(&self) -> Option<u64> {
        Some(self.design.supernovas?.saturating_sub(self.state.score.tally.blasts))
    }

    /// The tick at which the goal was met, once it has been.
    pub fn time_taken(&self) -> u64 {
        self.state.tick - self.state.judge.held
    }

    /// Why it is lost, unless the goal is met.
    pub fn loss(&self) -> Option<Loss> {
        let since = self.state.tick - self.state.aftermath.last_blast;
        if self.danger() >= 1.0 {
            Some(Loss::Overrun)
        } else if self.progress() >= 1.0 {
            None
        } else if self.supernovas_left() == Some(0) && since >= self.scale.ticks(LAST_CHANCE) {
            Some(Loss::Supernovas)
        } else {
            (self.ticks_left() == Some(0)).then_some(Loss::Time)
        }
    }

    pub(super) fn judge(&mut self, out: &mut Outbox) {
        let (is_met, scale) = (self.progress() >= 1.0, self.scale);
        let judge = &mut self.state.judge;
        judge.held = u64::from(is_met) * (judge.held + 1);
        let mut hold = scale.ticks(HOLD);
        if let Goal::Guard { share, .. } = self.design.goal {
            let load = scale.percent(self.state.counters.inside) / share;
            judge.load += (load - judge.load) * scale.seconds(1) / 1.5;
            judge.peak = judge.peak.max(judge.load);
            judge.over = u64::from(judge.load >= 1.0) * (judge.over + 1);
            hold = 0;
        }
        let is_won = is_met && judge.held >= hold;
        self.state.judge.outcome = match self.loss() {
            Some(_) => Outcome::Lost,
            None if is_won => Outcome::Won,
            None => return,
        };
        if self.state.judge.outcome == Outcome::Won {
            let mark =
                self.load().map_or(scale.seconds(self.time_taken()), |_| self.state.judge.peak);
            let pars = self.design.pars.iter().filter(|&&par| mark <= par);
            self.state.score.tally.stars = 1 + pars.count() as u8;
        }
        self.state.energy.aiming = None;
        out.notices.push(Notice::Tank(tank::Notice::Ended(self.state.judge.outcome)));
    }
}

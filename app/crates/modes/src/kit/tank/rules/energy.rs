//! The pool that merges fill and moves spend.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Move};
use serde::{Deserialize, Serialize};

use super::{AIMING_PACE, MOST_ENERGY, MoveRules, Notice, Outbox, Plan};

/// For each step up the ladder of the body that a merge makes.
const A_TIER: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Energy {
    pub pool: f64,
    /// The move that is being placed. It is paid for only then.
    pub aiming: Option<Move>,
}

impl Energy {
    /// For `pairs` merges of `tier`.
    pub fn gain(&mut self, plan: &Plan, tier: usize, pairs: u32) {
        let gained = A_TIER * (tier + 1) as f64 * f64::from(pairs) / (plan.crowd * plan.thrift);
        self.pool = (self.pool + gained).min(MOST_ENERGY);
    }

    /// Acts on an input that is about a move. A cast gives the seconds until the pile is down again.
    pub fn input(&mut self, plan: &Plan, input: Input, out: &mut Outbox) -> Option<f64> {
        match input {
            Input::Aim { what } if what.reach(plan).is_some() && self.allows(plan, what) => {
                self.aiming = Some(what);
            }
            Input::Cancel => self.aiming = None,
            Input::Cast { what, x, y, kind }
                if self.allows(plan, what) && plan.family_of(kind) < plan.families =>
            {
                (self.pool, self.aiming) = (self.pool - what.rules().price, None);
                let corner = dvec2(plan.tank.width, plan.tank.height);
                let at = dvec2(x.into(), y.into()).clamp(DVec2::ZERO, corner);
                let (commands, seconds_aloft) = what.cast(plan, at, kind);
                out.commands.extend(commands);
                out.notices.push(Notice::Cast { what, at, kind });
                return Some(seconds_aloft);
            }
            _ => {}
        }
        None
    }

    /// How fast time runs.
    pub fn pace(&self) -> f64 {
        if self.aiming.is_some() { AIMING_PACE } else { 1.0 }
    }

    /// Whether it is unlocked and paid for.
    pub fn allows(&self, plan: &Plan, what: Move) -> bool {
        plan.has(what) && self.pool >= what.rules().price
    }
}

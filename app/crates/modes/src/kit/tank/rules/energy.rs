//! The pool that merges fill and moves spend.

use orbstorm_runs::rules::Move;
use serde::{Deserialize, Serialize};

use super::{MOST_ENERGY, MoveRules, Plan};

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
    pub(super) fn gain(&mut self, plan: &Plan, tier: usize, pairs: u32) {
        let gained = A_TIER * (tier + 1) as f64 * f64::from(pairs) / (plan.crowd * plan.thrift);
        self.pool = (self.pool + gained).min(MOST_ENERGY);
    }

    /// Whether it is unlocked and paid for.
    pub fn allows(&self, plan: &Plan, what: Move) -> bool {
        plan.has(what) && self.pool >= what.rules().price
    }
}

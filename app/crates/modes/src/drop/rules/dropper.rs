//! The hand that deals bodies and drops them.

use orbstorm_engine::Body;
use orbstorm_engine::glam::dvec2;
use orbstorm_runs::rules::{Purpose, SeededRng};
use serde::{Deserialize, Serialize};

use super::DropRules;
use crate::kit::tank::rules::Plan;

/// Drops that can be made in quick succession, to keep a chain going.
pub const CHARGES: u64 = 3;
/// In units/s. It makes a drop feel prompt, and clears the way for the next.
pub const THROW: f64 = 200.0;
/// In units. Without it, drops at one place would stand in a perfect column.
const NUDGE: f64 = 0.3;
/// In radians/s.
const TUMBLE: f64 = 0.8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dropper {
    dropped: u64,
    /// Ticks until the next drop is allowed.
    reloading: u64,
    /// Ticks until it has all its charges again.
    spent: u64,
    /// Ticks since the last drop, and where the next would fall, if there is a fuse.
    burnt: u64,
    aim: Option<i32>,
}

/// What the player sees of the dropper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    pub held: usize,
    pub next: usize,
    /// It climbs from 0 after a drop, and the next is allowed at 1.
    pub ready: f32,
    /// Up to [`CHARGES`], with the part of one that is coming, if drops take them.
    pub charges: Option<f32>,
    pub height: f64,
    /// The share that is left of the time before it drops by itself, if it would.
    pub fuse: Option<f32>,
}

impl Hand {
    /// Whether it waits for a charge.
    pub fn is_spent(&self) -> bool {
        self.charges.is_some_and(|charges| charges < 1.0)
    }
}

impl Dropper {
    /// Lets a tick pass. Gives the place to drop at, if the fuse has burnt down.
    pub fn tick(&mut self, plan: &Plan, rules: &DropRules) -> Option<i32> {
        self.reloading = self.reloading.saturating_sub(1);
        self.spent = self.spent.saturating_sub(1);
        let fuse = rules.fuse?;
        self.burnt += 1;
        (self.burnt >= fuse).then(|| self.aim.unwrap_or(plan.tank.width as i32 / 2))
    }

    /// Only a fuse needs to know where the hand is.
    pub fn steer(&mut self, rules: &DropRules, x: i32) {
        self.aim = rules.fuse.map(|_| x);
    }

    pub fn hand(&self, plan: &Plan, rules: &DropRules) -> Hand {
        Hand {
            held: deal(plan, rules, self.dropped),
            next: deal(plan, rules, self.dropped + 1),
            ready: (1.0 - self.reloading as f32 / rules.reload as f32).max(0.0),
            charges: (rules.recharge > 0)
                .then(|| CHARGES as f32 - self.spent as f32 / rules.recharge as f32),
            height: rules.hand_height,
            fuse: rules.fuse.map(|fuse| 1.0 - self.burnt as f32 / fuse as f32),
        }
    }

    /// The body let go at `x`, and its tier, unless the hand is still reloading.
    pub fn drop(&mut self, plan: &Plan, rules: &DropRules, x: i32) -> Option<(Body, usize)> {
        if self.reloading > 0 {
            return None;
        }
        let tier = deal(plan, rules, self.dropped);
        let mut rng = SeededRng::new(plan.seed, Purpose::Nudge, self.dropped);
        let x = plan.inside(plan.inside(x.into(), tier) + rng.between(-NUDGE, NUDGE), tier);
        let mut body = Body::new(plan.kind_name(tier), dvec2(x, rules.hand_height));
        (body.velocity.y, body.spin) = (-THROW, rng.between(-TUMBLE, TUMBLE));
        (self.dropped, self.spent, self.burnt) = (self.dropped + 1, self.spent + rules.recharge, 0);
        self.reloading =
            rules.reload.max(self.spent.saturating_sub((CHARGES - 1) * rules.recharge));
        Some((body, tier))
    }
}

/// The tier of drop number `index`.
fn deal(plan: &Plan, rules: &DropRules, index: u64) -> usize {
    let opening = usize::try_from(index).ok().and_then(|index| rules.opening.get(index));
    opening.copied().unwrap_or_else(|| {
        let shares = plan.ladder.tiers.iter().map(|tier| tier.dealt);
        SeededRng::new(plan.seed, Purpose::Deal, index).weighted(shares)
    })
}

//! The hand that deals bodies and drops them.

use orbstorm_engine::Body;
use orbstorm_engine::glam::dvec2;
use serde::{Deserialize, Serialize};

use super::{Dice, Plan, Purpose};

/// A run opens with twins, so that the first merge is one drop away.
const OPENING: [usize; 3] = [1, 1, 0];
/// In units/s. It makes a drop feel prompt, and clears the way for the next.
const THROW: f64 = 200.0;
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
}

/// What the player sees of the dropper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    pub held: usize,
    pub next: usize,
    /// It climbs from 0 after a drop, and the next is allowed at 1.
    pub ready: f32,
    pub height: f64,
}

impl Dropper {
    pub fn tick(&mut self) {
        self.reloading = self.reloading.saturating_sub(1);
    }

    pub fn hand(&self, plan: &Plan) -> Hand {
        Hand {
            held: deal(plan, self.dropped),
            next: deal(plan, self.dropped + 1),
            ready: 1.0 - self.reloading as f32 / plan.reload as f32,
            height: plan.hand_height,
        }
    }

    /// The body let go at `x`, and its tier, unless the hand is still reloading.
    pub fn drop(&mut self, plan: &Plan, x: i32) -> Option<(Body, usize)> {
        if self.reloading > 0 {
            return None;
        }
        let tier = deal(plan, self.dropped);
        let mut dice = Dice::new(plan.seed, Purpose::Nudge, self.dropped);
        let x = plan.inside(plan.inside(x.into(), tier) + dice.between(-NUDGE, NUDGE), tier);
        let mut body = Body::new(plan.kind_name(tier), dvec2(x, plan.hand_height));
        (body.velocity.y, body.spin) = (-THROW, dice.between(-TUMBLE, TUMBLE));
        (self.dropped, self.reloading) = (self.dropped + 1, plan.reload);
        Some((body, tier))
    }
}

/// The tier of drop number `index`.
fn deal(plan: &Plan, index: u64) -> usize {
    let opening = usize::try_from(index).ok().and_then(|index| OPENING.get(index));
    opening.copied().unwrap_or_else(|| {
        let shares = plan.ladder.tiers.iter().map(|tier| tier.dealt);
        Dice::new(plan.seed, Purpose::Deal, index).weighted(shares)
    })
}

//! Where a greedy player drops: on a twin if it can, and else where least is buried. And when, if
//! drops take charges.

use orbstorm_engine::BodyState;
use orbstorm_engine::glam::{DVec2, dvec2};

use crate::drop::rules::{CHARGES, Hand};
use crate::kit::tank::rules::{Plan, Status};

/// In units, between the places that are tried.
const STRIDE: usize = 6;
/// A body rolls a little as it lands, so what is within this many units counts as touched.
const NEAR: f64 = 10.0;

/// A chain of this length is worth a charge on the chance of a merge.
const WORTH_A_GAMBLE: u32 = 2;

// What a place is worth, in units of height.
const MERGE: f64 = 400.0;
const BESIDE_ITS_FUTURE: f64 = 60.0;
const BURYING: f64 = -70.0;

#[derive(Clone, Copy)]
pub struct Disc {
    pub at: DVec2,
    pub radius: f64,
    pub tier: usize,
}

impl Disc {
    pub fn of(plan: &Plan, body: &BodyState) -> Self {
        Self { at: body.at, radius: body.radius, tier: plan.tier_of(body.kind) }
    }
}

/// Where to drop, if now is the time. It never lets a charge go to waste, and keeps the others for
/// a chain or for Fever.
pub fn choose(plan: &Plan, bodies: &[BodyState], hand: Hand, status: &Status) -> Option<f64> {
    let (x, would_merge) = best_place(plan, bodies, hand);
    let is_full = hand.charges.is_none_or(|charges| charges >= CHARGES as f32);
    let least_chain = if would_merge { 1 } else { WORTH_A_GAMBLE };
    let pays = status.chain >= least_chain || status.fever_left.is_some();
    (is_full || (pays && hand.ready >= 1.0)).then_some(x)
}

/// With whether it lands on a twin.
fn best_place(plan: &Plan, bodies: &[BodyState], hand: Hand) -> (f64, bool) {
    let pile: Vec<_> = bodies.iter().map(|body| Disc::of(plan, body)).collect();
    let radius = plan.ladder.tiers[hand.held].radius;
    let places =
        (0..=plan.tank.width as u32).step_by(STRIDE).map(|x| plan.inside(x.into(), hand.held));
    let rated = places.map(|x| {
        let landed = Disc { at: dvec2(x, landing(&pile, x, radius)), radius, tier: hand.held };
        (worth(plan, &pile, landed), landed)
    });
    let best = rated.max_by(|one, other| one.0.total_cmp(&other.0));
    best.map_or((0.0, false), |(_, disc)| (disc.at.x, twin(&pile, disc).is_some()))
}

pub fn gap(one: &Disc, other: &Disc) -> f64 {
    one.at.distance(other.at) - one.radius - other.radius
}

fn twin(pile: &[Disc], disc: Disc) -> Option<&Disc> {
    pile.iter().find(|other| other.tier == disc.tier && gap(&disc, other) < NEAR)
}

/// The height at which a falling disc first touches something.
fn landing(pile: &[Disc], x: f64, radius: f64) -> f64 {
    let rests = pile.iter().filter_map(|disc| {
        let (reach, across) = (disc.radius + radius, disc.at.x - x);
        let rise_squared = reach * reach - across * across;
        (rise_squared > 0.0).then(|| disc.at.y + rise_squared.sqrt())
    });
    rests.fold(radius, f64::max)
}

/// Follows the merges that `disc` would set off, and judges where the last of them leaves it.
pub fn worth(plan: &Plan, pile: &[Disc], mut disc: Disc) -> f64 {
    let (first_tier, mut worth) = (disc.tier, -disc.at.y);
    while let Some(twin) = twin(pile, disc) {
        worth += MERGE - 4.0 * gap(&disc, twin).max(0.0);
        let Some(child) = plan.ladder.tiers.get(disc.tier + 1) else { return worth + MERGE };
        disc = Disc { at: disc.at.midpoint(twin.at), radius: child.radius, tier: disc.tier + 1 };
    }
    let touched = pile.iter().filter(|other| gap(&disc, other) < NEAR);
    let opinions = touched.map(|other| match other.tier {
        tier if tier == disc.tier + 1 => BESIDE_ITS_FUTURE,
        tier if tier < first_tier => BURYING,
        _ => 0.0,
    });
    worth + opinions.sum::<f64>()
}

//! Where a greedy player drops: on a twin if it can, and else where least is buried.

use orbstorm_engine::BodyState;
use orbstorm_engine::glam::{DVec2, dvec2};

use crate::rules::{Hand, Plan};

/// In units, between the places that are tried.
const STRIDE: usize = 6;
/// A body rolls a little as it lands, so what is within this many units counts as touched.
const NEAR: f64 = 10.0;

// What a place is worth, in units of height.
const MERGE: f64 = 400.0;
const BESIDE_ITS_FUTURE: f64 = 60.0;
const BURYING: f64 = -70.0;

#[derive(Clone, Copy)]
struct Disc {
    at: DVec2,
    radius: f64,
    tier: usize,
}

pub fn best_place(plan: &Plan, bodies: &[BodyState], hand: Hand) -> f64 {
    let disc =
        |body: &BodyState| Disc { at: body.at, radius: body.radius, tier: plan.tier_of(body.kind) };
    let pile: Vec<_> = bodies.iter().map(disc).collect();
    let radius = plan.ladder.tiers[hand.held].radius;
    let places =
        (0..=plan.tank.width as u32).step_by(STRIDE).map(|x| plan.inside(x.into(), hand.held));
    let rated = places.map(|x| {
        let landed = Disc { at: dvec2(x, landing(&pile, x, radius)), radius, tier: hand.held };
        (worth(plan, &pile, landed), x)
    });
    rated.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(0.0, |(_, x)| x)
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
fn worth(plan: &Plan, pile: &[Disc], mut disc: Disc) -> f64 {
    let gap = |one: &Disc, other: &Disc| one.at.distance(other.at) - one.radius - other.radius;
    let (first_tier, mut worth) = (disc.tier, -disc.at.y);
    while let Some(twin) =
        pile.iter().find(|other| other.tier == disc.tier && gap(&disc, other) < NEAR)
    {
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

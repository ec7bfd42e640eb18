//! What the bots of every tank do alike.

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{BodyState, Error, World};
use orbstorm_runs::rules::{Input, Move, SeededRng, ticks};

use super::rules::{Plan, Status};

/// Between a bot's turns: about the pace of a person who looks, then aims. Charges come back at the
/// same pace, so no policy drops more bodies than another.
pub const TURN_TICKS: u64 = ticks(1.5);

/// In units/s. Anything faster is still falling.
pub const RESTING: f64 = 60.0;

/// As a share of the line's height.
const HIGH: f64 = 0.85;

/// Where a player who does not look would act.
pub fn blind_place(plan: &Plan, rng: &mut SeededRng) -> DVec2 {
    dvec2(rng.between(0.0, plan.tank.width), rng.between(0.0, plan.line))
}

/// Spends energy on the top of a pile that is getting high. An aimed move takes two turns, as it
/// does a person: one to choose it, and one to place it.
pub fn rescue(plan: &Plan, bodies: &[BodyState], status: &Status) -> Option<Input> {
    let (energy, line) = (status.energy?, status.line);
    let resting = bodies.iter().filter(|body| body.velocity.length() < RESTING);
    let top = resting
        .max_by(|one, other| (one.at.y + one.radius).total_cmp(&(other.at.y + other.radius)));
    if let Some(what) = energy.aiming {
        let at = top.map_or(DVec2::ZERO, |top| top.at - DVec2::Y * plan.reach / 2.0);
        return Some(Input::Cast { what, x: at.x as i32, y: at.y as i32, kind: 0 });
    }
    let what = if plan.has(Move::BlackHole) { Move::BlackHole } else { Move::Whirl };
    let is_high = top.is_some_and(|top| top.at.y + top.radius > HIGH * line);
    (is_high && energy.allows(plan, what)).then_some(Input::Aim { what })
}

/// The mean depth of the contacts that overlap. It waits for the GPU.
pub async fn mean_overlap(world: &mut World) -> Result<f64, Error> {
    let (bodies, contacts) = (world.bodies().await?, world.contacts().await?);
    let find = |id| bodies.get(bodies.binary_search_by_key(&id, |body| body.id).ok()?);
    let depths = contacts.iter().filter_map(|contact| {
        let (one, other) = (find(contact.body)?, find(contact.other?)?);
        Some(one.radius + other.radius - one.at.distance(other.at)).filter(|&depth| depth > 0.0)
    });
    let (sum, count) = depths.fold((0.0, 0_u32), |(sum, count), depth| (sum + depth, count + 1));
    Ok(sum / f64::from(count.max(1)))
}

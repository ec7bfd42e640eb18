//! When a greedy player spends energy: on the top of a pile that is getting high.

use orbstorm_engine::BodyState;
use orbstorm_engine::glam::DVec2;

use super::RESTING;
use crate::rules::{Energy, Input, Move, Plan};

/// As a share of the line's height.
const HIGH: f64 = 0.85;

/// An aimed move takes two turns, as it does a person: one to choose it, and one to place it.
pub fn rescue(plan: &Plan, bodies: &[BodyState], energy: Energy, line: f64) -> Option<Input> {
    let resting = bodies.iter().filter(|body| body.velocity.length() < RESTING);
    let top = resting
        .max_by(|one, other| (one.at.y + one.radius).total_cmp(&(other.at.y + other.radius)));
    if let Some(what) = energy.aiming {
        let at = top.map_or(DVec2::ZERO, |top| top.at - DVec2::Y * plan.reach / 2.0);
        return Some(Input::Cast { what, x: at.x as i32, y: at.y as i32, kind: 0 });
    }
    let what = if plan.has(Move::BlackHole) { Move::BlackHole } else { Move::Nova };
    let is_high = top.is_some_and(|top| top.at.y + top.radius > HIGH * line);
    (is_high && energy.allows(plan, what)).then_some(Input::Aim { what })
}

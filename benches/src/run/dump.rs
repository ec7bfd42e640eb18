//! `--dump`: the state of every body.

use anyhow::Result;
use orbstorm_engine::{BodyState, World};

use super::rows::Rows;
use crate::escape;

pub const HEADER: [&str; 9] = ["tick", "id", "kind", "x", "y", "radius", "vx", "vy", "spin"];

pub fn add(rows: &mut Rows, world: &World, bodies: &[BodyState]) -> Result<()> {
    let tick = world.tick();
    if !rows.begin_tick(tick) {
        return Ok(());
    }
    let kind_names: Vec<_> = world.scene().kinds.keys().map(|name| escape::csv(name)).collect();
    for BodyState { id, kind, at, velocity, spin, radius, .. } in bodies {
        let kind = &kind_names[usize::from(*kind)];
        rows.add((tick, id.0, kind, at.x, at.y, radius, velocity.x, velocity.y, spin))?;
    }
    Ok(())
}

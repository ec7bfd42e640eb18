//! Works the tractor of `storm`, which left alone would soon have nothing to pull.

use anyhow::{Context, Result};
use orbstorm_engine::{Force, Selection, TICKS_PER_SECOND, World};

/// It stays on a family for as long as a body at top speed takes to go this many of its radii.
const DWELL: f64 = 4.0;
/// As a share of the radius. In here a body passes through all but its twins, so the core never jams.
const CORE: f64 = 0.6;

/// Sweeps from wall to wall, a radius for each family in turn. Only the tick decides where it is,
/// so that a restored world goes on alike.
pub fn steer(world: &mut World) -> Result<()> {
    let (id, &(mut force)) = world.forces().next().context("the scene has no tractor")?;
    if let Force::Tractor { at, radius, pull, drag, family } = &mut force {
        let seconds = world.tick() as f64 / f64::from(TICKS_PER_SECOND);
        let turns = seconds * (*pull / *drag) / (DWELL * *radius);
        let span = world.scene().tank.width - 2.0 * *radius;
        at.x = *radius + ((turns * *radius + 1.5 * span) % (2.0 * span) - span).abs();
        let last = world.scene().kinds.values().map(|kind| kind.family).max().unwrap_or(0);
        *family = (turns % (f64::from(last) + 1.0)) as u8;
        let core = Selection::all().within(*at, CORE * *radius).of_family(*family);
        world.attract(&core, 0.0, 0.0, 1.0 / f64::from(TICKS_PER_SECOND))?;
    }
    Ok(world.replace_force(id, force)?)
}

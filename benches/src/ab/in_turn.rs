//! Both sides in this process, a few ticks at a time. A shared machine's speed can change twofold
//! from one second to the next, and then changes for both alike.

use anyhow::{Context, Result};
use orbstorm_engine::{Gpu, World};

use crate::measure::{Stopwatch, advance};

/// The first tick of a burst finds the other side's world in the caches. A median passes over it.
const BURST: u32 = 5;

/// Each side's median tick, over `ticks` that follow as many untimed. The worlds are new in each
/// round, since where a world's buffers land shifts all its ticks alike.
pub fn round(
    gpu: &Gpu,
    snapshots: &[Vec<u8>; 2],
    order: [usize; 2],
    ticks: u32,
) -> Result<[f64; 2]> {
    let mut sides = Vec::new();
    for side in order {
        let mut world = World::restore(gpu, &snapshots[side])?;
        advance(&mut world, ticks)?;
        sides.push((side, world, Stopwatch::default()));
    }
    for done in (0..ticks).step_by(BURST as usize) {
        for (_, world, stopwatch) in &mut sides {
            for _ in 0..BURST.min(ticks - done) {
                stopwatch.time(|| advance(world, 1))?;
            }
        }
    }
    let mut medians = [0.0; 2];
    for (side, _, stopwatch) in sides {
        medians[side] = stopwatch.timing().median.context("no time came back")?;
    }
    Ok(medians)
}

//! `orbstorm replay --verify` and `--trace`: a replay played off screen. Both block, so they are
//! for native entry points.

mod trace;

use std::path::Path;

use anyhow::{Result, bail};
use orbstorm_engine::{Gpu, TICKS_PER_SECOND};
use orbstorm_modes as modes;
use orbstorm_output::console;
use orbstorm_runs::run::{Origin, Replay};
use orbstorm_runs::storage::read_replay;
use pollster::block_on;

pub use trace::trace;

/// Prints the replay's result, and fails unless its inputs lead to that.
pub fn verify(path: &Path, adapter: Option<&str>) -> Result<()> {
    let recorded = open(path)?;
    if let Some(why) = recorded.why_unverifiable() {
        bail!("{} cannot be verified: {why}", path.display());
    }
    let gpu = open_gpu(adapter)?;
    let mut run = modes::off_screen(&gpu, Origin::Replay(&recorded))?;
    while !run.is_over() && run.mismatch().is_none() {
        block_on(run.play(TICKS_PER_SECOND.into()))?;
    }
    if let Some(mismatch) = run.mismatch() {
        bail!("{mismatch}");
    }
    recorded.compare(&run.replay())?;
    let (checkpoints, adapter) = (recorded.checkpoints.len(), gpu.description());
    let api = gpu.backend();
    let checkpoints = match recorded.checkpoints_by_points() {
        0 => checkpoints.to_string(),
        old => format!("{checkpoints}, {old} of them by points alone"),
    };
    print(format!("verified on {adapter}, {api}: checkpoints ({checkpoints}) and result"))
}

/// Reads a replay, and prints what it says of itself.
fn open(path: &Path) -> Result<Replay> {
    let replay = read_replay(path)?;
    let (mode, seed) = (replay.setup.mode, replay.setup.seed);
    print(format!("{}, seed {seed}: {}", mode.full_name(" (", ")"), replay.result()))?;
    Ok(replay)
}

/// A closed pipe must not pass for a replay that verifies, nor cost a trace.
fn print(line: String) -> Result<()> {
    console::print(line).or_else(|error| console::is_closed_pipe(&error).then_some(()).ok_or(error))
}

fn open_gpu(adapter: Option<&str>) -> Result<Gpu> {
    Ok(block_on(Gpu::open(&Gpu::instance(), adapter, None))?)
}

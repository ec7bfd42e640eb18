//! `orbstorm bot`: one run, off screen.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, StateHash, TICKS_PER_SECOND};

use super::{Policy, Strategy};
use crate::choice::Choice;
use crate::measure::Offscreen;
use crate::modes::{self, OnScreen, Playable};
use crate::rules::{Mode, Outcome, Setup, clock, ticks};
use crate::run::{Replay, Run};

/// In pixels, unless `--window` says otherwise.
const PICTURE: UVec2 = UVec2::new(720, 1280);
/// Between looks at the overlap, each of which reads back the whole world.
const OVERLAP_SECONDS: usize = 10;
/// Where a run stops if nothing else stops it, as an idle one of Classic never would.
const AN_HOUR: u64 = ticks(3600.0);

#[derive(Args, Debug)]
pub struct Arguments {
    #[command(flatten)]
    pub choice: Choice,
    #[arg(long)]
    policy: Policy,
    /// Stop after this many ticks, of 120 a second, if the run has not ended
    #[arg(long, value_name = "N", default_value_t = AN_HOUR)]
    ticks: u64,
    /// Write the run's replay
    #[arg(long, value_name = "F")]
    record: Option<PathBuf>,
    /// Write a picture of its last tick, of the size that --window gives
    #[arg(long, value_name = "F")]
    png: Option<PathBuf>,
    /// Print a line on stderr for each second of play, to follow a run that takes hours
    #[arg(long)]
    progress: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    /// An error is a bad command line.
    pub fn setup(&self) -> Result<Setup> {
        let setup = self.choice.setup(0)?;
        let has_tractor = matches!(setup.mode, Mode::Storm { .. });
        ensure!(has_tractor || self.policy != Policy::Sweep, "only Storm has a tractor to sweep");
        Ok(setup)
    }
}

/// It blocks, so it is for native entry points.
pub fn command(arguments: Arguments, adapter: Option<&str>, window: Option<UVec2>) -> Result<()> {
    let gpu = pollster::block_on(Gpu::open(&Gpu::instance(), adapter, None))?;
    modes::by_bot(&gpu, &arguments, window)
}

pub async fn play_out<P: Playable>(
    gpu: &Gpu,
    arguments: &Arguments,
    window: Option<UVec2>,
) -> Result<()> {
    let setup = arguments.setup()?;
    let mut run = Run::new(gpu, setup)?;
    let mut bot = P::Bot::new(arguments.policy, setup.seed);
    let mut counts = vec![run.world().stats().bodies];
    let mut overlaps = Vec::new();
    while !run.is_over() && run.world().tick() < arguments.ticks {
        let left = arguments.ticks - run.world().tick();
        bot.play(&mut run, left.min(TICKS_PER_SECOND.into())).await?;
        counts.push(run.world().stats().bodies);
        if arguments.progress {
            let overlap = P::Bot::mean_overlap(&mut run).await?;
            let line = progress(&run.replay(), run.world().stats().bodies, overlap);
            writeln!(std::io::stderr(), "{line}")?;
        }
        if counts.len() % OVERLAP_SECONDS == 0 {
            overlaps.push(P::Bot::mean_overlap(&mut run).await?);
        }
    }
    overlaps.push(P::Bot::mean_overlap(&mut run).await?);
    run.seal().await?;
    let hash = run.hash().await?;
    writeln!(std::io::stdout(), "{}", result(&run.replay(), hash, counts, overlaps, arguments))?;
    if let Some(path) = &arguments.record {
        crate::storage::write_replay(path, &run.replay())?;
    }
    if let Some(path) = &arguments.png {
        write_picture(gpu, &mut P::still(run), window.unwrap_or(PICTURE), path)?;
    }
    Ok(())
}

fn progress(Replay { ticks, tally, .. }: &Replay, bodies: u32, overlap: f64) -> String {
    format!(
        "{}: {} points, {} Supernovas, {bodies} bodies, overlap {overlap:.2}",
        clock(*ticks),
        tally.points,
        tally.supernovas,
    )
}

/// `counts` has the bodies alive at each second.
fn result(
    &Replay { setup, ticks, outcome, tally, .. }: &Replay,
    hash: StateHash,
    mut counts: Vec<u32>,
    mut overlaps: Vec<f64>,
    arguments: &Arguments,
) -> String {
    counts.sort_unstable();
    overlaps.sort_by(f64::total_cmp);
    let [min, median, max] = [0, counts.len() / 2, counts.len() - 1].map(|place| counts[place]);
    if arguments.json {
        let object = serde_json::json!({
            "mode": setup.mode.key(),
            "seed": setup.seed.to_string(),
            "policy": arguments.policy,
            "outcome": outcome,
            "score": tally.points,
            "ticks": ticks,
            "hash": hash.to_string(),
            "bodies": { "min": min, "median": median, "max": max },
            "overlap": { "median": overlaps[overlaps.len() / 2], "max": overlaps.last() },
            "tally": tally,
        });
        return object.to_string();
    }
    let outcome = match outcome {
        Outcome::Running => "still running",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    format!(
        "{}, seed {}: {outcome} at {} with {} points\n\
         {ticks} ticks, {} merges, {min} to {max} bodies, hash {hash}",
        setup.mode.full_name(" (", ")"),
        setup.seed,
        clock(ticks),
        tally.points,
        tally.merges,
    )
}

fn write_picture(gpu: &Gpu, play: &mut dyn OnScreen, size: UVec2, path: &Path) -> Result<()> {
    let rgba = Offscreen::new(gpu, size).picture(play)?;
    let (color, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
    image::save_buffer_with_format(path, &rgba, size.x, size.y, color, format)
        .with_context(|| format!("cannot write {}", path.display()))
}

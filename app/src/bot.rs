//! `orbstorm bot`: one run, off screen.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{BodyState, Gpu, StateHash, TICKS_PER_SECOND};
use orbstorm_modes::kit::offscreen::Offscreen;
use orbstorm_modes::kit::{BotRun, OnScreen, Policy};
use orbstorm_modes::storm::clip::ClipMaker;
use orbstorm_output::{Failures, Interrupt, Output, check_distinct, console};
use orbstorm_runs::rules::{Mode, Outcome, Setup, clock, ticks};
use orbstorm_runs::run::Replay;
use orbstorm_runs::storage::write_replay;
use pollster::block_on;

use crate::choice::Choice;

/// In pixels, unless `--window` says otherwise.
const PICTURE: UVec2 = UVec2::new(720, 1280);
/// Between looks at the overlap, each of which reads back the whole world.
const OVERLAP_SECONDS: usize = 10;
/// In its own diameters: a body that has gone further has moved.
const FAR: f64 = 5.0;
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
    /// Write a GIF of its greatest Supernova (Storm only)
    #[arg(long, value_name = "F")]
    clip: Option<PathBuf>,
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
        let has_star = matches!(setup.mode, Mode::Storm { .. });
        ensure!(has_star || self.policy != Policy::Sweep, "only Storm has a star to sweep");
        ensure!(has_star || self.clip.is_none(), "only Storm has clips");
        Ok(setup)
    }
}

/// However the run ends, all that it reached is written before any error is told. It blocks, so it
/// is for native entry points.
pub fn command(arguments: &Arguments, adapter: Option<&str>, window: Option<UVec2>) -> Result<()> {
    let gpu = &block_on(Gpu::open(&Gpu::instance(), adapter, None))?;
    let paths = [&arguments.record, &arguments.png, &arguments.clip].map(Option::as_deref);
    check_distinct(paths)?;
    let [record, png, clip] = paths.map(|path| path.map(Output::create).transpose());
    let (record, png, clip) = (record?, png?, clip?);
    let mut bot = orbstorm_modes::with_bot(gpu, arguments.setup()?, arguments.policy)?;
    let mut samples = Samples {
        bodies: vec![bot.run().world().stats().bodies],
        overlaps: Vec::new(),
        moved: 0.0,
    };
    let first = block_on(bot.run().world_mut().bodies())?;

    let mut failures = Failures::default();
    failures.keep(play(&mut *bot, arguments, &mut samples));
    samples.overlaps.extend(failures.keep(bot.mean_overlap().map_err(Into::into)));
    let run = bot.run();
    let last = failures.keep(block_on(run.world_mut().bodies()).map_err(Into::into));
    samples.moved = share_moved(&first, &last.unwrap_or_default());
    failures.keep(block_on(run.seal()).map_err(Into::into));
    if let Some(record) = record {
        failures.keep(write_replay(record, &run.replay()));
    }
    if let Some(hash) = failures.keep(block_on(run.hash()).map_err(Into::into)) {
        failures.keep(console::print(result(&run.replay(), hash, samples, arguments)));
    }
    if png.is_none() && clip.is_none() {
        return failures.finish();
    }
    let play = &mut *bot.still();
    if let Some(png) = png {
        let picture = picture(gpu, play, window.unwrap_or(PICTURE));
        failures.keep(picture.and_then(|picture| png.finish(&picture)));
    }
    if let Some(clip) = clip {
        failures.keep(gif(gpu, play).and_then(|gif| clip.finish(&gif)));
    }
    failures.finish()
}

struct Samples {
    /// Alive at each second.
    bodies: Vec<u32>,
    overlaps: Vec<f64>,
    moved: f64,
}

/// Of the `first` bodies that are left, those that are far from where they began.
fn share_moved(first: &[BodyState], last: &[BodyState]) -> f64 {
    let (mut left, mut moved) = (0_u32, 0_u32);
    for body in first {
        if let Ok(index) = last.binary_search_by_key(&body.id, |it| it.id) {
            left += 1;
            moved += u32::from(last[index].at.distance(body.at) > FAR * 2.0 * body.radius);
        }
    }
    f64::from(moved) / f64::from(left.max(1))
}

fn play(bot: &mut dyn BotRun, arguments: &Arguments, samples: &mut Samples) -> Result<()> {
    let interrupt = Interrupt::catch()?;
    let has_files =
        [&arguments.record, &arguments.png, &arguments.clip].iter().any(|it| it.is_some());

    while !bot.run().is_over() && bot.run().world().tick() < arguments.ticks {
        let tick = bot.run().world().tick();
        if interrupt.has_come() {
            return Err(anyhow!("interrupted at tick {tick}; the results are of that tick"));
        }
        bot.play((arguments.ticks - tick).min(TICKS_PER_SECOND.into()))?;
        samples.bodies.push(bot.run().world().stats().bodies);
        if arguments.progress {
            let overlap = bot.mean_overlap()?;
            let is_read = console::note(progress(
                &bot.run().replay(),
                bot.run().world().stats().bodies,
                overlap,
            ));
            if !is_read && !has_files && console::errors_go_with_results() {
                break;
            }
        }
        if samples.bodies.len().is_multiple_of(OVERLAP_SECONDS) {
            samples.overlaps.push(bot.mean_overlap()?);
        }
    }
    Ok(())
}

fn progress(Replay { ticks, tally, .. }: &Replay, bodies: u32, overlap: f64) -> String {
    format!(
        "{}: {} points, {} Supernovas, {bodies} bodies, overlap {overlap:.2}",
        clock(*ticks),
        tally.points,
        tally.blasts,
    )
}

fn result(
    &Replay { setup, ticks, outcome, tally, .. }: &Replay,
    hash: StateHash,
    Samples { bodies: mut counts, mut overlaps, moved }: Samples,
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
            "moved": moved,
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
        tally.scorings,
    )
}

fn picture(gpu: &Gpu, play: &mut dyn OnScreen, size: UVec2) -> Result<Vec<u8>> {
    let rgba = Offscreen::new(gpu, size).picture(play)?;
    Ok(orbstorm_output::encode_png(size.into(), &rgba)?)
}

fn gif(gpu: &Gpu, play: &dyn OnScreen) -> Result<Vec<u8>> {
    let highlight = play.level_result().and_then(|result| result.highlight);
    let highlight = highlight.context("the run had no Supernova to make a clip of")?;
    ClipMaker::new(gpu, &play.run().replay(), highlight)?.finish()
}

//! `ab`: two scenes, or one scene on two builds, timed in interleaved rounds.
//!
//! One build times both sides in this process. Two builds each take a fresh process for each round.

mod in_turn;
mod report;
mod side;
mod statistics;

use std::fs;
use std::num::NonZero;
use std::path::{self, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use orbstorm_output::Interrupt;
use tempfile::TempDir;

use self::report::{Report, Side};
use self::side::Build;
use self::statistics::{BATCH, Estimate, FEWEST_ROUNDS, MOST_ROUNDS};
use crate::overrides::Overrides;
use crate::source::{self, Source};
use crate::{Adapter, console};

const LETTERS: [&str; 2] = ["A", "B"];
/// No further batch of rounds starts after this long.
const PATIENCE: Duration = Duration::from_secs(180);

#[derive(clap::Args)]
pub struct Options {
    /// A scene file, the name of a built-in scene, or a snapshot
    a: PathBuf,
    /// Likewise. It may be left out with --set-a, --set-b or --binary-b, and is then A
    #[arg(required_unless_present_any = ["binary_b", "set_a", "set_b"])]
    b: Option<PathBuf>,
    /// Run B on this build of orbstorm-bench
    #[arg(long, value_name = "FILE")]
    binary_b: Option<PathBuf>,
    /// Scale the built-in scenes to this many bodies
    #[arg(long, value_name = "N")]
    bodies: Option<NonZero<u32>>,
    #[command(flatten)]
    overrides: Overrides,
    /// As --set, for A alone
    #[arg(long, value_name = "KEY=VALUE")]
    set_a: Vec<String>,
    /// As --set, for B alone
    #[arg(long, value_name = "KEY=VALUE")]
    set_b: Vec<String>,
    /// Ticks that each side runs once, before the rounds
    #[arg(long, value_name = "N", default_value_t = 600)]
    warm: u32,
    /// Ticks that are timed in each round, after as many that are not
    #[arg(long, value_name = "N", default_value = "40")]
    ticks: NonZero<u32>,
    /// How many times both sides are timed. By default, until the interval is narrow
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u32).range(i64::from(FEWEST_ROUNDS)..=MOST_ROUNDS.into())
    )]
    rounds: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let names = [&options.a, options.b.as_ref().unwrap_or(&options.a)];
    let overrides = [&options.set_a, &options.set_b]
        .map(|own| Overrides { set: [&options.overrides.set[..], own].concat() });
    let has_built_in = names.iter().any(|name| source::is_built_in(name));
    let [a, b] = [0, 1].map(|side| {
        let bodies = options.bodies.filter(|_| source::is_built_in(names[side]) || !has_built_in);
        Source::find(names[side], bodies, &overrides[side])
    });
    let sources = [a?, b?];
    let own = std::env::current_exe().context("cannot find this program's file")?;
    // A bare name would be looked for on the PATH.
    let other = options.binary_b.as_ref().map_or(Ok(own.clone()), path::absolute)?;
    ensure!(other.is_file(), "--binary-b: {} is not a file", other.display());
    let builds = [own, other].map(|binary| Build { binary, adapter: adapter.0.as_deref() });

    // Caught, so that the temporary folders are removed.
    let interrupt = Interrupt::catch()?;
    let folders = [TempDir::new()?, TempDir::new()?];
    let mut rounds = options.rounds.unwrap_or(BATCH);
    let progress = console::progress("runs", 2 * u64::from(rounds + 1));
    let step = |side: usize| {
        ensure!(!interrupt.has_come(), "interrupted");
        progress.inc(1);
        Ok(format!("{} ({})", LETTERS[side], names[side].display()))
    };

    let warm_up = |side: usize| -> Result<_> {
        let label = step(side)?;
        let folder = folders[side].path();
        builds[side].warm_up(&builds[0], &sources[side], options.warm, folder).context(label)
    };
    // B first, since another build is the likelier to fail.
    let ((snapshot_b, b), (snapshot_a, a)) = (warm_up(1)?, warm_up(0)?);
    let [on_a, on_b] = [&a, &b].map(|run| format!("{} ({})", run.adapter, run.backend));
    ensure!(on_a == on_b, "A runs on {on_a}, and B on {on_b}: choose one with --adapter");

    let snapshots = [snapshot_a, snapshot_b];
    // `run` times the second half of its ticks.
    let run_apart = |side: usize| -> Result<_> {
        builds[side].run(&snapshots[side], 2 * u64::from(options.ticks.get()), &[])
    };
    let (mut last_runs, mut times) = ([a, b], [Vec::new(), Vec::new()]);
    let mut here = None;
    if options.binary_b.is_none() {
        last_runs = [run_apart(0).context("A")?, run_apart(1).context("B")?];
        here = Some((adapter.open()?, [fs::read(&snapshots[0])?, fs::read(&snapshots[1])?]));
    }
    let start = Instant::now();
    while times[0].len() < rounds as usize {
        // AB, BA, AB: neither drift nor going second favours a side.
        let order = [times[0].len() % 2, 1 - times[0].len() % 2];
        let labels = [step(0)?, step(1)?];
        let medians = match &here {
            Some((gpu, snapshots)) => in_turn::round(gpu, snapshots, order, options.ticks.get())?,
            None => {
                for side in order {
                    let run = run_apart(side);
                    // Ctrl-C reaches that process too.
                    ensure!(!interrupt.has_come(), "interrupted");
                    last_runs[side] = run.context(labels[side].clone())?;
                }
                last_runs.each_ref().map(|run| run.tick_ms.median.unwrap_or(0.0))
            }
        };
        ensure!(medians.iter().all(|&ms| ms > 0.0), "no time came back");
        times.iter_mut().zip(medians).for_each(|(times, ms)| times.push(ms));
        let may_go_on = options.rounds.is_none() && start.elapsed() < PATIENCE;
        if may_go_on && Estimate::wants_a_batch(&times) {
            rounds += BATCH;
            progress.inc_length(2 * u64::from(BATCH));
        }
    }
    drop(progress);

    let [a, b] = [0, 1].map(|side| Side {
        scene: names[side].display().to_string(),
        set: overrides[side].set.clone(),
        binary: builds[side].binary.display().to_string(),
        round_ms: times[side].clone(),
        run: last_runs[side].clone(),
    });
    if cfg!(debug_assertions) {
        console::note(
            "warning: this build is not optimised, so its times mean little: use --release",
        );
    }
    for (letter, source) in LETTERS.iter().zip(&sources) {
        for warning in source.warnings() {
            console::note(format_args!("warning: {letter}: {warning}"));
        }
    }
    console::report(&Report::new(a, b, options.ticks.get()), options.json)
}

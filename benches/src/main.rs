//! Orbstorm's headless runner and benchmarks.

mod ab;
mod budget;
mod capacity;
mod compare;
mod console;
mod escape;
mod hopper;
mod measure;
mod obstacles;
mod overrides;
mod plot;
mod profile;
mod report;
mod results;
mod rewind;
mod run;
mod setup;
mod source;
mod suite;
mod table;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{Parser, Subcommand};
use orbstorm_engine::{Gpu, Scene};

/// Runs Orbstorm scenes off screen, and measures them.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Use the adapter whose name contains this. WGPU_BACKEND chooses the graphics API
    #[arg(long, global = true, value_name = "NAME")]
    adapter: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene, and report its speed, overlap and state hash
    Run(run::Options),
    /// List the built-in scenes
    List,
    /// Time two scenes, or one on two builds, in interleaved rounds
    Ab(ab::Options),
    /// Run scenes on Orbstorm, Box2D and Rapier, at the same overlap
    Compare(compare::Options),
    /// Time the tick and the drawing of each of a set of scenes
    Suite(suite::Options),
    /// Find the most bodies that run at 120 ticks a second while they are drawn
    Capacity(capacity::Options),
    /// Time a pile with obstacles in it against the same pile alone
    Obstacles(obstacles::Options),
    /// Time a checkpoint and a rewind beside a tick
    Rewind(rewind::Options),
    /// Test this adapter within a minute: its hashes, bandwidth, dispatch cost and speed
    Report(report::Options),
    /// Check that this adapter gives the pinned hashes
    Verify(verify::Options),
    /// Drain a hopper through openings of several widths, and fit Beverloo's law
    HopperFlow(hopper::Options),
}

fn main() -> ExitCode {
    orbstorm_output::keep_software_driver_busy();
    let Cli { command, adapter } = Cli::parse();
    let adapter = Adapter(adapter);
    let outcome = match command {
        Command::Run(options) => run::run(&options, &adapter),
        Command::List => list(),
        Command::Ab(options) => ab::run(&options, &adapter),
        Command::Compare(options) => compare::run(&options, &adapter),
        Command::Suite(options) => suite::run(&options, &adapter),
        Command::Capacity(options) => capacity::run(&options, &adapter),
        Command::Obstacles(options) => obstacles::run(&options, &adapter),
        Command::Rewind(options) => rewind::run(&options, &adapter),
        Command::Report(options) => report::run(&options, &adapter),
        Command::Verify(options) => verify::run(&options, &adapter),
        Command::HopperFlow(options) => hopper::run(&options, &adapter),
    };
    if let Some(usage) = outcome.as_ref().err().and_then(|it| it.downcast_ref::<clap::Error>()) {
        usage.exit();
    }
    orbstorm_output::console::conclude("error", outcome)
}

/// A fault in the command line that shows only after parsing. It exits with 2, as the others do.
fn bad_usage(kind: ErrorKind, message: String) -> anyhow::Error {
    clap::Error::raw(kind, message + "\n").into()
}

/// The adapter asked for. It is opened last, so that bad input is refused without that wait.
struct Adapter(Option<String>);

impl Adapter {
    fn open(&self) -> Result<Gpu> {
        Ok(pollster::block_on(Gpu::open(&Gpu::instance(), self.0.as_deref(), None))?)
    }
}

fn list() -> Result<()> {
    let rows = Scene::built_ins().map(|scene| {
        format!("{:<10} {:>6} bodies  {}", scene.name, scene.bodies, scene.description)
    });
    console::print(rows.collect::<Vec<_>>().join("\n"))
}

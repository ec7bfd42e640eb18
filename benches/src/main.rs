//! Orbstorm's headless runner and benchmarks.

mod compare;
mod console;
mod hopper;
mod measure;
mod output;
mod plot;
mod run;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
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
    /// Run `pile` on Orbstorm and on other engines, from the same bodies
    Compare(compare::Options),
    /// Drain a hopper through openings of several widths, and fit Beverloo's law
    HopperFlow(hopper::Options),
}

fn main() -> ExitCode {
    let Cli { command, adapter } = Cli::parse();
    let adapter = Adapter(adapter);
    let outcome = match command {
        Command::Run(options) => run::run(&options, &adapter),
        Command::List => list(),
        Command::Compare(options) => compare::run(&options, &adapter),
        Command::HopperFlow(options) => hopper::run(&options, &adapter),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    // A reader such as `head` that has seen enough is no failure.
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    console::note(format_args!("error: {error:#}"));
    ExitCode::FAILURE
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

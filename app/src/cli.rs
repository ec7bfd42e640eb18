//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::{Parser, Subcommand};
use orbstorm_engine::Scene;
use winit::event_loop::EventLoop;

use crate::modes::lab::Source;
use crate::{FIRST_SCENE, platform};

/// A cosmic merge game on a GPU physics engine. With no command, it opens `rain` in the lab.
#[derive(Parser)]
#[command(name = "orbstorm", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Use the adapter whose name contains this. WGPU_BACKEND chooses the graphics API.
    #[arg(long, global = true, value_name = "NAME")]
    adapter: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a scene in the testbed
    Lab {
        /// A scene file, or the name of a built-in scene
        #[arg(default_value = FIRST_SCENE)]
        scene: PathBuf,
        /// Scale a built-in scene to about this many bodies
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        bodies: Option<u32>,
    },
}

/// The desktop program. It exits with 2 on a bad command line, and with 1 on any other failure.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("orbstorm: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let source = match arguments.command {
        Some(Command::Lab { scene, bodies }) => source_of(&scene, bodies)?,
        None => Source::built_in(FIRST_SCENE),
    };
    let scene = source.load()?;
    for warning in scene.warnings() {
        eprintln!("orbstorm: warning: {warning}");
    }
    let event_loop = EventLoop::new().map_err(|error| {
        // winit puts a place in its own source before the cause.
        let error = error.to_string();
        let cause = error.split_once(": ").map_or(error.as_str(), |(_, cause)| cause);
        anyhow!("cannot open a display: {cause} (`orbstorm-bench run SCENE --png FILE` needs none)")
    })?;
    platform::run(event_loop, source, scene, arguments.adapter.as_deref())
}

/// A bare word is a built-in scene, unless only a file has that name.
fn source_of(scene: &Path, bodies: Option<u32>) -> Result<Source> {
    let name = scene.to_string_lossy();
    let is_word = scene.extension().is_none() && scene.components().count() == 1;
    if Scene::built_ins().any(|built_in| built_in.name == name) || (is_word && !scene.exists()) {
        return Ok(Source::BuiltIn { name: name.into(), bodies });
    }
    ensure!(bodies.is_none(), "--bodies scales a built-in scene, and {name} is a file");
    Ok(Source::File(scene.into()))
}

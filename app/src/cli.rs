//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Error, Scene};
use orbstorm_modes::kit::listing::Start;
use orbstorm_modes::storm::sizing::is_for_want_of_room;
use orbstorm_output::console;
use orbstorm_runs::rules::{Setup, Size};
use orbstorm_runs::run::Rival;
use orbstorm_runs::storage::{self, Store};
use orbstorm_shell::platform::{self, Desktop, Launch, Starter, WindowSize};
use winit::event_loop::EventLoop;

use crate::app::Opening;
use crate::choice::Choice;
use crate::lab::{LabInWindow, Source};
use crate::{GAME_WINDOW, bot, verify};

const LAB_WINDOW: WindowSize = WindowSize::About(UVec2::new(1280, 800));
/// In pixels: from what can still be read to the largest texture that every desktop allows.
const WINDOW_SIDES: std::ops::RangeInclusive<u32> = 160..=8192;

/// A cosmic merge game on a GPU physics engine. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "orbstorm", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Use the adapter whose name contains this. WGPU_BACKEND chooses the graphics API.
    #[arg(long, global = true, value_name = "NAME")]
    adapter: Option<String>,
    /// Open the window at this size in pixels, such as 540x960
    #[arg(long, global = true, value_name = "WxH", value_parser = window_size)]
    window: Option<UVec2>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a run
    Play(Choice),
    /// Let a bot play off screen
    Bot(bot::Arguments),
    /// Show a replay
    Replay {
        file: PathBuf,
        /// Play it off screen, and name the first checkpoint that differs
        #[arg(long)]
        verify: bool,
        /// Profile it off screen, write a trace to this file, and name its slowest frame
        #[arg(long, value_name = "F.json")]
        trace: Option<PathBuf>,
    },
    /// Play against a replay of Classic, Endless or the daily run
    Race { file: PathBuf },
    /// Benchmark the game off screen
    Measure(crate::measure::Arguments),
    /// List the adapters, and run the self-test on each
    Doctor,
    /// Open a scene in the testbed
    Lab {
        /// A scene file, a snapshot, or the name of a built-in scene
        #[arg(default_value = Source::USUAL_SCENE)]
        scene: PathBuf,
        /// Scale a built-in scene to about this many bodies
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        bodies: Option<u32>,
    },
}

/// The desktop program. It exits with 2 on a bad command line, and with 1 on any other failure.
pub fn main() -> ExitCode {
    orbstorm_output::keep_software_driver_busy();
    platform::attach_console();
    console::conclude("orbstorm", run(Arguments::parse()))
}

fn run(Arguments { command, adapter, window }: Arguments) -> Result<()> {
    let adapter = adapter.as_deref();
    let launch = |usual| Launch {
        adapter: adapter.map(String::from),
        size: window.map_or(usual, WindowSize::Exactly),
        host: Box::<Desktop>::default(),
    };
    let game = |opening, off_screen| {
        let (event_loop, folders) = (event_loop(off_screen)?, platform::folders());
        platform::keep_log(&folders.data);
        crate::open_game(event_loop, launch(GAME_WINDOW), Store::open(folders), opening)
    };
    let by_bot = "orbstorm bot MODE --policy greedy --png FILE";
    match command {
        None => game(Opening::Menu, by_bot),
        Some(Command::Play(choice)) => {
            let setup = setup_or_exit(choice.setup(0), "play");
            let start = choice.seed.map_or(Start::like(setup), |_| Start::Exactly(setup));
            match (start.size(), choice.bodies) {
                (Some(_), None) => game(Opening::PlayAtOwnSize(start), by_bot),
                _ => game(Opening::Play(start), by_bot),
            }
        }
        Some(Command::Bot(arguments)) => {
            let size = Start::Exactly(setup_or_exit(arguments.setup(), "bot")).size();
            bot::command(&arguments, adapter, window).map_err(|error| offer_smaller(error, size))
        }
        Some(Command::Replay { file, verify: false, trace: None }) => {
            game(Opening::Replay(storage::read_replay(&file)?.into()), "--verify")
        }
        Some(Command::Replay { file, verify, trace }) => {
            if verify {
                verify::verify(&file, adapter)?;
            }
            trace.map_or(Ok(()), |trace| verify::trace(&file, &trace, adapter))
        }
        Some(Command::Race { file }) => {
            let rival = Rival::of(&storage::read_replay(&file)?)
                .with_context(|| format!("the replay {} cannot be raced", file.display()))?;
            game(Opening::Race(rival), by_bot)
        }
        Some(Command::Measure(arguments)) => crate::measure::command(arguments, adapter, window),
        Some(Command::Doctor) => crate::doctor::command(adapter),
        Some(Command::Lab { scene, bodies }) => {
            let source = source_of(&scene, bodies)?;
            let scene = source.load()?;
            for warning in scene.warnings() {
                console::note(format_args!("orbstorm: warning: {warning}"));
            }
            let event_loop = event_loop("orbstorm-bench run SCENE --png FILE")?;
            let lab: Starter = Box::new(|gpu| Ok(Box::new(LabInWindow::new(gpu, source, scene)?)));
            platform::run(event_loop, launch(LAB_WINDOW), None, lab)
        }
    }
}

/// An option that the mode lacks is a bad command line, and is told as clap tells the others.
fn setup_or_exit(setup: Result<Setup>, subcommand: &str) -> Setup {
    setup.unwrap_or_else(|error| {
        let mut program = Arguments::command();
        program.build();
        let command = program.find_subcommand_mut(subcommand).expect("it has just been parsed");
        command.error(ErrorKind::ArgumentConflict, error).exit()
    })
}

/// Names the next size down, if a Storm level of `size` has failed for want of room.
fn offer_smaller(error: anyhow::Error, size: Option<Size>) -> anyhow::Error {
    let (Some(size), Some(smaller)) = (size, size.and_then(Size::smaller)) else { return error };
    let [bodies, fewer] = [size, smaller].map(Size::bodies);
    match error.downcast_ref() {
        Some(Error::TooBig { adapter, .. }) => {
            anyhow!("{adapter} has no room for {bodies} bodies: try `--bodies {fewer}`")
        }
        Some(cause) if is_for_want_of_room(cause) => anyhow!("{cause}: try `--bodies {fewer}`"),
        _ => error,
    }
}

/// `off_screen` is what to suggest where there is no display.
fn event_loop(off_screen: &str) -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        // winit puts a place in its own source before the cause.
        let error = error.to_string();
        let cause = error.split_once(": ").map_or(error.as_str(), |(_, cause)| cause);
        anyhow!("cannot open a display: {cause} (`{off_screen}` needs none)")
    })
}

fn window_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| WINDOW_SIDES.contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(x, y)| side(x).zip(side(y)));
    let (least, most) = WINDOW_SIDES.into_inner();
    let advice = || format!("give a width and a height from {least} to {most}, such as 540x960");
    sides.map(UVec2::from).ok_or_else(advice)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_does_not_fit_names_the_next_one_down() {
        let advice =
            |size| offer_smaller(orbstorm_testing::too_big().into(), Some(size)).to_string();
        assert!(advice(Size::ALL[4]).ends_with("for 1000000 bodies: try `--bodies 250000`"));
        assert!(!advice(Size::ALL[0]).contains("--bodies"));
    }

    #[test]
    fn a_window_size_is_two_sides_within_bounds() {
        for text in ["540x960", "540X960", "540 × 960"] {
            assert_eq!(window_size(text), Ok(UVec2::new(540, 960)), "{text}");
        }
        for text in ["540", "540x", "0x960", "540x9000", "-540x960", "540x960x2"] {
            assert!(window_size(text).is_err(), "{text}");
        }
    }
}

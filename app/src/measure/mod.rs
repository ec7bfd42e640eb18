//! `orbstorm measure`: the game's benchmarks. Each runs off screen, through the game's own host, egui
//! and renderer.

mod drift;
mod memory;
mod peak;
mod player;
mod report;
mod saves;

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::TypedValueParser;
use clap::{Args, Subcommand, value_parser};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, TICKS_PER_SECOND};
use orbstorm_modes::drop::crowded_on_screen;
use orbstorm_modes::kit::clock::Clock;
use orbstorm_modes::kit::offscreen::{Offscreen, Spent, without_timestamps};
use orbstorm_runs::rules::{Difficulty, Mode, Size, StormLevel, ticks};
use orbstorm_shell::profiler::quantile;
use pollster::block_on;
use web_time::Instant;

use crate::choice::mode_names;
use player::Player;
use report::{Report, Row, figure};

const PHONE: UVec2 = UVec2::new(540, 960);
const AT_60_HZ: Duration = Duration::from_nanos(16_666_667);
/// The Supernova's effects last this long, and the crowded tank is not lost before.
const CROWDED_FRAMES: usize = 120;
/// The bot drops for this long before a pace is taken, so that there is a pile, and in Endless a
/// storm on its way. A Storm level has its pile from the start.
const HEAD_START: u64 = ticks(12.0);
const ENDLESS: Mode = Mode::Endless { difficulty: Difficulty::Normal };
/// One that has obstacles and forces.
const ODYSSEY: Mode = Mode::Odyssey { level: 196 };
/// Pipelines are compiled at their first use, which is kept out of the figures.
const WARM_UP_FRAMES: usize = 20;

#[derive(Args, Debug)]
pub struct Arguments {
    #[command(subcommand)]
    benchmark: Benchmark,
    /// Print the figures as one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Benchmark {
    /// The CPU's time in a frame, in a full tank of Endless and in a Storm level
    Frame {
        #[command(flatten)]
        modes: Modes,
        /// Runs of two seconds to measure
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u16).range(1..))]
        runs: u16,
    },
    /// The time to generate and prove levels 1 to 30 of Drift, whose stored pushes must then win
    Drift {
        /// Seeds for each level
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
        seeds: u16,
    },
    /// Memory over a long spell of bot play, with retries, resumes and resizes
    Memory {
        /// Of simulated time
        #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u16).range(1..))]
        minutes: u16,
    },
    /// What a keyframe of a Storm level, and saving it, add to a frame
    Saves {
        /// The sizes to measure: 2000, 10000, 50000, 250000 or 1000000
        #[arg(long, value_name = "N", num_args = 1.., default_values = ["50000", "250000"], value_parser = value_parser!(u32).try_map(Size::try_from))]
        bodies: Vec<Size>,
        /// At each size
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
        keyframes: u16,
    },
    /// The slowest second of a Storm level, beside a pile of as many bodies that are all awake
    Peak {
        /// The size of the levels: 2000, 10000, 50000, 250000 or 1000000
        #[arg(long, value_name = "N", default_value = "10000", value_parser = value_parser!(u32).try_map(Size::try_from))]
        bodies: Size,
        /// The levels to play
        #[arg(long, value_name = "N", num_args = 1.., default_value = "1", value_parser = value_parser!(u64).try_map(StormLevel::try_from))]
        level: Vec<StormLevel>,
    },
    /// Ticks a second in real time, in each mode, at 540 × 960 or the size that --window gives
    Pace {
        #[command(flatten)]
        modes: Modes,
        /// For each mode
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..))]
        seconds: u16,
    },
}

#[derive(Args, Debug)]
struct Modes {
    /// Measure only this mode
    #[arg(long, value_parser = mode_names())]
    mode: Option<String>,
    /// The size of the Storm level: 2000, 10000, 50000, 250000 or 1000000
    #[arg(long, value_name = "N", default_value = "2000", value_parser = value_parser!(u32).try_map(Size::try_from))]
    bodies: Size,
    /// The Storm level
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u64).try_map(StormLevel::try_from))]
    level: StormLevel,
}

impl Modes {
    fn storm(&self) -> Mode {
        Mode::Storm { level: self.level, size: self.bodies }
    }

    fn among(&self, modes: impl IntoIterator<Item = Mode>) -> impl Iterator<Item = Mode> {
        let is_wanted =
            |mode: &Mode| self.mode.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(mode.name()));
        modes.into_iter().filter(is_wanted)
    }
}

/// It blocks, so it is for native entry points.
pub fn command(arguments: Arguments, adapter: Option<&str>, window: Option<UVec2>) -> Result<()> {
    let gpu = block_on(Gpu::open(&Gpu::instance(), adapter, None))?;
    let report = match arguments.benchmark {
        Benchmark::Frame { modes, runs } => frame(&gpu, runs, &modes)?,
        Benchmark::Drift { seeds } => drift::measure(&gpu, seeds.into())?,
        Benchmark::Memory { minutes } => memory::measure(&gpu, minutes.into())?,
        Benchmark::Saves { bodies, keyframes } => saves::measure(&gpu, &bodies, keyframes)?,
        Benchmark::Peak { bodies, level } => peak::measure(&gpu, bodies, &level)?,
        Benchmark::Pace { modes, seconds } => {
            pace(&gpu, Duration::from_secs(seconds.into()), &modes, window.unwrap_or(PHONE))?
        }
    };
    let adapter = gpu.description();
    let text = if arguments.json { report.json(&adapter) } else { report.table(&adapter) };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn frame(gpu: &Gpu, runs: u16, modes: &Modes) -> Result<Report> {
    let gpu = &without_timestamps(gpu)?;
    let mut window = Offscreen::new(gpu, PHONE);
    window.clock = Clock::thread_or_wall();
    let (count, mut rows) = (usize::from(runs) * CROWDED_FRAMES, Vec::new());
    for mode in modes.among([ENDLESS, modes.storm()]) {
        let mut frames = match mode {
            ENDLESS => crowded_frames(gpu, &mut window, runs)?,
            _ => played_frames(gpu, &mut window, mode, WARM_UP_FRAMES + count)?,
        };
        frames.drain(..frames.len() - count);
        let bodies = quantile(frames.iter().map(|&(_, bodies)| bodies.into()), 0.5);
        let row = |part: &str, time: fn(&Spent) -> Duration| -> Row {
            let ms = || frames.iter().map(|(spent, _)| time(spent).as_secs_f64() * 1e3);
            vec![
                ("mode", mode.key().into()),
                ("bodies", bodies.map(|bodies| bodies as u32).into()),
                ("part", part.into()),
                ("median_ms", figure(quantile(ms(), 0.5))),
                ("mean_ms", figure(ms().sum::<f64>() / count as f64)),
                ("p99_ms", figure(quantile(ms(), 0.99))),
            ]
        };
        rows.extend([
            row("rules", |it| it.rules),
            row("rules and readback", |it| it.rules + it.readback),
            row("encoding", |it| it.readback + it.encoding),
            row("rules and encoding", |it| it.rules + it.readback + it.encoding),
            row("HUD", |it| it.hud),
        ]);
    }
    ensure!(!rows.is_empty(), "only endless and storm have a frame to measure");
    let method = format!(
        "{} on the frame's thread, at two ticks a frame, over {count} frames after a warm-up. \
         Endless is kept full, with a Supernova every {CROWDED_FRAMES} frames. The greedy bot \
         steers Storm's star. Encoding includes readback, and bodies are the median.",
        window.clock.name(),
    );
    Ok(Report { method, rows })
}

/// What each took, and its bodies. The first run is one more than was asked for, to warm up.
fn crowded_frames(gpu: &Gpu, window: &mut Offscreen, runs: u16) -> Result<Vec<(Spent, u32)>> {
    let mut frames = Vec::new();
    for _ in 0..=runs {
        let mut play = crowded_on_screen(gpu)?;
        for _ in 0..CROWDED_FRAMES {
            frames.push((window.frame(&mut *play, AT_60_HZ)?, play.run().world().stats().bodies));
        }
        let replay = play.run().replay();
        ensure!(replay.tally.blasts > 0, "the crowded run had no Supernova");
        ensure!(replay.ticks >= 2 * CROWDED_FRAMES as u64, "the GPU fell behind two ticks a frame");
    }
    Ok(frames)
}

fn played_frames(
    gpu: &Gpu,
    window: &mut Offscreen,
    mode: Mode,
    count: usize,
) -> Result<Vec<(Spent, u32)>> {
    let (mut player, mut frames) = (Player::new(gpu, mode)?, Vec::new());
    for _ in 0..count {
        frames.push((player.frame(window, AT_60_HZ)?, player.play.run().world().stats().bodies));
    }
    ensure!(player.ticks >= 2 * count as u64, "the run fell behind two ticks a frame");
    Ok(frames)
}

fn pace(gpu: &Gpu, time: Duration, modes: &Modes, size: UVec2) -> Result<Report> {
    let (mut window, mut rows) = (Offscreen::new(gpu, size), Vec::new());
    for mode in modes.among(Mode::all().chain([ODYSSEY, modes.storm()])) {
        rows.push(pace_of(gpu, mode, &mut window, time)?);
    }
    ensure!(!rows.is_empty(), "only the tank modes have a pace to measure");
    let method = format!(
        "The greedy bot plays at {} × {} for {} s of real time, from the start of Storm or from {} s \
         into any other mode. \
         Each frame waits for the GPU, the clock stops for the bot, and nothing is presented.",
        size.x,
        size.y,
        time.as_secs(),
        HEAD_START / u64::from(TICKS_PER_SECOND)
    );
    Ok(Report { method, rows })
}

fn pace_of(gpu: &Gpu, mode: Mode, window: &mut Offscreen, time: Duration) -> Result<Row> {
    let mut player = Player::new(gpu, mode)?;
    if mode.size().is_none() {
        player.take_head_start(HEAD_START)?;
    }
    for _ in 0..WARM_UP_FRAMES {
        player.frame(window, AT_60_HZ)?;
    }
    let (ticks_before, mut frames) = (player.ticks, Vec::new());
    let (mut total, mut elapsed) = (Duration::ZERO, AT_60_HZ);
    while total < time {
        // The clock stops for the bot, which reads back the whole world as no player does.
        player.think()?;
        let start = Instant::now();
        player.frame(window, elapsed)?;
        // No ticks are due during the last look at a run that has ended.
        total += if player.play.run().is_over() { Duration::ZERO } else { elapsed };
        elapsed = start.elapsed();
        frames.push(elapsed.as_secs_f64() * 1e3);
    }
    let a_second = |count: u64| figure(count as f64 / total.as_secs_f64());
    Ok(vec![
        ("mode", mode.key().into()),
        ("ticks_a_second", a_second(player.ticks - ticks_before)),
        ("frames_a_second", a_second(frames.len() as u64)),
        ("p99_frame_ms", figure(quantile(frames.into_iter(), 0.99))),
        ("quality", format!("{:?}", player.play.shot(&window.settings).quality).into()),
        ("particle_share", figure(f64::from(player.play.governor().particle_share()))),
        ("bodies", player.play.run().world().stats().bodies.into()),
    ])
}

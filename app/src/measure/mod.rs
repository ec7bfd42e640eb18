//! `orbstorm measure`: the game's benchmarks. Each runs off screen, through the real [`Play`], egui
//! and renderer.

mod clock;
mod offscreen;
mod report;

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand, value_parser};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, TICKS_PER_SECOND};
use pollster::block_on;
use web_time::Instant;

use crate::bot::{Bot, Policy, TURN_TICKS};
use crate::modes::tank::{Options, Play};
use crate::profiler::quantile;
use crate::rules::{Difficulty, Mode, Setup, ticks};
use crate::run::Run;
use clock::Clock;
use offscreen::Spent;
use report::{Report, Row, figure};

pub use offscreen::Offscreen;

const PHONE: UVec2 = UVec2::new(540, 960);
/// Small enough that an hour of play is not spent filling pixels.
const THUMBNAIL: UVec2 = UVec2::new(90, 160);
const AT_60_HZ: Duration = Duration::from_nanos(16_666_667);
const SIX_TICKS: Duration = Duration::from_millis(50);
/// The Supernova's effects last this long, and the crowded tank is not lost before.
const CROWDED_FRAMES: usize = 120;
const MEMORY_SAMPLES: u64 = 12;
/// The bot plays this long before a pace is taken, so that there is a pile, and in Endless a storm.
const HEAD_START: u64 = ticks(80.0);
/// Pipelines are compiled at their first use, which is kept out of a pace.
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
    /// The CPU's time in a frame, with 280 bodies and a Supernova
    Frame {
        /// Runs of two seconds to measure
        #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u16).range(1..))]
        runs: u16,
    },
    /// Memory over a long spell of bot play, with retries
    Memory {
        /// Of simulated time
        #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u16).range(1..))]
        minutes: u16,
    },
    /// Ticks a second in real time at 540 × 960, in each mode
    Pace {
        /// For each mode
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..))]
        seconds: u16,
    },
}

/// It blocks, so it is for native entry points.
pub fn command(arguments: Arguments, adapter: Option<&str>) -> Result<()> {
    let gpu = block_on(Gpu::open(&Gpu::instance(), adapter, None))?;
    let report = match arguments.benchmark {
        Benchmark::Frame { runs } => frame(&gpu, runs)?,
        Benchmark::Memory { minutes } => memory(&gpu, minutes.into())?,
        Benchmark::Pace { seconds } => pace(&gpu, Duration::from_secs(seconds.into()))?,
    };
    let adapter = gpu.description();
    let text = if arguments.json { report.json(&adapter) } else { report.table(&adapter) };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn frame(gpu: &Gpu, runs: u16) -> Result<Report> {
    let mut window = Offscreen::new(gpu, PHONE);
    window.clock = Clock::thread_or_wall();
    let (mut frames, mut bodies) = (Vec::new(), Vec::new());
    for _ in 0..=runs {
        let mut play = Play::new(gpu, Run::crowded(gpu)?, Options::default());
        for _ in 0..CROWDED_FRAMES {
            frames.push(window.frame(&mut play, AT_60_HZ)?);
            bodies.push(f64::from(play.run().world().stats().bodies));
        }
        let status = play.run().game().status();
        ensure!(status.tally.supernovas > 0, "the crowded run had no Supernova");
        ensure!(status.tick >= 2 * CROWDED_FRAMES as u64, "the GPU fell behind two ticks a frame");
    }
    let row = |part: &str, time: fn(&Spent) -> Duration| -> Row {
        let ms = || frames[CROWDED_FRAMES..].iter().map(|it| time(it).as_secs_f64() * 1e3);
        vec![
            ("part", part.into()),
            ("median_ms", figure(quantile(ms(), 0.5))),
            ("mean_ms", figure(ms().sum::<f64>() / ms().len() as f64)),
            ("p99_ms", figure(quantile(ms(), 0.99))),
        ]
    };
    let [least, median, most] =
        [0.0, 0.5, 1.0].map(|share| quantile(bodies.iter().copied(), share).unwrap_or_default());
    Ok(Report {
        method: format!(
            "{} on the frame's thread, at two ticks a frame, over {runs} × {CROWDED_FRAMES} frames \
             after a run to warm up. Each run has a Supernova. Bodies: {least} to {most}, median {median}.",
            window.clock.name(),
        ),
        rows: vec![
            row("rules", |it| it.rules),
            row("encoding", |it| it.encoding),
            row("rules and encoding", |it| it.rules + it.encoding),
            row("HUD", |it| it.hud),
        ],
    })
}

fn memory(gpu: &Gpu, minutes: u64) -> Result<Report> {
    let mut window = Offscreen::new(gpu, THUMBNAIL);
    let mut player = Player::new(gpu, Mode::Endless { difficulty: Difficulty::Normal }, 0)?;
    let (a_minute, mut rows) = (ticks(60.0), Vec::new());
    for sample in 1..=MEMORY_SAMPLES {
        while player.ticks < minutes * a_minute * sample / MEMORY_SAMPLES {
            player.frame(&mut window, SIX_TICKS)?;
        }
        let allocated = gpu.device().generate_allocator_report().map(|it| it.total_allocated_bytes);
        rows.push(vec![
            ("minute", figure(player.ticks as f64 / a_minute as f64)),
            ("runs", (player.setup.seed + 1).into()),
            ("resident_mb", figure(resident_bytes().map(|bytes| bytes as f64 / 1e6))),
            ("gpu_bytes", allocated.into()),
            ("world_gpu_bytes", player.play.run().world().stats().gpu_bytes.into()),
        ]);
    }
    let method = format!(
        "The greedy bot plays Endless and retries, with a frame of {} × {} every 6 ticks. \
         gpu_bytes is all that the device's allocator has handed out.",
        THUMBNAIL.x, THUMBNAIL.y
    );
    Ok(Report { method, rows })
}

fn pace(gpu: &Gpu, time: Duration) -> Result<Report> {
    let (mut window, mut rows) = (Offscreen::new(gpu, PHONE), Vec::new());
    for mode in Mode::all() {
        let mut player = Player::new(gpu, mode, HEAD_START)?;
        for _ in 0..WARM_UP_FRAMES {
            player.frame(&mut window, AT_60_HZ)?;
        }
        let (start, ticks_before) = (Instant::now(), player.ticks);
        let (mut last, mut frames) = (start, Vec::new());
        while last - start < time {
            let elapsed = last.elapsed();
            last += elapsed;
            player.frame(&mut window, elapsed)?;
            frames.push(elapsed.as_secs_f64() * 1e3);
        }
        let a_second = |count: u64| figure(count as f64 / (last - start).as_secs_f64());
        rows.push(vec![
            ("mode", mode.key().into()),
            ("ticks_a_second", a_second(player.ticks - ticks_before)),
            ("frames_a_second", a_second(frames.len() as u64)),
            ("p99_frame_ms", figure(quantile(frames.into_iter(), 0.99))),
            ("quality", format!("{:?}", player.play.shot(&window.settings).quality).into()),
            ("particle_share", figure(f64::from(player.play.particle_share()))),
            ("bodies", player.play.run().world().stats().bodies.into()),
        ]);
    }
    let method = format!(
        "The greedy bot plays each mode at {} × {} for {} s of real time, from {} s into a run. \
         Each frame waits for the GPU, and nothing is presented.",
        PHONE.x,
        PHONE.y,
        time.as_secs(),
        HEAD_START / u64::from(TICKS_PER_SECOND)
    );
    Ok(Report { method, rows })
}

/// The greedy bot at a [`Play`]. After each run it starts another, with the next seed.
struct Player {
    play: Play,
    setup: Setup,
    next_turn: u64,
    /// On screen, over all its runs.
    ticks: u64,
}

impl Player {
    /// The first `head_start` ticks are played unseen.
    fn new(gpu: &Gpu, mode: Mode, head_start: u64) -> Result<Self> {
        let setup = Setup::new(mode, 0);
        let mut run = Run::new(gpu, setup)?;
        block_on(Bot::new(Policy::Greedy, setup.seed).play(&mut run, head_start))?;
        while run.next_news().is_some() {}
        Ok(Self { play: Play::new(gpu, run, Options::default()), setup, next_turn: 0, ticks: 0 })
    }

    fn frame(&mut self, window: &mut Offscreen, elapsed: Duration) -> Result<()> {
        if self.play.is_finished() {
            let gpu = self.play.run().world().gpu().clone();
            (self.setup.seed, self.next_turn) = (self.setup.seed + 1, 0);
            self.play = Play::new(&gpu, Run::new(&gpu, self.setup)?, Options::default());
        }
        let tick = self.play.run().world().tick();
        if tick >= self.next_turn {
            self.next_turn = tick + TURN_TICKS;
            block_on(Bot::new(Policy::Greedy, self.setup.seed).take_turn(self.play.run_mut()))?;
        }
        window.frame(&mut self.play, elapsed)?;
        self.ticks += self.play.run().world().tick() - tick;
        Ok(())
    }
}

/// Only Linux and Android say.
fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
}

//! `orbstorm measure drift`: how long levels take to prove, and whether their stored pushes win.

use anyhow::{Result, ensure};
use orbstorm_engine::Gpu;
use orbstorm_modes::drift::{DriftView, Phase, Voyage};
use orbstorm_modes::kit::offscreen::Offscreen;
use orbstorm_modes::kit::{ModeHost, Options};
use orbstorm_runs::rules::{Mode, Setup};
use orbstorm_runs::run::Run;
use orbstorm_shell::profiler::quantile;
use pollster::block_on;
use web_time::Instant;

use super::report::{Report, Row, figure};
use super::{AT_60_HZ, PHONE};

/// The levels that have one ring, two, and three.
const BANDS: [[u32; 2]; 3] = [[1, 3], [4, 9], [10, 30]];
/// Linux counts a process's time in hundredths of a second.
const JIFFY: f64 = 0.01;

/// What proving one level took.
struct Proving {
    seconds: f64,
    cpu_seconds: Option<f64>,
    frames: f64,
}

pub fn measure(gpu: &Gpu, seeds: u64) -> Result<Report> {
    let (mut window, mut rows) = (Offscreen::new(gpu, PHONE), Vec::new());
    // Pipelines are compiled at their first use.
    prove_and_fly(gpu, &mut window, 1, 0)?;
    for [first, last] in BANDS {
        let levels = (first..=last).flat_map(|level| (1..=seeds).map(move |seed| (level, seed)));
        let provings = levels.map(|(level, seed)| prove_and_fly(gpu, &mut window, level, seed));
        rows.push(row(format!("{first} to {last}"), &provings.collect::<Result<Vec<_>>>()?));
    }
    let method = format!(
        "Each level of seeds 1 to {seeds} is proved while frames are drawn at {} × {}, each of which \
         waits for the GPU. CPU time is the whole process's, drawing included. Then the level's \
         stored pushes are given as a player's are, and it is an error if they do not win.",
        PHONE.x, PHONE.y
    );
    Ok(Report { method, rows })
}

fn row(levels: String, provings: &[Proving]) -> Row {
    let of = |part: fn(&Proving) -> Option<f64>, share| {
        figure(quantile(provings.iter().filter_map(part), share))
    };
    vec![
        ("levels", levels.into()),
        ("won", provings.len().into()),
        ("median_s", of(|it| Some(it.seconds), 0.5)),
        ("max_s", of(|it| Some(it.seconds), 1.0)),
        ("median_cpu_s", of(|it| it.cpu_seconds, 0.5)),
        ("max_cpu_s", of(|it| it.cpu_seconds, 1.0)),
        ("median_frames", of(|it| Some(it.frames), 0.5)),
    ]
}

fn prove_and_fly(gpu: &Gpu, window: &mut Offscreen, level: u32, seed: u64) -> Result<Proving> {
    let (start, cpu_before, mut frames) = (Instant::now(), cpu_seconds(), 0.0);
    let run = Run::new(gpu, Setup::new(Mode::Drift { level }, seed))?;
    let mut play = ModeHost::<DriftView>::new(run, Options::default());
    while play.cx.run.game().level.is_none() {
        window.frame(&mut play, AT_60_HZ)?;
        frames += 1.0;
    }
    let cpu_seconds = cpu_seconds().zip(cpu_before).map(|(after, before)| after - before);
    let proving = Proving { seconds: start.elapsed().as_secs_f64(), cpu_seconds, frames };
    ensure!(wins(&mut play.cx.run, seed)?, "the stored pushes lose level {level} of seed {seed}");
    Ok(proving)
}

/// It waits for some ticks of `thinking` before each push.
fn wins(run: &mut Run<Voyage>, thinking: u64) -> Result<bool> {
    for push in run.game().level.clone().into_iter().flat_map(|level| level.proof) {
        block_on(run.play(thinking))?;
        run.give(push.input());
        while matches!(run.game().phase, Phase::Flying(_)) {
            block_on(run.play(10))?;
        }
    }
    Ok(run.game().phase == Phase::Cleared)
}

/// Of all the process's threads, so with a software driver's. Only Linux and Android tell it so.
fn cpu_seconds() -> Option<f64> {
    let figures = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_kernel = figures.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    user_and_kernel.map(|jiffies| Some(JIFFY * jiffies.parse::<f64>().ok()?)).sum()
}

//! `suite`: the tick and the drawing of scenes that load the engine in different ways.

mod steering;
mod sustain;
mod workload;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use orbstorm_engine::{Gpu, Scene, TICKS_PER_SECOND, World};
use pollster::block_on;
use serde::Serialize;

use self::workload::{Case, Clocks, PARTICLES, PICTURE, STORM, Screen, Workload};
use crate::budget::{self, Deadline};
use crate::measure::{Stopwatch, Timing};
use crate::overrides::Overrides;
use crate::plot::{Mark, Plot, Scale};
use crate::results::{self, Formats, Results};
use crate::{Adapter, console, source};

const USUAL_SCENES: &[&str] = &[
    "pile",
    "rain",
    "avalanche",
    "hopper",
    "mill",
    "gas",
    STORM,
    "tumbler",
    "spinner",
    "smash",
    "grid",
    PARTICLES,
];
const USUAL_SIZE: u32 = 10_000;
/// The most that a tick of `storm` should cost, in ticks of `pile`.
const STORM_TARGET: f64 = 1.5;
/// Untimed, at the start of each repeat, while a restored world uploads itself.
const LEAD_IN_TICKS: u32 = 2;

#[derive(clap::Args)]
pub struct Options {
    /// Built-in scenes, scene files or particles. By default pile, rain, avalanche, hopper, mill, gas, storm, tumbler, spinner, smash, grid and particles
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = scene_name)]
    scenes: Vec<String>,
    /// The sizes to scale each to, in bodies or particles. By default 10000. A file keeps its own
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    bodies: Vec<NonZero<u32>>,
    #[command(flatten)]
    overrides: Overrides,
    /// Ticks before the timing. By default 600, 0 for smash, and more for a large scene that fills slowly
    #[arg(long, value_name = "N")]
    warm: Option<u32>,
    /// Ticks that are timed in each repeat
    #[arg(long, value_name = "N", default_value = "120")]
    ticks: NonZero<u32>,
    /// How many times the same ticks are timed
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZero<u32>,
    /// Pictures that are timed
    #[arg(long, value_name = "N", default_value = "10")]
    frames: NonZero<u32>,
    /// End within about this time, by skipping what would overrun
    #[arg(long, value_name = "M", value_parser = budget::minutes)]
    minutes: Option<Duration>,
    /// Instead, run each scene (by default, pile) for this many minutes, and show the drift
    #[arg(
        long,
        value_name = "M",
        value_parser = budget::minutes,
        conflicts_with_all = ["ticks", "repeats", "frames", "minutes"]
    )]
    sustain: Option<Duration>,
    #[command(flatten)]
    formats: Formats,
}

fn scene_name(text: &str) -> Result<String, String> {
    let names: Vec<_> = Scene::built_ins().map(|scene| scene.name).chain([PARTICLES]).collect();
    let is_known = names.contains(&text) || !source::is_built_in(text.as_ref());
    is_known
        .then(|| text.to_owned())
        .ok_or(format!("expected a file, or one of {}", names.join(", ")))
}

#[derive(Serialize)]
struct Row {
    scene: String,
    size: u32,
    /// Bodies or particles, at the end.
    alive: u32,
    warm_ticks: u32,
    timed_ticks: u32,
    repeats: u32,
    /// Over all repeats.
    tick_ms: Timing,
    /// The median over that of `pile` at this size, if that has run.
    over_pile: Option<f64>,
    /// The range of the repeats' medians, over the median. One repeat has none.
    spread_percent: Option<f64>,
    /// The host's time to plan, encode and submit a tick.
    encode_ms: Timing,
    draw_ms: Timing,
    #[serde(flatten)]
    state: Option<State>,
}

/// What a world has, and particles lack.
#[derive(Serialize)]
struct State {
    tick: u64,
    hash: String,
    /// All of them, unless `--set` has turned sleep on.
    awake: u32,
    /// A simulated second, in the timed ticks.
    merges_per_second: f64,
    dispatches_per_tick: u32,
    gpu_bytes: u64,
}

impl results::Row for Row {
    const NAME: &str = "suite";
    const COLUMNS: &[(&str, &str)] = &[
        ("scene", "scene"),
        ("size", "size"),
        ("alive", "alive"),
        ("awake", "awake"),
        ("tick_ms_median", "median ms"),
        ("tick_ms_p99", "p99 ms"),
        ("over_pile", "× pile"),
        ("merges_per_second", "merges/s"),
        ("spread_percent", "spread %"),
        ("encode_ms_median", "encode ms"),
        ("draw_ms_median", "draw ms"),
        ("warm_ticks", "warmed"),
        ("hash", "hash"),
    ];

    fn relate(rows: &mut [Self]) {
        let piles = rows.iter().filter(|row| row.scene == "pile");
        let piles: BTreeMap<_, _> = piles.map(|row| (row.size, row.tick_ms)).collect();
        for row in rows {
            row.over_pile = piles.get(&row.size).and_then(|&pile| row.tick_ms.over(pile));
        }
    }

    fn plots(results: &Results<'_, Self>) -> Vec<Plot> {
        let plot = |title: &str, y_label, time: fn(&Self) -> Timing| {
            let subtitle = format!("On {}\n({})", results.setup.adapter(), results.setup.sort());
            let (title, scale, series) = (title.to_owned(), Scale::Log, Vec::new());
            let mut plot =
                Plot { title, subtitle, scale, x_label: "bodies alive", y_label, series };
            for row in &results.rows {
                let point = time(row).median.map(|ms| [row.alive.into(), ms]);
                plot.add(row.scene.clone(), Mark::JoinedDots, point);
            }
            plot
        };
        vec![
            plot("Time for one tick", "median ms a tick", |row| row.tick_ms),
            plot("Time to draw", "median ms a picture", |row| row.draw_ms),
        ]
    }
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let deadline = Deadline::after(options.minutes);
    let cases = options.cases(if options.sustain.is_some() { &["pile"] } else { USUAL_SCENES })?;
    let gpu = adapter.open()?;
    if let Some(time) = options.sustain {
        return sustain::run(options, &cases, &gpu, time);
    }
    let Options { ticks, repeats, frames, .. } = options;
    let plural = if frames.to_string() == "1" { "" } else { "s" };
    let target = match cases.iter().any(|case| case.name == STORM) {
        true => format!(" The target for `storm` is {STORM_TARGET} × `pile` at most."),
        false => String::new(),
    };
    let caption = format!(
        "After a warm-up, the same {ticks} ticks are timed {repeats} times, and then {frames} \
         picture{plural} of {} × {}.{target}",
        PICTURE.x, PICTURE.y
    );
    let mut results = Results::start(&options.formats, &gpu, caption)?;
    let mut screen = Screen::new(&gpu);
    // By scene, as of its last size.
    let mut seconds_a_body_tick = BTreeMap::new();
    for case @ &Case { name, size, .. } in &cases {
        let timed = f64::from(ticks.get()) * f64::from(repeats.get());
        let work = f64::from(size) * (f64::from(options.warm_ticks(name, size)) + timed);
        if let Some(reason) = deadline.refusal(work * seconds_a_body_tick.get(name).unwrap_or(&0.0))
        {
            results.skip(name, size, reason);
            continue;
        }
        let start = Instant::now();
        match options.measure(&gpu, &mut screen, case) {
            Ok((row, mut world)) => {
                seconds_a_body_tick.insert(name, start.elapsed().as_secs_f64() / work);
                if row.state.is_some()
                    && let Err(error) = results.profile(name, &mut world)
                {
                    results.warn(format_args!("{name} at {size} has no profile: {error:#}"));
                }
                results.add(row);
            }
            Err(error) => results.skip_if_too_big(name, size, error)?,
        }
    }
    results.finish()
}

impl Options {
    /// Each scene at each size, the smallest first.
    fn cases<'a>(&'a self, usual: &[&'a str]) -> Result<Vec<Case<'a>>> {
        let named: Vec<&str> = self.scenes.iter().map(String::as_str).collect();
        let names = if named.is_empty() { usual } else { &named };
        let scales = |&name: &&str| name == PARTICLES || source::is_built_in(name.as_ref());
        let sizes = match &self.bodies[..] {
            [] => vec![USUAL_SIZE],
            sizes if names.iter().any(scales) => budget::ascending(sizes),
            _ => return Err(source::cannot_scale(names[0])),
        };
        let mut cases = Vec::new();
        for &name in names {
            if name == PARTICLES {
                cases.extend(sizes.iter().map(|&size| Case { name, size, scene: None }));
            } else {
                let scenes =
                    source::at_sizes(name, &sizes, &self.overrides.all_awake())?.into_iter();
                cases.extend(scenes.map(|(size, scene)| Case { name, size, scene: Some(scene) }));
            }
        }
        cases.sort_by_key(|case| case.size);
        Ok(cases)
    }

    fn warm_ticks(&self, name: &str, size: u32) -> u32 {
        self.warm.unwrap_or_else(|| workload::usual_warm_up(name, size))
    }

    fn warmed_up(&self, gpu: &Gpu, case: &Case<'_>) -> Result<Workload> {
        let Case { name, size, .. } = *case;
        let mut workload = Workload::new(gpu, case)?;
        run_ticks(&mut workload, name, self.warm_ticks(name, size), &mut Clocks::default())?;
        Ok(workload)
    }

    /// Each repeat starts from one snapshot, so the spread is the machine's and not the scene's.
    fn measure(&self, gpu: &Gpu, screen: &mut Screen, case: &Case<'_>) -> Result<(Row, World)> {
        let Case { name, size, .. } = *case;
        let mut workload = self.warmed_up(gpu, case)?;
        let snapshot = block_on(workload.world.snapshot())?;
        let (mut clocks, mut medians, mut hashes) = (Clocks::default(), Vec::new(), Vec::new());
        let mut merges_before = 0;
        for _ in 0..self.repeats.get() {
            workload.world = World::restore(gpu, &snapshot)?;
            run_ticks(&mut workload, name, LEAD_IN_TICKS, &mut Clocks::default())?;
            merges_before = workload.world.stats().merges;
            let before = clocks.tick.count();
            run_ticks(&mut workload, name, self.ticks.get(), &mut clocks)?;
            medians.extend(clocks.tick.since(before).median);
            hashes.extend(workload.hash()?);
        }
        hashes.dedup();
        ensure!(hashes.len() <= 1, "repeats of {name} gave the hashes {}", hashes.join(" and "));

        let mut pictures = Stopwatch::default();
        screen.draw(&workload)?;
        for _ in 0..self.frames.get() {
            pictures.time(|| screen.draw(&workload))?;
        }
        let (tick_ms, stats) = (clocks.tick.timing(), workload.world.stats());
        let row = Row {
            scene: name.to_owned(),
            size,
            alive: workload.alive(),
            warm_ticks: self.warm_ticks(name, size),
            timed_ticks: self.ticks.get(),
            repeats: self.repeats.get(),
            tick_ms,
            over_pile: None,
            spread_percent: range(medians)
                .zip(tick_ms.median)
                .map(|(range, ms)| 100.0 * range / ms),
            encode_ms: clocks.encode.timing(),
            draw_ms: pictures.timing(),
            state: hashes.pop().map(|hash| State {
                tick: workload.world.tick(),
                hash,
                awake: stats.awake,
                merges_per_second: (stats.merges - merges_before) as f64
                    * f64::from(TICKS_PER_SECOND)
                    / f64::from(self.ticks.get()),
                dispatches_per_tick: stats.dispatches_per_tick,
                gpu_bytes: stats.gpu_bytes,
            }),
        };
        Ok((row, workload.world))
    }
}

fn run_ticks(workload: &mut Workload, name: &str, ticks: u32, clocks: &mut Clocks) -> Result<()> {
    console::progress(name, ticks.into())
        .wrap_iter(0..ticks)
        .try_for_each(|_| workload.tick(clocks))
}

fn range(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let [least, .., most] = values[..] else { return None };
    Some(most - least)
}

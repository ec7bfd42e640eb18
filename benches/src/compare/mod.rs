//! `compare`: one pile, from the same bodies, on Orbstorm and on its peers.
//!
//! Each row carries overlap and residual speed beside its time, since softness buys speed.

#[cfg(feature = "box2d")]
mod box2d;

use std::fmt;
use std::num::NonZero;

use anyhow::Result;
use orbstorm_engine::{Gpu, Scene, World};
use pollster::block_on;
use serde::Serialize;

use crate::measure::{self, Disc, Figure, Overlap, Speed, Stopwatch, Timing};
use crate::{Adapter, console};

#[derive(clap::Args)]
pub struct Options {
    /// The size of the pile
    #[arg(long, value_name = "N", default_value = "10000")]
    bodies: NonZero<u32>,
    /// How long each engine runs, at 120 ticks a second
    #[arg(long, value_name = "N", default_value = "1800")]
    ticks: NonZero<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A running simulation.
trait Engine {
    /// Returns once the tick is done.
    fn tick(&mut self) -> Result<()>;
    fn discs(&mut self) -> Result<Vec<Disc>>;
}

/// Another engine, at one choice of settings.
struct Peer {
    name: fn() -> String,
    settings: &'static str,
    /// Whether the settings were chosen to give Orbstorm's overlap.
    tuned: bool,
    /// Why this build would understate the engine, if it would.
    handicap: Option<&'static str>,
    start: fn(&Pile<'_>) -> Result<Box<dyn Engine>>,
}

const PEERS: &[Peer] = &[
    #[cfg(feature = "box2d")]
    box2d::DEFAULTS,
    #[cfg(feature = "box2d")]
    box2d::TUNED,
];

/// What every engine starts from. All the scene's kinds are of one material.
#[cfg_attr(not(feature = "box2d"), expect(dead_code, reason = "only peers read it"))]
struct Pile<'a> {
    scene: &'a Scene,
    discs: &'a [Disc],
    threads: usize,
}

#[derive(Serialize)]
struct Report {
    adapter: String,
    backend: &'static str,
    software: bool,
    /// That the peers run on.
    threads: usize,
    ticks: u64,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    engine: String,
    settings: String,
    tuned: bool,
    bodies: usize,
    tick_ms: Timing,
    overlap: Overlap,
    speed: Speed,
    /// Orbstorm's median time over this row's.
    ratio: Option<f64>,
    /// Orbstorm's state hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<String>,
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let scene = Scene::built_in("pile", Some(options.bodies.get()))?;
    let gpu = adapter.open()?;
    let (ticks, threads) = (options.ticks.get(), std::thread::available_parallelism()?.get());
    let report = Report {
        adapter: gpu.description(),
        backend: gpu.backend(),
        software: gpu.is_software(),
        threads,
        ticks,
        rows: race(&gpu, &scene, ticks, threads)?,
    };
    console::report(&report, options.json)
}

/// One row for each engine, Orbstorm's first. They run in turn, so that each has every core.
fn race(gpu: &Gpu, scene: &Scene, ticks: u64, threads: usize) -> Result<Vec<Row>> {
    let mut world = World::new(gpu, scene)?;
    console::note_if_software(gpu);
    let mut handicaps: Vec<_> = PEERS.iter().filter_map(|peer| peer.handicap).collect();
    handicaps.dedup();
    for handicap in handicaps {
        console::note(format_args!("warning: {handicap}"));
    }

    let discs = world.discs()?;
    let name = format!("Orbstorm {}", env!("CARGO_PKG_VERSION"));
    let settings = format!("defaults: {} substeps", scene.solver.substeps);
    let mut own = Row::measure(&mut world, name, settings, ticks)?;
    own.hash = Some(block_on(world.hash())?.to_string());
    drop(world);

    let own_median = own.tick_ms.median;
    let mut rows = vec![own];
    for peer in PEERS {
        let mut engine = (peer.start)(&Pile { scene, discs: &discs, threads })?;
        let row = Row::measure(engine.as_mut(), (peer.name)(), peer.settings.to_owned(), ticks)?;
        rows.push(Row { tuned: peer.tuned, ..row });
    }
    for row in &mut rows {
        row.ratio = own_median.zip(row.tick_ms.median).map(|(own, theirs)| own / theirs);
    }
    Ok(rows)
}

impl Engine for World {
    fn tick(&mut self) -> Result<()> {
        measure::advance(self, 1)
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let bodies = block_on(self.bodies())?;
        Ok(measure::discs(self.scene(), &bodies))
    }
}

impl Row {
    fn measure(
        engine: &mut dyn Engine,
        name: String,
        settings: String,
        ticks: u64,
    ) -> Result<Self> {
        let mut stopwatch = Stopwatch::default();
        for _ in console::progress(&format!("{name}, {settings}"), ticks).wrap_iter(0..ticks) {
            stopwatch.time(|| engine.tick())?;
        }
        let discs = engine.discs()?;
        Ok(Self {
            engine: name,
            settings,
            tuned: false,
            bodies: discs.len(),
            tick_ms: stopwatch.second_half(),
            overlap: Overlap::of(&discs),
            speed: Speed::of(&discs),
            ratio: None,
            hash: None,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { adapter, backend, software, threads, ticks, rows } = self;
        let software = if *software { ", software" } else { "" };
        writeln!(f, "Orbstorm on {adapter} ({backend}{software}); peers on {threads} threads")?;
        writeln!(
            f,
            "pile for {ticks} ticks, all awake; ratio is Orbstorm's time over the row's\n"
        )?;
        write!(f, "{:<15} {:<29} {:>8}", "engine", "settings", "bodies")?;
        for heading in ["median ms", "p99 ms", "overlap", "p99", "speed", "ratio"] {
            write!(f, " {heading:>9}")?;
        }
        for Row { engine, settings, bodies, tick_ms, overlap, speed, ratio, .. } in rows {
            write!(f, "\n{engine:<15} {settings:<29} {bodies:>8}")?;
            let [mean, p99, speed] = [overlap.mean, overlap.p99, speed.mean].map(Some);
            for figure in [tick_ms.median, tick_ms.p99, mean, p99, speed, *ratio] {
                write!(f, " {:>9}", Figure(figure))?;
            }
        }
        Ok(())
    }
}

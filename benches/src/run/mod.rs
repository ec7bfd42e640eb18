//! `run`: one scene, off screen.

mod crushed;
mod dump;
mod loads;
mod picture;
mod rows;

use std::collections::BTreeMap;
use std::fmt;
use std::io::BufWriter;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use orbstorm_engine::{Roofline, World, ZoneCount, write_trace};
use orbstorm_output::{Failures, Interrupt, Output, check_distinct};
use pollster::block_on;
use serde::Serialize;

use self::rows::Rows;
use crate::measure::{self, Disc, Figure, Overlap, Speed, Stopwatch, Timing};
use crate::overrides::Overrides;
use crate::profile::Summary;
use crate::setup::Setup;
use crate::source::Source;
use crate::{Adapter, console};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("tables").multiple(true)))]
pub struct Options {
    /// A scene file, the name of a built-in scene, or a snapshot written by --save
    scene: PathBuf,
    /// How many further ticks to run, at 120 a second
    #[arg(long, value_name = "N", default_value_t = 600)]
    ticks: u64,
    /// Scale a built-in scene to this many bodies
    #[arg(long, value_name = "N")]
    bodies: Option<NonZero<u32>>,
    #[command(flatten)]
    overrides: Overrides,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write every body at the last tick, as CSV
    #[arg(long, value_name = "FILE", group = "tables")]
    dump: Option<PathBuf>,
    /// Write the force of the bodies on each side and obstacle at the last tick, as CSV
    #[arg(long, value_name = "FILE", group = "tables")]
    loads: Option<PathBuf>,
    /// Also write those for the start, and for each tick that is a multiple of K
    #[arg(long, value_name = "K", requires = "tables")]
    every: Option<NonZero<u64>>,
    /// Write a picture of the last tick
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write a snapshot of the last tick, from which `run` can go on
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write CPU and GPU tracks in the Chrome trace format, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Also report each stage's time, bytes and limit, the host's time and counters
    #[arg(long)]
    profile: bool,
}

/// However the run ends, all that it reached is written before any error is told.
pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let source = Source::find(&options.scene, options.bodies, &options.overrides)?;
    let [dump, loads, png, save, trace] =
        [&options.dump, &options.loads, &options.png, &options.save, &options.trace]
            .map(Option::as_deref);
    check_distinct([source.file_to_keep(save), dump, loads, png, save, trace])?;
    let dump = dump.map(|path| Rows::create(path, &dump::HEADER)).transpose()?;
    let loads = loads.map(|path| Rows::create(path, &loads::HEADER)).transpose()?;
    let png = png.map(Output::create).transpose()?;
    let save = save.map(Output::create).transpose()?;
    let trace = trace.map(Output::create).transpose()?;

    let gpu = adapter.open()?;
    let mut world = source.start(&gpu)?;
    console::note_if_software(&gpu);
    for warning in source.warnings() {
        console::note(format_args!("warning: {warning}"));
    }
    world.set_profiling(options.profile || trace.is_some());
    let mut recording = Recording { dump, loads, ..Recording::default() };
    let outcome = recording.run(&mut world, options);
    // This also waits for the last tick's timestamps.
    let has_stopped = block_on(world.finish()).is_err();
    let profiles: Vec<_> = std::iter::from_fn(|| world.next_profile()).collect();
    let Recording { dump, loads, stopwatch, waiting, bytes_moved, body_ticks, mut failures } =
        recording;
    failures.keep(outcome);

    let world = if has_stopped { block_on(world.salvage()) } else { Ok(world) };
    let mut world = failures.keep(world.map_err(Into::into));
    // The snapshot goes first, since a run can go on only from that.
    if let Some((save, world)) = save.zip(world.as_mut()) {
        failures
            .keep(block_on(world.snapshot()).map_err(Into::into).and_then(|it| save.finish(&it)));
    }
    let bodies =
        world.as_mut().and_then(|it| failures.keep(block_on(it.bodies()).map_err(Into::into)));
    if let Some(mut dump) = dump {
        let last = world.as_ref().zip(bodies.as_ref());
        let added = last.map_or(Ok(()), |(world, bodies)| dump::add(&mut dump, world, bodies));
        failures.keep(added.and_then(|()| dump.finish()));
    }
    if let Some(mut loads) = loads {
        let added = world.as_mut().map_or(Ok(()), |world| loads::add(&mut loads, world));
        failures.keep(added.and_then(|()| loads.finish()));
    }
    if let Some(mut trace) = trace {
        let written = write_trace(&gpu, &profiles, BufWriter::new(&mut trace));
        failures.keep(written.context(trace.failure()).and_then(|()| trace.finish(&[])));
    }
    let Some((mut world, bodies)) = world.zip(bodies) else { return failures.finish() };
    if let Some(png) = png {
        failures.keep(picture::png(&gpu, &world).and_then(|it| png.finish(&it)));
    }

    let discs = measure::discs(&bodies);
    if let Some(report) = failures.keep(Report::new(&mut world, &discs, &stopwatch)) {
        let profile = options.profile.then(|| {
            let roofline = failures.keep(block_on(Roofline::measure(&gpu)).map_err(Into::into));
            Summary::of(&profiles[profiles.len() / 2..], roofline)
        });
        let bytes_per_body_tick = (body_ticks > 0).then(|| bytes_moved as f64 / body_ticks as f64);
        let report = Report { profile, waiting, bytes_per_body_tick, ..report };
        if let Some(warning) =
            crushed::warning(world.scene(), &discs, &report.overlap, report.substeps)
        {
            console::note(format_args!("warning: {warning}"));
        }
        failures.keep(console::report(&report, options.json));
    }
    failures.finish()
}

/// What is gathered while the ticks run.
#[derive(Default)]
struct Recording {
    /// Until it fails.
    dump: Option<Rows>,
    loads: Option<Rows>,
    stopwatch: Stopwatch,
    waiting: Option<u32>,
    /// Over the second half of the run.
    bytes_moved: u64,
    body_ticks: u64,
    failures: Failures,
}

impl Recording {
    fn run(&mut self, world: &mut World, options: &Options) -> Result<()> {
        // Until now a signal has ended the program at once, with nothing to lose.
        let interrupt = Interrupt::catch()?;
        let end = world.tick().saturating_add(options.ticks);
        let has_one_reader = self.dump.as_ref().is_some_and(Rows::is_standard_output)
            && [&options.loads, &options.png, &options.save, &options.trace]
                .iter()
                .all(|file| file.is_none());
        for step in console::progress("ticks", options.ticks).wrap_iter(0..options.ticks) {
            let tick = world.tick();
            ensure!(
                !interrupt.has_come(),
                "interrupted at tick {tick} of {end}; the results are of that tick"
            );
            let is_due = options.every.is_some_and(|every| step == 0 || tick % every == 0);
            if let Some(loads) = self.loads.as_mut().filter(|_| is_due)
                && self.failures.keep(loads::add(loads, world)).is_none()
            {
                self.loads = None;
            }
            if let Some(dump) = self.dump.as_mut().filter(|_| is_due) {
                let bodies = block_on(world.bodies())?;
                if self.failures.keep(dump::add(dump, world, &bodies)).is_none() {
                    self.dump = None;
                    if has_one_reader {
                        break;
                    }
                }
            }
            let events = self.stopwatch.time(|| measure::advance(world, 1))?;
            self.waiting = events.map(|events| events.waiting);
            if step >= options.ticks / 2 {
                self.bytes_moved += world.stats().bytes_moved;
                self.body_ticks += u64::from(world.stats().bodies);
            }
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    setup: Setup,
    ticks: u64,
    bodies: usize,
    awake: u32,
    /// Spawns that had no room in the last tick. Absent if no tick ran.
    waiting: Option<u32>,
    merges: u64,
    links: u32,
    /// By name.
    zones: BTreeMap<String, ZoneCount>,
    substeps: u32,
    hash: String,
    tick_ms: Timing,
    overlap: Overlap,
    speed: Speed,
    dispatches_per_tick: u32,
    /// The mean over the second half of the run. Absent if no body took a tick.
    bytes_per_body_tick: Option<f64>,
    gpu_bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<Summary>,
}

impl Report {
    fn new(world: &mut World, discs: &[Disc], stopwatch: &Stopwatch) -> Result<Self> {
        let stats = world.stats();
        Ok(Self {
            setup: Setup::of(world.gpu()),
            ticks: world.tick(),
            bodies: discs.len(),
            awake: stats.awake,
            waiting: None,
            merges: stats.merges,
            links: stats.links,
            zones: world
                .zones()
                .map(|(id, zone)| (zone.name.clone(), world.zone_count(id)))
                .collect(),
            substeps: world.substeps(),
            hash: block_on(world.hash())?.to_string(),
            tick_ms: stopwatch.second_half(),
            overlap: Overlap::of(world.scene(), discs),
            speed: Speed::of(discs),
            dispatches_per_tick: stats.dispatches_per_tick,
            bytes_per_body_tick: None,
            gpu_bytes: stats.gpu_bytes,
            profile: None,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "adapter     {}", self.setup)?;
        writeln!(f, "ticks       {}", self.ticks)?;
        writeln!(f, "bodies      {}", self.bodies)?;
        writeln!(f, "awake       {}", self.awake)?;
        if let Some(waiting @ 1..) = self.waiting {
            writeln!(f, "waiting     {waiting}")?;
        }
        writeln!(f, "merges      {}", self.merges)?;
        if self.links > 0 {
            writeln!(f, "links       {}", self.links)?;
        }
        for (name, ZoneCount { inside, entered, removed, .. }) in &self.zones {
            let name = name.escape_debug();
            writeln!(
                f,
                "zone        {name}: {inside} inside, {entered} entered, {removed} removed"
            )?;
        }
        writeln!(f, "substeps    {}", self.substeps)?;
        writeln!(f, "hash        {}", self.hash)?;
        let Timing { median, p99 } = self.tick_ms;
        writeln!(f, "ms a tick   median {}, p99 {}", Figure(median), Figure(p99))?;
        let Overlap { mean, p99, max, .. } = self.overlap;
        writeln!(f, "overlap     mean {mean:.3}, p99 {p99:.3}, max {max:.3}")?;
        writeln!(f, "speed       mean {:.3}, max {:.3}", self.speed.mean, self.speed.max)?;
        writeln!(f, "dispatches  {} a tick", self.dispatches_per_tick)?;
        if let Some(bytes) = self.bytes_per_body_tick {
            writeln!(f, "bytes moved {bytes:.0} a body a tick")?;
        }
        write!(f, "GPU memory  {:.1} MB", self.gpu_bytes as f64 / 1e6)?;
        self.profile.iter().try_for_each(|profile| write!(f, "\n\n{profile}"))
    }
}

//! `compare`: one pile on Orbstorm and on its peers, at each of several sizes.
//!
//! A large pile is slow to settle, so it settles once, on Orbstorm. Each peer starts from those
//! bodies, and warms up to an overlap of its own before it is timed. The engines run in turn, so
//! that each has every core.

#[cfg(feature = "box2d")]
mod box2d;
mod peer;
#[cfg(feature = "rapier")]
mod rapier;
mod row;

use std::num::NonZero;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use orbstorm_engine::{Error, Gpu, Scene, World};
use pollster::block_on;

use self::peer::{Engine, Peer, Pile};
use self::row::Row;
use crate::Adapter;
use crate::budget::{self, Deadline, Phase};
use crate::measure::{self, Disc, Overlap, Speed};
use crate::results::{Formats, Results};

const PEERS: &[Peer] = &[
    #[cfg(feature = "box2d")]
    box2d::TUNED,
    #[cfg(feature = "rapier")]
    rapier::TUNED,
    #[cfg(feature = "box2d")]
    box2d::DEFAULTS,
    #[cfg(feature = "rapier")]
    rapier::DEFAULTS,
];

const FEWEST_SETTLED: u32 = 240;
const FEWEST_WARMED: u32 = 60;
const FEWEST_TIMED: u32 = 20;
/// Orbstorm's share of the time for a size, and the share of a row's time before it is timed.
const OWN_SHARE: f64 = 0.55;
const UNTIMED_SHARE: f64 = 0.75;

#[derive(clap::Args)]
pub struct Options {
    /// The sizes of the pile
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "1000,10000")]
    bodies: Vec<NonZero<u32>>,
    /// Ticks for which the pile settles, on Orbstorm
    #[arg(long, value_name = "N", default_value_t = 1800)]
    settle: u32,
    /// Ticks for which each peer adjusts to the settled pile
    #[arg(long, value_name = "N", default_value_t = 360)]
    warm: u32,
    /// Ticks that are timed, on each engine
    #[arg(long, value_name = "N", default_value = "200")]
    ticks: NonZero<u32>,
    /// End within about this time, by running fewer ticks, and then by skipping sizes
    #[arg(long, value_name = "M", value_parser = budget::minutes)]
    minutes: Option<Duration>,
    #[command(flatten)]
    formats: Formats,
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let deadline = Deadline::after(options.minutes);
    let gpu = adapter.open()?;
    let threads = std::thread::available_parallelism()?.get();
    let caption = format!(
        "`pile`, all awake, with the peers on {threads} threads. The ratio is a row's median time \
         over the faster tuned peer's.\nThe last columns count ticks."
    );
    let mut results = Results::start(&options.formats, &gpu, caption)?;
    results.facts.insert("threads".to_owned(), threads.into());
    for handicap in PEERS.iter().filter_map(|peer| (peer.handicap)()) {
        results.warn(handicap);
    }
    for (feature, is_built) in
        [("box2d", cfg!(feature = "box2d")), ("rapier", cfg!(feature = "rapier"))]
    {
        if !is_built {
            results.warn(format_args!("this build lacks a peer: add --features {feature}"));
        }
    }

    let mut race = Race { options, gpu, threads, results, least_seconds: 0.0 };
    let sizes = budget::ascending(&options.bodies);
    let mut least_seconds_a_body = 0.0;
    for (index, &bodies) in sizes.iter().enumerate() {
        let least = |bodies: u32| least_seconds_a_body * f64::from(bodies);
        if let Some(reason) = deadline.refusal(least(bodies)) {
            race.results.skip("pile", bodies, reason)?;
            continue;
        }
        // Half the time is kept for the next size, if that would be enough for it.
        let half = deadline.share(0.5);
        let next_fits = sizes.get(index + 1).is_some_and(|&n| half.refusal(least(n)).is_none());
        match race.run(bodies, if next_fits { half } else { deadline }) {
            Ok(()) => least_seconds_a_body = race.least_seconds / f64::from(bodies),
            Err(error) => race.results.skip_if_too_big("pile", bodies, error)?,
        }
    }
    race.results.finish()
}

struct Race<'a> {
    options: &'a Options,
    gpu: Gpu,
    threads: usize,
    results: Results<'a, Row>,
    /// What the last size would have taken with the fewest ticks.
    least_seconds: f64,
}

impl Race<'_> {
    /// Adds a row for each engine, Orbstorm's first.
    fn run(&mut self, bodies: u32, deadline: Deadline) -> Result<()> {
        self.least_seconds = 0.0;
        let own_deadline = deadline.share(if PEERS.is_empty() { 1.0 } else { OWN_SHARE });
        let scene = Scene::built_in("pile", Some(bodies)).map_err(Error::from)?;
        let mut world = self.counting(|race| Ok(World::new(&race.gpu, &scene)?))?;
        let name = format!("Orbstorm {}", self.results.setup.version);
        let settings = format!("defaults: {} substeps", scene.solver.substeps);
        let settle = Phase::new(self.options.settle, FEWEST_SETTLED);
        let own = self.measure(&mut world, name, settings, settle, own_deadline)?;
        let (settled_ticks, own_overlap) = (own.warm_ticks + own.timed_ticks, own.overlap.mean);
        let hash = Some(block_on(world.hash())?.to_string());
        self.add(Row { settled_ticks: own.warm_ticks, warm_ticks: 0, hash, ..own }, own_overlap)?;
        let settled = block_on(world.bodies())?;
        drop(world);

        let material = scene.kinds.values().next().context("the pile has no kinds")?;
        let pile = Pile { scene: &scene, material, settled: &settled, threads: self.threads };
        let warm = Phase::new(self.options.warm, FEWEST_WARMED);
        for (index, peer) in PEERS.iter().enumerate() {
            let deadline = deadline.share(1.0 / (PEERS.len() - index) as f64);
            let name = (peer.name)();
            let settings =
                format!("{}: {}", if peer.tuned { "tuned" } else { "defaults" }, peer.settings);
            match self.counting(|_| (peer.start)(&pile)) {
                Ok(mut engine) => {
                    let row = self.measure(engine.as_mut(), name, settings, warm, deadline)?;
                    self.add(Row { tuned: peer.tuned, settled_ticks, ..row }, own_overlap)?;
                }
                Err(reason) => self.results.skip(&name, bodies, reason)?,
            }
        }
        Ok(())
    }

    fn measure(
        &mut self,
        engine: &mut dyn Engine,
        name: String,
        settings: String,
        warm: Phase,
        deadline: Deadline,
    ) -> Result<Row> {
        let label = format!("{name}, {settings}");
        let warmed = warm.run(&label, deadline.share(UNTIMED_SHARE), || engine.tick())?;
        let overlap_before = self.counting(|_| Ok(Overlap::of(&engine.discs()?).mean))?;
        let timed = Phase::new(self.options.ticks.get(), FEWEST_TIMED);
        let times = timed.run(&label, deadline, || engine.tick())?;
        let tick_ms = times.timing();
        let fewest_ticks = f64::from(warm.fewest + timed.fewest);
        self.least_seconds += fewest_ticks * tick_ms.median.unwrap_or(0.0) / 1000.0;
        let discs = engine.discs()?;
        Ok(Row {
            engine: name,
            settings,
            tuned: false,
            bodies: discs.len() as u32,
            settled_ticks: 0,
            warm_ticks: warmed.count(),
            timed_ticks: times.count(),
            tick_ms,
            overlap_before,
            overlap: self.counting(|_| Ok(Overlap::of(&discs)))?,
            speed: Speed::of(&discs),
            ratio: None,
            hash: None,
        })
    }

    /// Does work that fewer ticks would not shorten.
    fn counting<T>(&mut self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let outcome = work(self);
        self.least_seconds += start.elapsed().as_secs_f64();
        outcome
    }

    fn add(&mut self, row: Row, own_overlap: f64) -> Result<()> {
        if let Some(doubt) = row.doubt(own_overlap) {
            self.results.warn(doubt);
        }
        self.results.add(row)
    }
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

//! `compare`: one scene of discs on Orbstorm and on its peers, at each of several sizes.
//!
//! A large pile is slow to settle, so it settles once, on Orbstorm. Each peer starts from those
//! bodies, and warms up to an overlap of its own before it is timed. The engines run in turn, so
//! that each has every core.
//!
//! With no settling the scene is in motion, and every engine runs the same ticks from its start.
//!
//! The headline rows have every body awake. Orbstorm and the tuned peers then run again from the
//! same bodies, each with its own sleep on.

#[cfg(feature = "box2d")]
mod box2d;
mod peer;
#[cfg(feature = "rapier")]
mod rapier;
mod row;
mod support;

use std::num::NonZero;
use std::time::{Duration, Instant};

use anyhow::Result;
use orbstorm_engine::{Error, Gpu, Scene, World};
use pollster::block_on;

use self::peer::{Engine, Peer, Start};
use self::row::Row;
use crate::budget::{self, Deadline, Phase};
use crate::measure::{self, Disc, Overlap, Speed};
use crate::overrides::Overrides;
use crate::results::{Formats, Results};
use crate::{Adapter, source};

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

const PILE: &str = "pile";
const PILE_SIZES: [u32; 2] = [1000, 10_000];
/// About how often the overlap of a scene in motion is read while it is timed.
const OVERLAP_SAMPLES: u32 = 10;
const FEWEST_SETTLED: u32 = 240;
const FEWEST_WARMED: u32 = 60;
const FEWEST_TIMED: u32 = 20;
/// Orbstorm's share of the time for a size, and the share of a row's time before it is timed.
const OWN_SHARE: f64 = 0.45;
const UNTIMED_SHARE: f64 = 0.75;

#[derive(clap::Args)]
pub struct Options {
    /// A built-in scene or a scene file, of discs and spinning blades
    #[arg(default_value = PILE)]
    scene: String,
    /// The sizes of a built-in scene. By default its own, and for pile 1000,10000
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    bodies: Vec<NonZero<u32>>,
    #[command(flatten)]
    overrides: Overrides,
    /// Ticks for which the scene settles, on Orbstorm. With 0, every engine runs it from its start
    #[arg(long, value_name = "N", default_value_t = 1800)]
    settle: u32,
    /// Ticks for which each peer adjusts. With --settle 0, Orbstorm runs them too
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

impl Options {
    fn is_in_motion(&self) -> bool {
        self.settle == 0
    }

    fn sizes(&self) -> Result<Vec<u32>> {
        let built_in = Scene::built_ins().find(|scene| scene.name == self.scene);
        match (&self.bodies[..], built_in) {
            ([], _) if self.scene == PILE => Ok(PILE_SIZES.into()),
            ([], _) => Ok(built_in.iter().map(|scene| scene.bodies).collect()),
            (sizes, _) if source::is_built_in(self.scene.as_ref()) => Ok(budget::ascending(sizes)),
            _ => Err(source::cannot_scale(&self.scene)),
        }
    }
}

/// Why this build would understate the faster peer.
fn handicaps() -> Vec<&'static str> {
    let of_build = [
        (cfg!(debug_assertions), "the peers are not optimised: use --release"),
        (!cfg!(feature = "box2d"), "this build lacks a peer: add --features box2d"),
        (!cfg!(feature = "rapier"), "this build lacks a peer: add --features rapier"),
    ];
    let of_build = of_build.into_iter().filter_map(|(holds, why)| holds.then_some(why));
    of_build.chain(PEERS.iter().filter_map(|peer| (peer.handicap)())).collect()
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let deadline = Deadline::after(options.minutes);
    let name = &options.scene;
    let scenes = source::at_sizes(name, &options.sizes()?, &options.overrides)?;
    let sound_scenes = || scenes.iter().filter_map(|(_, scene)| scene.as_ref().ok());
    sound_scenes().try_for_each(|scene| support::check(scene, name))?;
    let gpu = adapter.open()?;
    let threads = std::thread::available_parallelism()?.get();
    let motion = if options.is_in_motion() { " in motion" } else { "" };
    let caption = format!(
        "`{name}`{motion}, with the peers on {threads} threads. The ratio is a row's median time \
         over that of the faster tuned peer with the same sleep.\nThe last columns count ticks."
    );
    let mut results = Results::start(&options.formats, &gpu, caption)?;
    results.facts.insert("threads".to_owned(), threads.into());
    results.facts.insert("scene".to_owned(), name.as_str().into());
    results.facts.insert("in_motion".to_owned(), options.is_in_motion().into());
    sound_scenes().flat_map(Scene::warnings).for_each(|warning| results.warn(warning));
    for handicap in handicaps() {
        results.warn(format_args!("no ratio is given, since {handicap}"));
    }

    let mut race = Race { options, gpu, threads, results, least_seconds: 0.0 };
    let mut least_seconds_a_body = 0.0;
    for (index, &(bodies, ref scene)) in scenes.iter().enumerate() {
        let least = |bodies: u32| least_seconds_a_body * f64::from(bodies);
        if let Some(reason) = deadline.refusal(least(bodies)) {
            race.results.skip(name, bodies, reason);
            continue;
        }
        // Half the time is kept for the next size, if that would be enough for it.
        let half = deadline.share(0.5);
        let next_fits =
            scenes.get(index + 1).is_some_and(|&(n, _)| half.refusal(least(n)).is_none());
        match race.run(scene, if next_fits { half } else { deadline }) {
            Ok(()) => least_seconds_a_body = race.least_seconds / f64::from(bodies),
            Err(error) => race.results.skip_if_too_big(name, bodies, error)?,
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
    /// Adds a row for each engine, Orbstorm's first, and then the same with sleep.
    fn run(&mut self, scene: &Result<Scene, Error>, deadline: Deadline) -> Result<()> {
        let scene = scene.as_ref().map_err(Error::clone)?;
        let (options, in_motion) = (self.options, self.options.is_in_motion());
        self.least_seconds = 0.0;
        let sleepers = PEERS.iter().filter(|peer| peer.tuned && scene.solver.sleep);
        let mut rows_left =
            PEERS.len() + usize::from(scene.solver.sleep) + sleepers.clone().count();
        // In motion the peers cannot cut their ticks, so Orbstorm takes no more than each of them.
        let is_even = in_motion || PEERS.is_empty();
        let own_deadline =
            deadline.share(if is_even { 1.0 / (1 + rows_left) as f64 } else { OWN_SHARE });
        let mut next_deadline = || {
            rows_left -= 1;
            deadline.share(1.0 / (rows_left + 1) as f64)
        };
        let mut awake = scene.clone();
        awake.solver.sleep = false;
        let mut world = self.counting(|race| Ok(World::new(&race.gpu, &awake)?))?;
        let first_bodies = in_motion.then(|| block_on(world.bodies())).transpose()?;

        let warm = Phase::new(options.warm, FEWEST_WARMED);
        let timed = Phase::new(options.ticks.get(), FEWEST_TIMED);
        let untimed = if in_motion { warm } else { Phase::new(options.settle, FEWEST_SETTLED) };
        let own = self.measure_own(&mut world, [untimed, timed], own_deadline)?;
        let (own_ticks, own_overlap) = ([own.warm_ticks, own.timed_ticks], own.overlap.mean);
        let (bodies, age, phases) = if let Some(bodies) = first_bodies {
            self.add(own, own_overlap)?;
            (bodies, 0, own_ticks.map(|ticks| Phase::new(ticks, ticks)))
        } else {
            self.add(Row { settled_ticks: own.warm_ticks, warm_ticks: 0, ..own }, own_overlap)?;
            (block_on(world.bodies())?, own_ticks.iter().sum(), [warm, timed])
        };

        let start = Start { scene, bodies: &bodies, age, sleep: false, threads: self.threads };
        for peer in PEERS {
            self.run_peer(peer, &start, phases, next_deadline(), own_overlap)?;
        }
        if !scene.solver.sleep {
            return Ok(());
        }
        world = match in_motion {
            true => World::new(&self.gpu, scene)?,
            false => block_on(world.with_solver(scene.solver))?,
        };
        let own = self.measure_own(&mut world, phases, next_deadline())?;
        self.add(Row { sleep: true, settled_ticks: age, ..own }, own_overlap)?;
        drop(world);
        for peer in sleepers {
            self.run_peer(
                peer,
                &Start { sleep: true, ..start },
                phases,
                next_deadline(),
                own_overlap,
            )?;
        }
        Ok(())
    }

    fn measure_own(&mut self, world: &mut World, phases: [Phase; 2], end: Deadline) -> Result<Row> {
        let Options { overrides, scene, .. } = self.options;
        let name = format!("Orbstorm {}", self.results.setup.version);
        let is_plain = overrides.set.is_empty() && source::is_built_in(scene.as_ref());
        let origin = if is_plain { "defaults" } else { "as given" };
        let settings = format!("{origin}: {} substeps", world.substeps());
        let row = self.measure(world, name, settings, phases, end)?;
        Ok(Row { hash: Some(block_on(world.hash())?.to_string()), ..row })
    }

    fn run_peer(
        &mut self,
        peer: &Peer,
        start: &Start<'_>,
        phases: [Phase; 2],
        deadline: Deadline,
        own_overlap: f64,
    ) -> Result<()> {
        let (name, tuned) = ((peer.name)(), peer.tuned);
        let settings = format!("{}: {}", if tuned { "tuned" } else { "defaults" }, peer.settings);
        match self.counting(|_| (peer.start)(start)) {
            Ok(mut engine) => {
                let row = self.measure(engine.as_mut(), name, settings, phases, deadline)?;
                let row = Row { tuned, sleep: start.sleep, settled_ticks: start.age, ..row };
                self.add(row, own_overlap)
            }
            Err(reason) => {
                self.results.skip(&name, start.bodies.len() as u32, reason);
                Ok(())
            }
        }
    }

    fn measure(
        &mut self,
        engine: &mut dyn Engine,
        name: String,
        settings: String,
        [warm, timed]: [Phase; 2],
        deadline: Deadline,
    ) -> Result<Row> {
        let label = format!("{name}, {settings}");
        let warmed = warm.run(&label, deadline.share(UNTIMED_SHARE), || engine.tick())?;
        let overlap_before = self.counting(|_| Ok(Overlap::of(&engine.discs()?).mean))?;
        // In motion, one tick's overlap says little about the rest.
        let stride =
            self.options.is_in_motion().then(|| self.options.ticks.get().div_ceil(OVERLAP_SAMPLES));
        let is_sampled = |ticks: u32| stride.is_some_and(|stride| ticks.is_multiple_of(stride));
        let (mut depths, mut awake) = (Vec::new(), 0);
        let times = timed.run_with(&label, deadline, |stopwatch| {
            stopwatch.time(|| engine.tick())?;
            awake += u64::from(engine.awake());
            if is_sampled(stopwatch.count()) {
                depths.extend(self.counting(|_| Ok(measure::overlaps(&engine.discs()?)))?);
            }
            Ok(())
        })?;
        let tick_ms = times.timing();
        let fewest_ticks = f64::from(warm.fewest + timed.fewest);
        self.least_seconds += fewest_ticks * tick_ms.median.unwrap_or(0.0) / 1000.0;
        let discs = engine.discs()?;
        if !is_sampled(times.count()) {
            depths.extend(self.counting(|_| Ok(measure::overlaps(&discs)))?);
        }
        Ok(Row {
            engine: name,
            settings,
            tuned: false,
            sleep: false,
            bodies: discs.len() as u32,
            awake: (awake / u64::from(times.count().max(1))) as u32,
            settled_ticks: 0,
            warm_ticks: warmed.count(),
            timed_ticks: times.count(),
            tick_ms,
            overlap_before,
            overlap: Overlap::of_depths(depths),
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
        if let Some(doubt) = row.doubt(own_overlap, self.options.is_in_motion()) {
            self.results.warn(doubt);
        }
        self.results.add(row);
        Ok(())
    }
}

impl Engine for World {
    fn tick(&mut self) -> Result<()> {
        measure::advance(self, 1).map(drop)
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let bodies = block_on(self.bodies())?;
        Ok(measure::discs(self.scene(), &bodies))
    }

    fn awake(&self) -> u32 {
        self.stats().awake
    }
}

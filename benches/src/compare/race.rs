//! One scene at one size, on every engine.
//!
//! A large pile is slow to settle, so it settles once, on Orbstorm. Each peer starts from those
//! bodies, and warms up to an overlap of its own before it is timed. The engines run in turn, so
//! that each has every core.
//!
//! With no settling the scene is in motion, and every engine runs the same ticks from its start.
//!
//! The headline rows have every body awake. Orbstorm and the tuned peers then run again from the
//! same bodies, each with its own sleep on.

use std::time::Instant;

use anyhow::Result;
use orbstorm_engine::{BodyId, BodyState, Error, Gpu, Link, LinkEnd, Scene, World};
use pollster::block_on;

use super::driver::{Driver, Start};
use super::peer::Peer;
use super::row::Row;
use super::tuning::{self, Tuning};
use super::{Case, Engine, Options, PEERS, support};
use crate::budget::{Deadline, Phase};
use crate::measure::{self, Disc, Overlap, Speed};
use crate::results::Results;
use crate::source;

/// About how often the overlap of a scene in motion is read while it is timed.
const OVERLAP_SAMPLES: u32 = 10;
const FEWEST_SETTLED: u32 = 240;
const FEWEST_WARMED: u32 = 60;
const FEWEST_TIMED: u32 = 20;
/// Orbstorm's share of the time for a size, and the share of a row's time before it is timed.
const OWN_SHARE: f64 = 0.35;
const UNTIMED_SHARE: f64 = 0.75;
/// The runs that a peer usually takes: its defaults, two trials, and one with sleep.
const RUNS_A_PEER: usize = 4;

pub struct Race<'a> {
    options: &'a Options,
    gpu: Gpu,
    threads: usize,
    pub results: Results<'a, Row>,
    /// What the size at hand would have taken so far with the fewest ticks.
    least_seconds: f64,
    /// About how many runs it has yet to share its time between.
    runs_left: usize,
}

/// What each run of a case shares.
#[derive(Clone, Copy)]
struct Course<'a> {
    case: &'a Case<'a>,
    start: Start<'a>,
    /// To warm up, and to time.
    phases: [Phase; 2],
    deadline: Deadline,
}

impl<'a> Race<'a> {
    pub fn new(options: &'a Options, gpu: Gpu, threads: usize, results: Results<'a, Row>) -> Self {
        Self { options, gpu, threads, results, least_seconds: 0.0, runs_left: 0 }
    }

    /// Adds a row for each engine, Orbstorm's first, and then the same with sleep. Gives the
    /// seconds that it would have taken with the fewest ticks.
    pub fn run(&mut self, case: &Case<'_>, deadline: Deadline) -> Result<f64> {
        let scene = case.scene.as_ref().map_err(Error::clone)?;
        self.name_differences(case, scene);
        (self.least_seconds, self.runs_left) = (0.0, RUNS_A_PEER * PEERS.len() + 1);
        let mut awake = scene.clone();
        awake.solver.sleep = false;
        let mut world = self.counting(|race| Ok(World::new(&race.gpu, &awake)?))?;
        let (mut bodies, mut links) = state(&mut world)?;

        let warm = Phase::new(case.warm, FEWEST_WARMED);
        let timed = Phase::new(self.options.ticks.get(), FEWEST_TIMED);
        // In motion the peers cannot cut their ticks, so Orbstorm takes no more than each of them.
        let (untimed, share) = match case.is_in_motion() {
            true => (warm, 1.0 / (1 + self.runs_left) as f64),
            false => (Phase::new(case.settle, FEWEST_SETTLED), OWN_SHARE),
        };
        let threads = self.threads;
        let start = Start { scene, bodies: &[], links: &links, age: 0, sleep: false, threads };
        let course = Course { case, start, phases: [untimed, timed], deadline };
        let mut own = self.measure_own(&mut world, &course, deadline.share(share))?;
        let own_ticks = [own.warm_ticks, own.timed_ticks];
        let (mut age, mut phases) = (0, own_ticks.map(|ticks| Phase::new(ticks, ticks)));
        if !case.is_in_motion() {
            (own.settled_ticks, own.warm_ticks) = (own.warm_ticks, 0);
            (age, phases) = (own_ticks.iter().sum(), [warm, timed]);
            (bodies, links) = state(&mut world)?;
        }
        self.add(own.clone(), &own);
        self.results.profile(case.name, &mut world)?;

        let start = Start { scene, bodies: &bodies, links: &links, age, sleep: false, threads };
        let course = Course { case, start, phases, deadline };
        let mut tuned = Vec::new();
        for peer in PEERS {
            match self.tune(peer, &course, &own) {
                Ok(tuning) => tuned.push((peer, tuning)),
                Err(reason) => {
                    self.results.skip(case.name, case.size, format!("{}: {reason}", (peer.name)()))
                }
            }
        }
        if scene.solver.sleep {
            let course = Course { start: Start { sleep: true, ..start }, ..course };
            world = match case.is_in_motion() {
                true => World::new(&self.gpu, scene)?,
                false => block_on(world.with_solver(scene.solver))?,
            };
            let end = self.next_deadline(deadline);
            let row = self.measure_own(&mut world, &course, end)?;
            self.add(row, &own);
            drop(world);
            for (peer, tuning) in tuned {
                let row = self.measure_peer(peer, tuning, &course)?;
                self.add(row.labelled("tuned"), &own);
            }
        }
        Ok(self.least_seconds)
    }

    fn name_differences(&mut self, case: &Case<'_>, scene: &Scene) {
        let name = case.name;
        for warning in scene.warnings() {
            self.results.warn(format_args!("{name}: {warning}"));
        }
        if !case.left_out.is_empty() {
            let list = case.left_out.join(", ");
            self.results.warn(format_args!(
                "{name} runs on every engine without what the peers lack: {list}"
            ));
        }
        for peer in PEERS {
            for lack in lacks(peer, scene) {
                self.results.warn(format_args!("in {name}, {} runs without {lack}", (peer.name)()));
            }
        }
    }

    /// Adds the peer's row at the best settings that the search finds, and that at its defaults.
    fn tune(&mut self, peer: &Peer, course: &Course<'_>, own: &Row) -> Result<Tuning> {
        let (mut rows, mut trials, mut next) = (Vec::new(), Vec::new(), Some(peer.defaults));
        while let Some(tuning) = next {
            let row = self.measure_peer(peer, tuning, course)?;
            trials.push(row.trial(tuning, own));
            // The first trial is needed for a tuned row at all, so it runs however late it is.
            let has_time = trials.len() == 1 || !course.deadline.has_passed();
            let goes_on =
                has_time && trials.len() <= self.options.tune && !own.is_as_clear_as(&row);
            next = tuning::next(&trials, peer.hertz_a_substep).filter(|_| goes_on);
            rows.push(row);
        }
        let best = tuning::best(&trials);
        let tuning = trials[best].tuning;
        self.add(Row { trials, ..rows[best].clone().labelled("tuned") }, own);
        self.add(rows.swap_remove(0).labelled("defaults"), own);
        Ok(tuning)
    }

    fn measure_own(
        &mut self,
        world: &mut World,
        course: &Course<'_>,
        end: Deadline,
    ) -> Result<Row> {
        let is_plain =
            self.options.overrides.set.is_empty() && source::is_built_in(course.case.name.as_ref());
        let name = format!("Orbstorm {}", self.results.setup.version);
        let settings = format!("{} substeps", world.substeps());
        let row = self.measure(world, name, settings, course, end)?;
        let row = Row { hash: Some(block_on(world.hash())?.to_string()), ..row };
        Ok(row.labelled(if is_plain { "defaults" } else { "as given" }))
    }

    fn measure_peer(&mut self, peer: &Peer, tuning: Tuning, course: &Course<'_>) -> Result<Row> {
        let end = self.next_deadline(course.deadline);
        let mut driver = self.counting(|_| Driver::new(peer, tuning, &course.start))?;
        let row = self.measure(&mut driver, (peer.name)(), tuning.to_string(), course, end)?;
        Ok(Row { lacks: lacks(peer, course.start.scene).join(", "), ..row })
    }

    fn measure(
        &mut self,
        engine: &mut dyn Engine,
        name: String,
        settings: String,
        &Course { case, start, phases: [warm, timed], .. }: &Course<'_>,
        deadline: Deadline,
    ) -> Result<Row> {
        let label = format!("{name}, {settings}");
        let warmed = warm.run(&label, deadline.share(UNTIMED_SHARE), || engine.tick())?;
        let before = self.counting(|_| Ok(Overlap::of(start.scene, &engine.discs()?)))?;
        // In motion, one tick's overlap says little about the rest.
        let stride =
            case.is_in_motion().then(|| self.options.ticks.get().div_ceil(OVERLAP_SAMPLES));
        let is_sampled = |ticks: u32| stride.is_some_and(|stride| ticks.is_multiple_of(stride));
        let (mut depths, mut stretches, mut awake) = (Vec::new(), Vec::new(), 0);
        let mut sample = |discs: &[Disc]| {
            depths.extend(measure::overlaps(start.scene, discs));
            stretches.push(measure::stretch(start.links, discs));
        };
        let times = timed.run_with(&label, deadline, |stopwatch| {
            stopwatch.time(|| engine.tick())?;
            awake += u64::from(engine.awake());
            if is_sampled(stopwatch.count()) {
                self.counting(|_| engine.discs().map(|discs| sample(&discs)))?;
            }
            Ok(())
        })?;
        let tick_ms = times.timing();
        let fewest_ticks = f64::from(warm.fewest + timed.fewest);
        self.least_seconds += fewest_ticks * tick_ms.median.unwrap_or(0.0) / 1000.0;
        let discs = engine.discs()?;
        if !is_sampled(times.count()) {
            sample(&discs);
        }
        Ok(Row {
            scene: case.name.to_owned(),
            size: case.size,
            in_motion: case.is_in_motion(),
            left_out: case.left_out.join(", "),
            engine: name,
            settings,
            sleep: start.sleep,
            bodies: discs.len() as u32,
            awake: (awake / u64::from(times.count().max(1))) as u32,
            settled_ticks: start.age,
            warm_ticks: warmed.count(),
            timed_ticks: times.count(),
            tick_ms,
            overlap_before: before.mean,
            overlap: Overlap::of_depths(depths),
            stretch: stretches.iter().sum::<f64>() / stretches.len() as f64,
            speed: Speed::of(&discs),
            ..Row::default()
        })
    }

    fn next_deadline(&mut self, deadline: Deadline) -> Deadline {
        let share = 1.0 / self.runs_left.max(1) as f64;
        self.runs_left = self.runs_left.saturating_sub(1);
        deadline.share(share)
    }

    /// Does work that fewer ticks would not shorten.
    fn counting<T>(&mut self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let outcome = work(self);
        self.least_seconds += start.elapsed().as_secs_f64();
        outcome
    }

    fn add(&mut self, row: Row, own: &Row) {
        if let Some(doubt) = row.doubt(own) {
            self.results.warn(doubt);
        }
        self.results.add(row);
    }
}

fn lacks(peer: &Peer, scene: &Scene) -> Vec<&'static str> {
    (peer.lacks)(scene).into_iter().chain(support::all_lack(scene)).collect()
}

/// The bodies, and the links with their lengths.
fn state(world: &mut World) -> Result<(Vec<BodyState>, Vec<Link>)> {
    let bodies = block_on(world.bodies())?;
    let place = |id: BodyId| bodies[id.0 as usize].at;
    let with_length = |(_, link): (_, Link)| {
        let end = match link.to {
            LinkEnd::Body(other) => place(other),
            LinkEnd::Anchor(at) => at,
        };
        link.with_length(link.length.unwrap_or_else(|| end.distance(place(link.body))))
    };
    let links = block_on(world.links())?.into_iter().map(with_length).collect();
    Ok((bodies, links))
}

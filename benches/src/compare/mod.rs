//! `compare`: scenes on Orbstorm and on its peers, at each of several sizes.

// Without a peer, nothing reads what peers are given.
#![cfg_attr(not(any(feature = "box2d", feature = "rapier")), allow(dead_code))]

#[cfg(feature = "box2d")]
mod box2d;
mod driver;
mod filters;
mod forces;
mod obstacle;
mod peer;
mod plots;
mod race;
#[cfg(feature = "rapier")]
mod rapier;
mod row;
mod support;
mod tuning;

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Result, ensure};
use orbstorm_engine::{Error, Scene, World};
use pollster::block_on;

use self::peer::Peer;
use self::race::Race;
use crate::budget::{self, Deadline};
use crate::measure::{self, Disc};
use crate::overrides::Overrides;
use crate::results::{Formats, Results};
use crate::{Adapter, source};

const PEERS: &[Peer] = &[
    #[cfg(feature = "box2d")]
    box2d::PEER,
    #[cfg(feature = "rapier")]
    rapier::PEER,
];

const PILE: &str = "pile";
const PILE_SIZES: [u32; 2] = [1000, 10_000];
/// The built-in scenes that are about a heap at rest.
const SETTLED_SCENES: [&str; 3] = [PILE, "dig", "tangle"];
const USUAL_SETTLE: u32 = 1800;
const USUAL_WARM: u32 = 360;

#[derive(clap::Args)]
pub struct Options {
    /// Built-in scenes or scene files
    #[arg(default_value = PILE, value_name = "SCENE")]
    scenes: Vec<String>,
    /// The sizes of each built-in scene. By default its own, and for pile 1000,10000
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    bodies: Vec<NonZero<u32>>,
    #[command(flatten)]
    overrides: Overrides,
    /// Ticks for which the scene settles, on Orbstorm. With 0, every engine runs it from its start.
    /// By default 1800 for pile, dig and tangle, and 0 for the rest
    #[arg(long, value_name = "N")]
    settle: Option<u32>,
    /// Ticks for which each peer adjusts. With --settle 0, Orbstorm runs them too. By default 360,
    /// and 0 for smash
    #[arg(long, value_name = "N")]
    warm: Option<u32>,
    /// Ticks that are timed, on each engine
    #[arg(long, value_name = "N", default_value = "200")]
    ticks: NonZero<u32>,
    /// The most settings to try on each peer, after its defaults, in search of Orbstorm's overlap
    #[arg(long, value_name = "N", default_value_t = 4)]
    tune: usize,
    /// End within about this time, by running fewer ticks and trials, and then by skipping sizes
    #[arg(long, value_name = "M", value_parser = budget::minutes)]
    minutes: Option<Duration>,
    #[command(flatten)]
    formats: Formats,
}

/// A running simulation.
trait Engine {
    /// Returns once the tick is done.
    fn tick(&mut self) -> Result<()>;
    /// In the order of their ids.
    fn discs(&mut self) -> Result<Vec<Disc>>;
    fn awake(&self) -> u32;
}

/// One scene at one size.
struct Case<'a> {
    name: &'a str,
    size: u32,
    /// Without what is `left_out`.
    scene: Result<Scene, Error>,
    left_out: Vec<String>,
    settle: u32,
    warm: u32,
}

impl Case<'_> {
    fn is_in_motion(&self) -> bool {
        self.settle == 0
    }
}

impl Options {
    /// At each size, the smallest first.
    fn cases<'a>(&self, name: &'a str) -> Result<Vec<Case<'a>>> {
        let sizes = match &self.bodies[..] {
            [] if name == PILE => PILE_SIZES.into(),
            [] => Scene::built_ins().filter(|it| it.name == name).map(|it| it.bodies).collect(),
            _ if !self.scenes.iter().any(|it| source::is_built_in(it.as_ref())) => {
                return Err(source::cannot_scale(name));
            }
            sizes => budget::ascending(sizes),
        };
        let usual_settle = if SETTLED_SCENES.contains(&name) { USUAL_SETTLE } else { 0 };
        let usual_warm = if source::is_over_soon(name) { 0 } else { USUAL_WARM };
        let (settle, warm) = (self.settle.unwrap_or(usual_settle), self.warm.unwrap_or(usual_warm));
        let case = |(size, mut scene): (u32, Result<Scene, Error>)| {
            let has_bodies = |it: &Scene| source::first_bodies(it) > 0 || !it.emitters.is_empty();
            ensure!(scene.iter().all(has_bodies), "{name}: there are no bodies to compare");
            let left_out = scene.as_mut().map(support::leave_out).unwrap_or_default();
            Ok(Case { name, size, scene, left_out, settle, warm })
        };
        source::at_sizes(name, &sizes, &self.overrides)?.into_iter().map(case).collect()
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
    let scenes = options.scenes.iter().map(|name| options.cases(name));
    let scenes = scenes.collect::<Result<Vec<_>>>()?;
    let gpu = adapter.open()?;
    let threads = std::thread::available_parallelism()?.get();
    let caption = format!(
        "The peers run on {threads} threads, at their defaults and tuned by a search to Orbstorm's \
         overlap. The ratio is a row's median time over that of the faster tuned peer with the same \
         sleep, so below 1 is faster. Overlap and stretch are in units.\nThe last columns count ticks."
    );
    let mut results = Results::start(&options.formats, &gpu, caption)?;
    results.facts.insert("threads".to_owned(), threads.into());
    for handicap in handicaps() {
        results.warn(format_args!("no ratio is given, since {handicap}"));
    }

    let mut race = Race::new(options, gpu, threads, results);
    for (index, cases) in scenes.iter().enumerate() {
        run_sizes(&mut race, cases, deadline.share(1.0 / (scenes.len() - index) as f64))?;
    }
    race.results.finish()
}

fn run_sizes(race: &mut Race<'_>, cases: &[Case<'_>], deadline: Deadline) -> Result<()> {
    let mut least_seconds_a_body = 0.0;
    for (index, case) in cases.iter().enumerate() {
        let least = |case: &Case<'_>| least_seconds_a_body * f64::from(case.size);
        if let Some(reason) = deadline.refusal(least(case)) {
            race.results.skip(case.name, case.size, reason);
            continue;
        }
        // Half the time is kept for the next size, if that would be enough for it.
        let half = deadline.share(0.5);
        let next_fits =
            cases.get(index + 1).is_some_and(|next| half.refusal(least(next)).is_none());
        match race.run(case, if next_fits { half } else { deadline }) {
            Ok(least_seconds) => least_seconds_a_body = least_seconds / f64::from(case.size),
            Err(error) => race.results.skip_if_too_big(case.name, case.size, error)?,
        }
    }
    Ok(())
}

impl Engine for World {
    fn tick(&mut self) -> Result<()> {
        measure::advance(self, 1).map(drop)
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        Ok(measure::discs(&block_on(self.bodies())?))
    }

    fn awake(&self) -> u32 {
        self.stats().awake
    }
}

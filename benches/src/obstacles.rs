//! `obstacles`: what obstacles add to the tick of a pile.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_engine::{Error, Gpu, Obstacle, ObstacleType, Scene, World};
use pollster::block_on;
use serde::Serialize;

use crate::Adapter;
use crate::budget::{self, Deadline, Phase};
use crate::measure::{Stopwatch, Timing, advance};
use crate::results::{self, Formats, Results};

const TARGET: f64 = 1.3;
const BODIES_PER_OBSTACLE: u32 = 100;
const FEWEST_WARMED: u32 = 20;
const FEWEST_TIMED: u32 = 20;

const LENGTH: f64 = 160.0;
const RADIUS: f64 = 14.0;
/// Nothing comes nearer than this to the floor or a wall, where it would crush what lay between.
const MARGIN: f64 = LENGTH + 200.0;
/// The share of the tank's height that they lie in, which the heap covers.
const DEPTH: f64 = 0.8;
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
const TYPES: [ObstacleType; 8] = [
    ObstacleType::Rock,
    ObstacleType::Wall,
    ObstacleType::Bumper { boost: 250.0 },
    ObstacleType::Pole { travel: dvec2(0.0, 80.0), period: 4.0 },
    ObstacleType::Platform { travel: dvec2(80.0, 0.0), period: 4.0 },
    ObstacleType::Blade { spin: 0.5 },
    ObstacleType::Gate { period: 8.0 },
    ObstacleType::Belt { speed: 100.0 },
];

#[derive(clap::Args)]
pub struct Options {
    /// The size of the pile
    #[arg(long, value_name = "N", default_value = "100000")]
    bodies: NonZero<u32>,
    /// How many obstacles. By default one for each 100 bodies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16_384))]
    obstacles: Option<u32>,
    /// Ticks of each pile before the timing
    #[arg(long, value_name = "N", default_value_t = 240)]
    warm: u32,
    /// Ticks of each pile that are timed
    #[arg(long, value_name = "N", default_value = "120")]
    ticks: NonZero<u32>,
    /// End within about this time, by running fewer ticks
    #[arg(long, value_name = "M", value_parser = budget::minutes)]
    minutes: Option<Duration>,
    #[command(flatten)]
    formats: Formats,
}

#[derive(Serialize)]
struct Row {
    bodies: u32,
    obstacles: usize,
    warm_ticks: u32,
    timed_ticks: u32,
    tick_ms: Timing,
    /// The median time over that of the pile alone.
    ratio: Option<f64>,
    contact_ends: u32,
    dispatches_per_tick: u32,
    hash: String,
}

impl results::Row for Row {
    const NAME: &str = "obstacles";
    const COLUMNS: &[(&str, &str)] = &[
        ("bodies", "bodies"),
        ("obstacles", "obstacles"),
        ("tick_ms_median", "median ms"),
        ("tick_ms_p99", "p99 ms"),
        ("ratio", "ratio"),
        ("contact_ends", "contact ends"),
        ("warm_ticks", "warmed"),
        ("timed_ticks", "timed"),
    ];
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let deadline = Deadline::after(options.minutes);
    let gpu = adapter.open()?;
    let caption = format!(
        "`pile` alone, and with obstacles of all eight types in it, a tick of each in turn. The \
         target for the ratio is {TARGET} at most."
    );
    let mut results = Results::start(&options.formats, &gpu, caption)?;
    match measure(options, &gpu, deadline) {
        Ok(rows) => results.rows = rows,
        Err(error) => results.skip_if_too_big("pile", options.bodies.get(), error)?,
    }
    results.finish()
}

/// The piles take turns, so that whatever else slows the machine slows both.
fn measure(options: &Options, gpu: &Gpu, deadline: Deadline) -> Result<Vec<Row>> {
    let bodies = options.bodies.get();
    let mut alone = Scene::built_in("pile", Some(bodies)).map_err(Error::from)?;
    alone.solver.sleep = false;
    let count = options.obstacles.unwrap_or(bodies.div_ceil(BODIES_PER_OBSTACLE));
    let mut piles = Vec::new();
    for scene in [&alone, &with_obstacles(alone.clone(), count)] {
        piles.push((World::new(gpu, scene)?, Stopwatch::default()));
    }
    let mut round = || {
        piles.iter_mut().try_for_each(|(world, times)| times.time(|| advance(world, 1)).map(drop))
    };
    let (warm, timed) =
        (Phase::new(options.warm, FEWEST_WARMED), Phase::new(options.ticks.get(), FEWEST_TIMED));
    let warm_ticks = warm.run("warming", deadline.share(0.6), &mut round)?.count();
    let timed_ticks = timed.run("timing", deadline, &mut round)?.count();

    let alone_ms = piles[0].1.since(warm_ticks);
    let row = |(mut world, times): (World, Stopwatch)| {
        let (stats, tick_ms) = (world.stats(), times.since(warm_ticks));
        let obstacles = world.obstacles().count();
        Ok(Row {
            bodies: stats.bodies,
            obstacles,
            warm_ticks,
            timed_ticks,
            tick_ms,
            ratio: tick_ms.over(alone_ms),
            contact_ends: stats.contact_ends,
            dispatches_per_tick: stats.dispatches_per_tick,
            hash: block_on(world.hash())?.to_string(),
        })
    };
    piles.into_iter().map(row).collect()
}

/// Spreads them evenly through the heap, which is laid round them.
fn with_obstacles(mut scene: Scene, count: u32) -> Scene {
    let far_corner = dvec2(scene.tank.width - MARGIN, DEPTH * scene.tank.height);
    let room = (far_corner - MARGIN).max(DVec2::ZERO);
    for (index, r#type) in (0..count).map(f64::from).zip(TYPES.into_iter().cycle()) {
        let place = dvec2((index + 0.5) / f64::from(count), (index * GOLDEN_RATIO).fract());
        let from = MARGIN + place * room;
        let (length, radius) = match r#type {
            ObstacleType::Rock | ObstacleType::Bumper { .. } => (0.0, 3.0 * RADIUS),
            _ => (LENGTH, RADIUS),
        };
        scene.obstacles.push(Obstacle::new(r#type, from, from + DVec2::X * length, radius));
    }
    // Room for the bodies that they displace. The tank has no lid, so nothing else changes.
    scene.tank.height *= 1.5;
    scene
}

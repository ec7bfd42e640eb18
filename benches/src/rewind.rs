//! `rewind`: what a checkpoint and a rewind cost, beside a tick.

use std::num::NonZero;

use anyhow::Result;
use orbstorm_engine::{Error, Gpu, Scene, World};
use serde::Serialize;

use crate::Adapter;
use crate::measure::{Stopwatch, Timing, advance};
use crate::results::{self, Formats, Results};

#[derive(clap::Args)]
pub struct Options {
    /// The size of the pile
    #[arg(long, value_name = "N", default_value = "100000")]
    bodies: NonZero<u32>,
    /// Ticks before the timing
    #[arg(long, value_name = "N", default_value_t = 240)]
    warm: u32,
    /// How many times each step is timed
    #[arg(long, value_name = "N", default_value = "30")]
    rounds: NonZero<u32>,
    #[command(flatten)]
    formats: Formats,
}

#[derive(Serialize)]
struct Row {
    step: &'static str,
    ms: Timing,
    /// The median time over that of a tick.
    ratio: Option<f64>,
}

impl results::Row for Row {
    const NAME: &str = "rewind";
    const COLUMNS: &[(&str, &str)] =
        &[("step", "step"), ("ms_median", "median ms"), ("ms_p99", "p99 ms"), ("ratio", "ratio")];
}

pub fn run(options: &Options, adapter: &Adapter) -> Result<()> {
    let gpu = adapter.open()?;
    let caption = format!(
        "`pile` at {}, all awake, with each step timed until the GPU is done. A checkpoint and a \
         rewind should each cost less than a tick.",
        options.bodies
    );
    let mut results = Results::start(&options.formats, &gpu, caption)?;
    match measure(options, &gpu) {
        Ok(rows) => results.rows = rows,
        Err(error) => results.skip_if_too_big("pile", options.bodies.get(), error)?,
    }
    results.finish()
}

fn measure(options: &Options, gpu: &Gpu) -> Result<Vec<Row>> {
    let mut scene = Scene::built_in("pile", Some(options.bodies.get())).map_err(Error::from)?;
    scene.solver.sleep = false;
    let world = &mut World::new(gpu, &scene)?;
    advance(world, options.warm)?;
    let mut times: [Stopwatch; 4] = Default::default();
    for _ in 0..options.rounds.get() {
        let [tick, checkpoint, rewind, after] = &mut times;
        let mark = checkpoint.time(|| {
            let mark = world.checkpoint();
            advance(world, 0).map(|_| mark)
        })?;
        tick.time(|| advance(world, 1))?;
        rewind.time(|| {
            world.rewind(&mark)?;
            advance(world, 0)
        })?;
        // A checkpoint holds no neighbour lists, so every body searches in this one.
        after.time(|| advance(world, 1))?;
    }
    let times = times.map(|it| it.timing());
    let row = |(step, ms): (_, Timing)| Row { step, ms, ratio: ms.over(times[0]) };
    Ok(["tick", "checkpoint", "rewind", "tick after a rewind"]
        .into_iter()
        .zip(times)
        .map(row)
        .collect())
}

//! The slowest second of a Storm level, beside the engine's plainest load.

use anyhow::{Context, Result};
use orbstorm_engine::{Gpu, Scene, TICKS_PER_SECOND, World};
use orbstorm_modes::kit::Policy;
use orbstorm_runs::rules::{Mode, Setup, Size, StormLevel};
use orbstorm_runs::run::Origin;
use orbstorm_shell::profiler::quantile;
use pollster::block_on;
use web_time::Instant;

use super::report::{Report, Row, figure};

/// The ticks for which the pile settles, and those that it takes after each second of the level.
const SETTLING: u32 = 1200;
const SAMPLE: u32 = 12;

pub fn measure(gpu: &Gpu, size: Size, levels: &[StormLevel]) -> Result<Report> {
    let mut scene = Scene::built_in("pile", Some(size.bodies()))?;
    scene.solver.sleep = false;
    let mut pile = World::new(gpu, &scene)?;
    tick_ms(&mut pile, SETTLING)?;
    let row = |&level| row(gpu, Mode::Storm { level, size }, &mut pile);
    let method = format!(
        "The greedy bot plays each level, and its replay is timed a second at a time, with nothing \
         drawn. After each second, a settled `pile` of {} bodies takes {SAMPLE} ticks, all awake. \
         Times are of a tick, by the wall's clock.",
        size.bodies()
    );
    Ok(Report { method, rows: levels.iter().map(row).collect::<Result<_>>()? })
}

fn row(gpu: &Gpu, mode: Mode, pile: &mut World) -> Result<Row> {
    let mut bot = orbstorm_modes::with_bot(gpu, Setup::new(mode, 1), Policy::Greedy)?;
    bot.play(u64::MAX)?;
    let replay = bot.run().replay();
    drop(bot);
    let mut run = orbstorm_modes::off_screen(gpu, Origin::Replay(&replay))?;
    let (mut seconds, mut piles) = (Vec::new(), Vec::new());
    for _ in 0..replay.ticks / u64::from(TICKS_PER_SECOND) {
        let start = Instant::now();
        block_on(run.play(TICKS_PER_SECOND.into()))?;
        seconds.push(start.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS_PER_SECOND));
        piles.push(tick_ms(pile, SAMPLE)?);
    }
    let slowest = (1..).zip(&seconds).max_by(|one, other| one.1.total_cmp(other.1));
    let (second, &slowest): (u32, _) = slowest.context("the level ended within a second")?;
    let pile = quantile(piles.into_iter(), 0.5);
    Ok(vec![
        ("mode", mode.key().into()),
        ("outcome", serde_json::to_value(replay.outcome)?),
        ("seconds", seconds.len().into()),
        ("slowest_second", second.into()),
        ("median_ms", figure(quantile(seconds.iter().copied(), 0.5))),
        ("slowest_ms", figure(slowest)),
        ("pile_ms", figure(pile)),
        ("over_pile", figure(pile.map(|pile| slowest / pile))),
    ])
}

fn tick_ms(world: &mut World, ticks: u32) -> Result<f64> {
    let start = Instant::now();
    world.step(ticks);
    block_on(world.finish())?;
    while world.next_events().is_some() {}
    Ok(start.elapsed().as_secs_f64() * 1e3 / f64::from(ticks))
}

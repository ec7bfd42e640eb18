//! `orbstorm measure saves`: what a keyframe and its save cost the frame's thread.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use orbstorm_engine::Gpu;
use orbstorm_modes::kit::clock::Clock;
use orbstorm_modes::kit::offscreen::without_timestamps;
use orbstorm_modes::off_screen;
use orbstorm_runs::rules::{Input, Mode, Setup, Size, StormLevel};
use orbstorm_runs::run::{AnyRun, Origin};
use orbstorm_runs::storage::{Folders, RunId, Store};
use orbstorm_shell::profiler::quantile;
use pollster::block_on;
use web_time::Instant;

use super::AT_60_HZ;
use super::report::{Report, Row, figure};
use crate::app::save_news;

/// Before the first keyframe, so that the bodies have contacts and the pipelines are compiled.
const HEAD_START: u64 = 12;
/// In which the device frees what a keyframe used.
const FRAMES_AFTER: usize = 3;

/// One keyframe, from the request until it is on disk.
#[derive(Default)]
struct Round {
    /// The worst frame, by the thread's clock.
    worst: Duration,
    /// By the wall's: the frame that asks, in which a software driver makes the submission wait for
    /// the ticks ahead, and the worst of the rest.
    first_wall: Duration,
    worst_wall: Duration,
    frames: usize,
}

pub fn measure(gpu: &Gpu, sizes: &[Size], keyframes: u16) -> Result<Report> {
    let (gpu, clock) = (&without_timestamps(gpu)?, Clock::thread_or_wall());
    let rows = sizes.iter().map(|&size| row(gpu, clock, size, keyframes)).collect::<Result<_>>()?;
    let method = format!(
        "{} on the frame's thread, in the worst frame of each of {keyframes} keyframes of a Storm \
         level. Each is asked for behind ticks in flight, and frames follow at 60 Hz until it is \
         synced to a temporary folder. A frame is the run's advance and the game's saving, without \
         drawing. Wall times are medians, of the frame that asks and of the worst after it. The last \
         save is then resumed.",
        clock.name()
    );
    Ok(Report { method, rows })
}

fn row(gpu: &Gpu, clock: Clock, size: Size, keyframes: u16) -> Result<Row> {
    let home = tempfile::tempdir()?;
    let open = || Store::open(Folders::under(home.path()));
    let (mut store, id) = (open(), RunId::unique());
    let setup = Setup::new(Mode::Storm { level: StormLevel::FIRST, size }, 0);
    let mut run = off_screen(gpu, Origin::New(setup))?;
    block_on(run.play(HEAD_START))?;
    let mut rounds = Vec::new();
    for x in 0..keyframes {
        run.give(Input::Steer { x: (500 + x % 100).into(), y: 500 });
        run.advance(AT_60_HZ)?;
        rounds.push(round(&mut *run, &mut store, id, clock)?);
    }
    let reopened = open();
    let (_, saved) = reopened.runs().next().context("the run was not saved")?;
    let resumed = off_screen(gpu, Origin::Save(saved))?;
    let ms = |time: fn(&Round) -> Duration, share| {
        figure(quantile(rounds.iter().map(|it| time(it).as_secs_f64() * 1e3), share))
    };
    Ok(vec![
        ("bodies", size.bodies().into()),
        ("keyframe_mb", figure(saved.keyframe.as_ref().map(|it| it.world.len() as f64 / 1e6))),
        ("median_ms", ms(|it| it.worst, 0.5)),
        ("max_ms", ms(|it| it.worst, 1.0)),
        ("first_wall_ms", ms(|it| it.first_wall, 0.5)),
        ("later_wall_ms", ms(|it| it.worst_wall, 0.5)),
        ("median_frames", figure(quantile(rounds.iter().map(|it| it.frames as f64), 0.5))),
        ("ticks_to_catch_up", (run.world().tick() - resumed.world().tick()).into()),
    ])
}

fn round(run: &mut dyn AnyRun, store: &mut Store, id: RunId, clock: Clock) -> Result<Round> {
    let mut round = Round::default();
    let mut idle_frames = 0;
    while idle_frames <= FRAMES_AFTER {
        let (before, start) = (clock.read()?, Instant::now());
        run.advance(Duration::ZERO)?;
        save_news(store, id, run, false);
        store.poll();
        let wall = if round.frames == 0 { &mut round.first_wall } else { &mut round.worst_wall };
        *wall = start.elapsed().max(*wall);
        round.worst = round.worst.max(clock.read()? - before);
        if let Some(message) = store.next_message() {
            bail!(message);
        }
        let is_busy = run.awaits_keyframe() || store.is_writing();
        *(if is_busy { &mut round.frames } else { &mut idle_frames }) += 1;
        std::thread::sleep(AT_60_HZ);
    }
    ensure!(round.frames > 0, "the run has ended, so it takes no more keyframes");
    Ok(round)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_keyframe_reaches_the_disk_and_leaves_nothing_to_catch_up() {
        let report = measure(orbstorm_testing::gpu(), &Size::ALL[..1], 2).unwrap();
        assert_eq!(report.rows[0].last(), Some(&("ticks_to_catch_up", 0.into())));
    }
}

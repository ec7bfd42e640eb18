//! What is kept of Storm and the Odyssey.

use super::*;
use crate::rules::{Size, StormLevel, ticks};
use crate::storage::{Progress, Sizes};

const LARGEST: Mode = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[4] };
const SMALLEST: Mode = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };

fn played(mode: Mode, points: u64, stars: u8) -> Replay {
    let tally = Tally { points, stars, ..Tally::default() };
    Replay { setup: Setup::new(mode, 0), tally, ..replay(0, 100, points) }
}

#[test]
fn a_level_keeps_its_most_stars_and_in_storm_its_best_score_at_each_size() {
    let home = Home::new();
    let (mut first, mut second) = (home.open(), home.open());
    let odyssey = |level| Mode::Odyssey { level };
    for (mode, points, stars) in
        [(LARGEST, 50, 3), (LARGEST, 70, 0), (odyssey(1), 5, 2), (odyssey(u64::MAX), 5, 1)]
    {
        first.update_progress(|it| it.record(&played(mode, points, stars), 0));
    }
    for (mode, stars) in [(odyssey(1), 1), (odyssey(2), 200), (odyssey(3), 0), (odyssey(4), 1)] {
        second.update_progress(|it| it.record(&played(mode, 5, stars), 0));
    }
    let progress = home.open().progress().clone();
    let modes = [LARGEST, SMALLEST, odyssey(1), odyssey(2), odyssey(3), odyssey(u64::MAX)];
    assert_eq!(
        (modes.map(|mode| progress.stars(mode)), progress.reached()),
        ([3, 0, 2, 3, 0, 1], 3)
    );
    let points = |mode| progress.table(mode).iter().map(|record| record.points).collect::<Vec<_>>();
    assert_eq!([LARGEST, SMALLEST, odyssey(1)].map(points), [vec![70], vec![], vec![]]);
}

#[test]
fn the_replay_of_a_best_storm_outlasts_a_long_odyssey() {
    let home = Home::new();
    let (mut store, _) = home.open_faulty();
    let voyage = (1..=40).map(|level| played(Mode::Odyssey { level }, 5, 1));
    for run in [played(LARGEST, 9, 1)].into_iter().chain(voyage) {
        store.update_progress(|progress| progress.record(&run, 0));
        store.keep_replay(&run);
    }
    let best = store.progress().table(LARGEST)[0];
    assert!(store.replay_of(&Setup::new(LARGEST, 0), &best).is_some());
    assert_eq!(store.replays().len(), 31);
}

#[test]
fn six_minutes_of_steering_a_million_bodies_save_under_a_megabyte_a_second_and_open_again() {
    let home = Home::new();
    let (mut store, faults) = home.open_faulty();
    let mut run = SavedRun { replay: played(LARGEST, 1, 0), keyframe: None };
    run.replay.inputs.clear();
    for second in 1..=360 {
        let tick = ticks(second.into());
        let steer = |ago: u64| (tick - 6 * ago, Input::Steer { x: 65_000, y: 65_000 });
        run.replay.inputs.extend((0..20).rev().map(steer));
        run.replay.ticks = tick;
        if second % 65 == 5 {
            let world = vec![0; 60_000_000];
            run.keyframe = Some(Arc::new(Keyframe { tick, rules: "{}".into(), world }));
        }
        store.save_run(&run);
    }
    assert!(faults.written.get() < 360_000_000, "{}", faults.written.get());
    let saved = home.open().saved_run().unwrap();
    assert!(saved.replay == run.replay && saved.keyframe.unwrap().tick >= ticks(240.0));
}

#[test]
fn the_format_1_samples_of_levels_open() {
    let basin =
        Mode::Storm { level: StormLevel::all_earlier().next().unwrap(), size: Size::ALL[0] };
    let samples: [(Mode, &[u8], &[u8]); 2] = [
        (
            basin,
            include_bytes!("samples/format-1/storm.save"),
            include_bytes!("samples/format-1/storm.json"),
        ),
        (
            Mode::Odyssey { level: 11 },
            include_bytes!("samples/format-1/odyssey.save"),
            include_bytes!("samples/format-1/odyssey.json"),
        ),
    ];
    for (mode, save, replay) in samples {
        let home = Home::new();
        home.write("run.save", save);
        home.write("replay.json", replay);
        let mut store = home.open();
        let (saved, replay) = (store.saved_run(), store.open_replay(&home.path("replay.json")));
        let (saved, replay) = (saved.unwrap(), replay.unwrap());
        assert!(saved.replay == replay && saved.keyframe.is_some() && replay.setup.mode == mode);
    }

    let bytes = include_bytes!("samples/format-1/progress-with-levels.json");
    let progress = Progress::decode(bytes).unwrap();
    assert_eq!((progress.stars(basin), progress.table(basin)[0].points), (2, 900));
    assert_eq!([SMALLEST, basin.today()].map(|mode| progress.stars(mode)), [0, 0]);
    assert_eq!((progress.reached(), progress.story_read, progress.taught_storm), (3, 1, true));
    let sizes = Sizes { measured: Some(Size::ALL[2]), chosen: Some(Size::ALL[1]), method: 0 };
    assert_eq!(
        [progress.sizes("A card, vulkan"), progress.sizes("A card, gl")],
        [sizes, Sizes::default()]
    );
}

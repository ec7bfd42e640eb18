//! Best scores, and the replays and pictures that are kept.

use orbstorm_engine::glam::uvec2;

use super::*;
use crate::storage::Progress;

fn points(progress: &Progress) -> Vec<u64> {
    progress.table(HARD).iter().map(|record| record.points).collect()
}

fn daily(day: u32, points: u64) -> Replay {
    Replay { setup: Setup::daily(day), ..replay(0, 100, points) }
}

#[test]
fn a_table_holds_the_ten_best_and_a_tie_goes_to_the_earlier() {
    let mut progress = Progress::default();
    let mut enter = |seed, points| progress.record(&replay(seed, 100, points), 7);
    assert_eq!(enter(0, 0), None);
    assert!((1..=10).all(|points| enter(0, points * 10) == Some(0)));
    assert_eq!([enter(1, 100), enter(1, 55), enter(1, 30)], [Some(1), Some(6), None]);
    assert_eq!(enter(1, 55), Some(6));
    assert_eq!(points(&progress), [100, 100, 90, 80, 70, 60, 55, 50, 40, 30]);
    assert_eq!(progress.best(&Setup::new(HARD, 9)).map(|best| (best.seed, best.day)), Some((0, 7)));
}

#[test]
fn a_daily_run_competes_only_with_its_own_day() {
    let mut progress = Progress::default();
    let mut enter = |day, points| progress.record(&daily(day, points), 900);
    assert_eq!([enter(5, 50), enter(5, 40), enter(6, 10)], [Some(0), None, Some(0)]);
    let best = |day| progress.best(&Setup::daily(day)).map(|record| record.points);
    assert_eq!([5, 6, 7].map(best), [Some(50), Some(10), None]);
    assert!(Mode::all().all(|mode| progress.table(mode).is_empty()));
    (7..200).for_each(|day| assert!(progress.record(&daily(day, 1), day).is_some()));
    assert_eq!((progress.dailies().len(), progress.dailies()[0].day), (100, 199));
}

#[test]
fn copies_of_the_game_that_save_at_once_keep_each_others_scores() {
    let home = Home::new();
    let all_open = std::sync::Barrier::new(5);
    std::thread::scope(|scope| {
        for copy in 0..5 {
            let (home, all_open) = (&home, &all_open);
            scope.spawn(move || {
                let mut store = home.open();
                all_open.wait();
                for points in [copy + 1, copy + 6] {
                    store.update_progress(|it| it.record(&replay(copy, 100, points), 0));
                }
            });
        }
    });
    assert_eq!(points(home.open().progress()), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn a_score_that_met_a_full_disk_is_saved_with_the_next() {
    let home = Home::new();
    let (mut store, faults) = home.open_faulty();
    for (points, room) in [(1, usize::MAX), (2, 0), (3, usize::MAX)] {
        faults.room.set(room);
        store.update_progress(|progress| progress.record(&replay(0, 100, points), 0));
    }
    assert_eq!(points(home.open().progress()), [3, 2, 1]);
}

#[test]
fn old_replays_make_way_but_not_those_of_best_scores_or_the_players_own() {
    let home = Home::new();
    let (mut store, _) = home.open_faulty();
    fs::create_dir(home.path("replays")).unwrap();
    home.write("replays/2026-12-25-my-best.json", "mine");
    let runs = (0..70).map(|index| replay(index, 100, 1000 - index));
    let runs: Vec<_> = [daily(5, 9)].into_iter().chain(runs).collect();
    for run in &runs {
        store.keep_replay(run).unwrap();
        store.update_progress(|progress| progress.record(run, 0));
    }
    let kept: Vec<_> = store.replays().iter().map(|it| store.open_replay(it).unwrap()).collect();
    assert!(kept.iter().rev().eq(runs[..11].iter().chain(&runs[41..])));
    assert_eq!(home.read("replays/2026-12-25-my-best.json"), b"mine");
    for run in &runs[..2] {
        let path = store.replay_of(&run.setup, store.progress().best(&run.setup).unwrap()).unwrap();
        assert_eq!(store.open_replay(&path).as_ref(), Some(run));
    }
}

#[test]
fn each_picture_is_a_png_of_its_own() {
    let home = Home::new();
    let mut store = home.open();
    let paths = [1, 2].map(|shade| store.save_picture(uvec2(3, 2), &[shade; 24]).unwrap());
    for (shade, path) in (1..).zip(paths) {
        let picture = image::open(path).unwrap().into_rgba8();
        assert_eq!((picture.dimensions(), picture.into_raw()), ((3, 2), vec![shade; 24]));
    }
}

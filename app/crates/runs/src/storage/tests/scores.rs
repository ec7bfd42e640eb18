//! Best scores, and the replays and pictures that are kept.

use orbstorm_engine::glam::uvec2;
use serde_json::{Value, json};

use super::*;
use crate::storage::{Progress, Sizes};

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
fn replays_that_this_release_cannot_play_never_make_way() {
    let home = Home::new();
    let (mut store, _) = home.open_faulty();
    fs::create_dir(home.path("replays")).unwrap();
    let old: &[u8] = include_bytes!("samples/format-1/classic.json");
    let others = [("0001-classic-7-5-9.json", old), ("0002-new-5-9.json", b"{\"format\": 2}")];
    others.iter().for_each(|(name, bytes)| home.write(&format!("replays/{name}"), bytes));
    (0..40).for_each(|seed| _ = store.keep_replay(&replay(seed, 100, 5)).unwrap());
    assert_eq!(store.replays().len(), 32);
    assert!(others.iter().all(|(name, bytes)| home.read(&format!("replays/{name}")) == *bytes));
}

#[test]
fn no_replay_makes_way_while_the_best_scores_cannot_be_read() {
    let home = Home::new();
    fs::create_dir(home.path("progress.json")).unwrap();
    let (mut store, _) = home.open_faulty();
    (0..35).for_each(|seed| _ = store.keep_replay(&replay(seed, 100, 5)).unwrap());
    assert_eq!(store.replays().len(), 35);
}

#[test]
fn unknown_keys_are_kept_at_any_depth_and_a_near_miss_is_named() {
    let home = Home::new();
    let record =
        json!({ "points": 5, "best_tier": 0, "ticks": 9, "day": 1, "seed": "7", "medal": [1, {}] });
    let mut file = json!({
        "format": 1, "taught": false, "tables": { HARD.key(): [record] }, "dailies": [record],
        "sizes": { "A card": { "measured": null, "chosen": null, "watts": 2.5 } },
        "Odyssey_Stars": { "1": 3, "2": 3, "3": 2 }, "added_by_1_1": { "x": 5 },
    });
    home.write("progress.json", file.to_string());
    let mut store = home.open();
    assert_one_message(&mut store, &["`Odyssey_Stars` is kept", "mean `odyssey_stars`?"]);
    store.update_progress(|progress| {
        progress.set_taught(HARD);
        progress.record(&replay(1, 100, 50), 0)
    });
    let read = || serde_json::from_slice::<Value>(&home.read("progress.json")).unwrap();
    let saved = read();
    for kept in ["/Odyssey_Stars", "/added_by_1_1", "/dailies", "/sizes/A card/watts"] {
        assert_eq!(saved.pointer(kept), file.pointer(kept), "{kept}");
    }
    let table = &saved["tables"][HARD.key()];
    assert_eq!((table[0].get("medal"), &table[1], &saved["taught"]), (None, &record, &json!(true)));

    // Mended while the game runs.
    file["odyssey_stars"] = file.as_object_mut().unwrap().remove("Odyssey_Stars").unwrap();
    home.write("progress.json", file.to_string());
    assert_eq!(store.update_progress(|progress| progress.reached()), 4);
    assert_eq!(read().get("Odyssey_Stars"), None);
}

#[test]
fn no_key_that_the_game_writes_counts_as_unknown() {
    let (mut progress, mut run) = (Progress::default(), replay(1, 100, 5));
    run.tally.level = Some(2);
    progress.record(&run, 0);
    progress.set_taught(Mode::Rings);
    progress.set_sizes("A card".into(), Sizes::default());
    assert_eq!(Progress::decode(&progress.encode()), Ok(progress));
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

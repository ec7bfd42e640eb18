//! A run for each mode, the single save of release 0.1.0, and runs that others have touched.

use super::*;
use crate::rules::LadderName;

const STORM_SAVE: &[u8] = include_bytes!("samples/format-1/storm.save");

fn run_of(setup: Setup) -> SavedRun {
    SavedRun { replay: Replay { setup, ..replay(0, 120, 5) }, keyframe: None }
}

impl Home {
    fn runs(&self) -> Vec<SavedRun> {
        self.open().runs().map(|(_, run)| run.clone()).collect()
    }

    /// The names in `folder`, in order, without the lock's.
    fn names(&self, folder: &str) -> Vec<String> {
        let names = FileSystem.list(&self.path(folder)).into_iter().map(|path| name_of(&path));
        let mut names: Vec<_> = names.filter(|name| name != ".lock").collect();
        names.sort();
        names
    }
}

#[test]
fn each_mode_and_the_daily_run_keep_their_own_and_the_latest_comes_first() {
    let (home, classic) = (Home::new(), Mode::Classic { ladder: LadderName::Seven });
    let runs = [Setup::new(HARD, 1), Setup::daily(20_000), Setup::new(classic, 1)].map(run_of);
    let mut store = home.open();
    runs.iter().for_each(|run| store.keep_run(RunId::unique(), run.clone(), Timing::InTurn));
    drop(store);
    assert_eq!(home.names("runs"), ["classic.save", "daily.save", "endless.save"]);
    assert!(home.runs().iter().eq(runs.iter().rev()));
}

#[test]
fn a_kill_at_any_step_of_moving_the_single_save_loses_nothing_and_doubles_nothing() {
    let expected = Home::with_samples().runs();
    assert_eq!((expected.len(), expected[0].replay.ticks), (1, 900));
    for steps in 0..=4 {
        let home = Home::with_samples();
        let (killed, _) = home.open_with(steps, usize::MAX);
        assert!(killed.runs().map(|(_, run)| run).eq(&expected), "{steps}");
        assert_eq!(home.path("run.save").exists(), steps < 3);

        assert!(home.runs() == expected, "{steps}");
        assert_eq!(home.names("runs"), ["endless.inputs", "endless.save"]);
        assert_eq!(home.read("runs/endless.save"), SAMPLES[2].1);
        assert_eq!(home.read("runs/endless.inputs"), SAMPLES[3].1);
        assert!(!home.path("run.save").exists());
    }
}

#[test]
fn a_single_save_that_appears_beside_a_run_of_its_mode_is_kept_with_it() {
    let (home, own) = (Home::new(), run_of(Setup::new(HARD, 1)));
    let mut store = home.open();
    store.save_run(&own);
    SAMPLES.iter().for_each(|(name, bytes)| home.write(name, bytes));
    store.refresh_runs();
    home.write("run.save", STORM_SAVE);
    let runs = home.runs();
    assert!(runs.len() == 3 && runs[0] == own && runs.contains(&Home::with_samples().runs()[0]));
    assert_eq!(home.read("runs/endless-2.save"), SAMPLES[2].1);
    assert_eq!(home.read("runs/storm.save"), STORM_SAVE);
}

#[test]
fn two_copies_that_play_on_one_run_keep_both_and_neither_ends_what_it_has_not_seen() {
    let (home, runs) = (Home::new(), run_by_drops(1, 4, 0).collect::<Vec<_>>());
    home.open().save_run(&runs[0]);
    let [mut first, mut second, mut third] = [(); 3].map(|()| home.open());
    for (store, run) in [(&mut first, &runs[3]), (&mut second, &runs[1])] {
        store.keep_run(store.latest_id(), run.clone(), Timing::InTurn);
        store.flush();
    }
    assert_eq!(messages(&mut first), [""; 0]);
    assert_one_message(&mut second, &["Another copy", "Both are kept"]);
    third.end_run(third.latest_id(), runs[0].replay.clone());
    assert!(home.runs() == [runs[1].clone(), runs[3].clone()]);

    third.refresh_runs();
    third.end_run(third.latest_id(), runs[1].replay.clone());
    assert!(home.runs() == runs[3..]);
}

#[test]
fn a_run_from_a_newer_revision_goes_on_in_a_copy() {
    let (home, mut newer) = (Home::new(), run_of(Setup::new(HARD, 1)));
    newer.replay.rules_revision += 1;
    home.open().save_run(&newer);
    let (mut store, bytes) = (home.open(), home.read("runs/endless.save"));
    store.keep_run(store.latest_id(), run_of(Setup::new(HARD, 1)), Timing::InTurn);
    store.flush();
    assert_one_message(&mut store, &["newer Orbstorm", "is kept"]);
    assert_eq!((home.read("runs/endless.save"), home.runs().len()), (bytes, 2));
}

#[test]
fn a_save_that_cannot_be_read_keeps_its_name() {
    let home = Home::new();
    fs::create_dir_all(home.path("runs/endless.save")).unwrap();
    let mut store = home.open();
    store.save_run(&run_of(Setup::new(HARD, 1)));
    assert_one_message(&mut store, &["endless.save cannot be read", "left as it is"]);
    assert_eq!(home.names("runs"), ["endless-2.save", "endless.save"]);
}

#[test]
fn a_pause_writes_a_large_keyframe_out_of_turn() {
    let (home, runs) = (Home::new(), run_by_drops(1, 40, 14_000_000).collect::<Vec<_>>());
    let (mut store, id) = (home.open(), RunId::unique());
    let saved = [(19, Timing::InTurn), (39, Timing::InTurn), (39, Timing::AtOnce)].map(|it| {
        store.keep_run(id, runs[it.0].clone(), it.1);
        store.flush();
        home.runs()[0].keyframe.as_ref().unwrap().tick
    });
    assert_eq!(saved, [1200, 1200, 2400]);
}

#[test]
fn a_disk_that_fails_late_deletes_nothing_until_what_replaces_it_is_stored() {
    let home = Home::with_samples();
    let faults = Faults::new(usize::MAX, usize::MAX);
    faults.unstored.replace(vec!["endless.save", "progress.json", "-900.json"]);
    let mut store = Store::on(Box::new(faults.clone()), Folders::under(home.0.path()), false);
    let store_next = |store: &mut Store| {
        faults.unstored.borrow_mut().remove(0);
        store.poll();
    };
    store.refresh_runs();
    assert!(home.path("run.save").exists() && store.runs().count() == 1);
    store_next(&mut store);
    assert!(!home.path("run.save").exists());

    store.end_run(store.latest_id(), store.saved_run().unwrap().replay);
    store_next(&mut store);
    store.flush();
    assert!(home.path("runs/endless.save").exists() && store.runs().count() == 0);
    store_next(&mut store);
    assert_eq!((home.names("runs").len(), store.replays().len()), (0, 1));
}

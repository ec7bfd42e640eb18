//! However the game stops, the run resumes.

use orbstorm_engine::TICKS_PER_SECOND;

use super::*;

#[test]
fn the_run_comes_back_after_every_drop_until_it_is_ended() {
    let home = Home::new();
    let (mut store, _) = home.open_faulty();
    for run in run_by_drops(u64::MAX, 45, 100) {
        store.save_run(&run);
        assert!(home.open().saved_run().as_ref() == Some(&run));
    }
    store.end_run(store.latest_id(), replay(u64::MAX, 2700, 2700));
    assert!(store.saved_run().is_none() && home.open().saved_run().is_none());
    assert_eq!(messages(&mut store), [""; 0]);
}

#[test]
fn a_kill_at_any_step_leaves_the_last_run_saved_or_the_one_being_saved() {
    // The second run is a retry with the same seed, and the third has another.
    let runs: Vec<_> = [(1, 23), (1, 2), (2, 2)]
        .into_iter()
        .flat_map(|(seed, drops)| run_by_drops(seed, drops, 100))
        .collect();
    for (index, steps) in (1..runs.len()).flat_map(|index| [(index, 0), (index, 1)]) {
        let home = Home::new();
        let (mut store, faults) = home.open_faulty();
        runs[..index].iter().for_each(|run| store.save_run(run));
        faults.steps_left.set(steps);
        store.save_run(&runs[index]);

        let mut reopened = home.open();
        let expected = runs[index - 1 + steps].clone();
        assert!(reopened.saved_run().as_ref() == Some(&expected), "{index}, {steps}");
        assert_eq!(messages(&mut reopened), [""; 0]);
    }
}

#[test]
fn with_no_room_for_a_keyframe_the_inputs_follow_the_last_one_that_fitted() {
    let home = Home::new();
    let (mut store, faults) = home.open_faulty();
    let runs: Vec<_> = run_by_drops(1, 70, 50_000).collect();
    runs[..30].iter().for_each(|run| store.save_run(run));
    faults.room.set(40_000);
    runs[30..69].iter().for_each(|run| store.save_run(run));
    assert_one_message(&mut store, &["Cannot save", "no storage space"]);
    let expected = SavedRun { keyframe: runs[29].keyframe.clone(), ..runs[68].clone() };
    assert!(home.open().saved_run().as_ref() == Some(&expected));

    faults.room.set(usize::MAX);
    store.save_run(&runs[69]);
    assert!(home.open().saved_run().as_ref() == Some(&runs[69]));
}

#[test]
fn a_drop_writes_little_and_huge_keyframes_keep_under_a_megabyte_a_second() {
    let (home, keyframe_bytes) = (Home::new(), 14_000_000);
    let (mut store, faults) = home.open_faulty();
    let mut saves = Vec::new();
    for run in run_by_drops(1, 100, keyframe_bytes) {
        store.save_run(&run);
        match faults.written.take() {
            ..3000 => {}
            bytes => saves.push((run.replay.ticks / u64::from(TICKS_PER_SECOND), bytes as u64)),
        }
    }
    assert_eq!(saves.len(), 3);
    for pair in saves.windows(2) {
        assert!(pair[0].1 < (pair[1].0 - pair[0].0) * 1_000_000, "{saves:?}");
    }
}

#[test]
fn the_inputs_of_one_copy_of_the_game_never_join_the_save_of_another() {
    let home = Home::new();
    let (mut first, mut second) = (home.open(), home.open());
    let (ones, twos): (Vec<_>, Vec<_>) = run_by_drops(1, 2, 0).zip(run_by_drops(2, 2, 0)).unzip();
    first.save_run(&ones[0]);
    second.save_run(&twos[0]);
    first.save_run(&ones[1]);
    let found: Vec<_> = home.open().runs().map(|(_, run)| run.clone()).collect();
    assert!(found.len() == 2 && found.contains(&ones[1]) && found.contains(&twos[0]));
}

#[test]
fn a_save_from_other_revisions_opens() {
    let home = Home::new();
    let mut run = run_by_drops(1, 20, 10).last().unwrap();
    (run.replay.physics_revision, run.replay.rules_revision) = (0, 99);
    home.open().save_run(&run);
    assert!(home.open().saved_run().as_ref() == Some(&run));
}

#[test]
fn a_run_that_cannot_be_resumed_is_set_aside() {
    let home = Home::with_samples();
    let mut store = home.open();
    store.set_run_aside(store.latest_id(), "the snapshot is in format 2");
    assert_one_message(&mut store, &["endless.save cannot be resumed", "format 2", ".save.bad-1"]);
    assert!(store.saved_run().is_none() && home.open().saved_run().is_none());
    assert_eq!(home.read("runs/endless.save.bad-1"), SAMPLES[2].1);
    assert_eq!(home.read("runs/endless.inputs.bad-1"), SAMPLES[3].1);
}

#[test]
fn a_run_that_ended_on_a_full_disk_is_recorded_once_there_is_room() {
    let (home, run) = (Home::new(), run_by_drops(1, 5, 0).last().unwrap());
    let (mut store, faults) = home.open_faulty();
    store.save_run(&run);
    faults.room.set(0);
    store.end_run(store.latest_id(), run.replay);
    store.refresh_runs();
    assert_eq!((store.runs().count(), home.open().runs().count()), (0, 1));
    faults.room.set(usize::MAX);
    (0..2).for_each(|_| store.flush());
    let after = home.open();
    let scores = after.progress().table(HARD).len();
    assert_eq!((after.runs().count(), scores, after.replays().len()), (0, 1, 1));
}

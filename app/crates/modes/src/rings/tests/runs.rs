//! Whole runs: replays, saves and scores.

use orbstorm_runs::run::{Mismatch, Replay, Run};
use orbstorm_runs::storage::{Folders, Store, import_replay};
use orbstorm_testing::{gpu, latest_run, save_run};
use pollster::block_on;

use super::*;
use crate::kit::{Bot, Policy};
use crate::rings::bot::RingsBot;

fn by_bot(ticks: u64) -> Run<Rings> {
    let mut run = Run::new(gpu(), setup(1)).unwrap();
    block_on(RingsBot::new(Policy::Greedy, 1).play(&mut run, ticks)).unwrap();
    run
}

/// Twenty seconds of the greedy bot, with debris and a star.
fn sample() -> Replay {
    import_replay("rings.json", Ok(include_bytes!("format-1/rings.json").into())).unwrap()
}

fn replayed(replay: &Replay) -> Run<Rings> {
    let mut run = Run::replaying(gpu(), replay).unwrap();
    block_on(run.play(u64::MAX)).unwrap();
    run
}

#[test]
fn a_replay_of_format_1_verifies_by_its_points_and_an_altered_one_does_not() {
    let mut replay = sample();
    assert_eq!((replay.why_unverifiable(), replay.checkpoints_by_points()), (None, 4));
    let run = replayed(&replay);
    assert_eq!(run.mismatch(), None);
    replay.compare(&run.replay()).unwrap();

    replay.checkpoints[1].points += 1;
    let mismatch = replayed(&replay).mismatch().unwrap().to_string();
    assert!(mismatch.ends_with("the replay has 61 points, and this run has 60"), "{mismatch}");
}

/// If this hash changes, so must the rules revision of Rings.
#[test]
fn a_pinned_replay_hashes_the_rules_alone_and_an_altered_one_does_not_verify() {
    let mut run = replayed(&sample());
    let mut replay = run.replay();
    let last = replay.checkpoints.last().unwrap();
    assert_eq!((last.tick, last.points, last.hash), (2400, 216, 0x4338_5381));
    assert_eq!([run.game().digest(), block_on(run.hash()).unwrap().0], [last.hash; 2]);

    replay.physics_revision += 1;
    assert_eq!((replay.why_unverifiable(), replayed(&replay).mismatch()), (None, None));

    // The points are the same either way, so the hash must cover the board.
    (replay.inputs[0].1, replay.ticks) = (place(3), 600);
    let Mismatch { number, recorded, played, .. } = replayed(&replay).mismatch().unwrap();
    assert_eq!((number, played.unwrap().points), (1, recorded.points));
}

#[test]
fn a_save_of_format_1_resumes_to_where_its_inputs_lead_and_its_replay_verifies() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("run.save"), include_bytes!("format-1/rings.save")).unwrap();
    let store = || Store::open(Folders::under(home.path()));
    let saved = latest_run(&store()).unwrap();
    let mut resumed = Run::<Rings>::resume(gpu(), &saved).unwrap();
    assert!(resumed.game().tally().turns > 5, "it starts from its keyframe");
    block_on(resumed.play(saved.replay.ticks - resumed.world().tick())).unwrap();
    assert_eq!(resumed.game(), replayed(&saved.replay).game());

    // Past a keyframe of today's, and through a second save.
    block_on(RingsBot::new(Policy::Greedy, 1).play(&mut resumed, 600)).unwrap();
    save_run(&mut store(), &resumed.saved());
    let mut resumed = Run::<Rings>::resume(gpu(), &latest_run(&store()).unwrap()).unwrap();
    block_on(resumed.play(30)).unwrap();
    let mut replay = resumed.replay();
    assert_eq!((replay.why_unverifiable(), replay.checkpoints_by_points()), (None, 8));

    // Only the last checkpoint is new, so it is the first whose hash counts.
    replay.checkpoints[8].hash ^= 1;
    let again = replayed(&replay);
    let Mismatch { number, played, .. } = again.mismatch().unwrap();
    assert_eq!((number, played), (9, Some(resumed.replay().checkpoints[8])));
    replay.compare(&again.replay()).unwrap();
}

#[test]
fn a_best_score_keeps_its_level_and_the_lesson_is_its_own() {
    let home = tempfile::tempdir().unwrap();
    Store::open(Folders::under(home.path())).update_progress(|progress| {
        progress.record(&sample(), 20_000);
        progress.set_taught(Mode::Rings);
    });
    let store = Store::open(Folders::under(home.path()));
    let best = store.progress().best(&setup(0)).unwrap();
    assert_eq!((best.points, best.level), (216, Some(1)));
    assert!(store.progress().is_taught(Mode::Rings) && !store.progress().taught);
}

#[test]
fn a_save_in_the_middle_of_a_move_resumes_to_the_unbroken_round() {
    let mut run = by_bot(590);
    run.give(turn(0, true));
    block_on(run.play(15)).unwrap();
    let saved = run.saved();
    assert!(saved.keyframe.is_some() && !run.game().is_ready());
    let mut resumed = Run::<Rings>::resume(gpu(), &saved).unwrap();
    block_on(resumed.play(5)).unwrap();
    for run in [&mut run, &mut resumed] {
        block_on(RingsBot::new(Policy::Greedy, 1).play(run, 240)).unwrap();
    }
    assert_eq!((resumed.game(), resumed.replay()), (run.game(), run.replay()));
}

//! Replays and saves of release 0.1.0, in each mode that has physics. Rings has its own tests.

use orbstorm_engine::PHYSICS_REVISION;
use orbstorm_runs::rules::{Move, RULES_REVISION};
use orbstorm_runs::storage::{Folders, Store, import_replay};
use orbstorm_testing::{latest_run, save_run};

use super::*;
use crate::off_screen;

const REPLAYS: [&[u8]; 5] = [
    include_bytes!("../../../../runs/src/storage/tests/samples/format-1/classic.json"),
    include_bytes!("../../../../runs/src/storage/tests/samples/format-1/endless.json"),
    include_bytes!("../../../../runs/src/storage/tests/samples/format-1/storm.json"),
    include_bytes!("../../../../runs/src/storage/tests/samples/format-1/odyssey.json"),
    include_bytes!("../../drift/tests/format-1/drift.json"),
];
const SAVES: [&[u8]; 4] = [
    include_bytes!("../../../../runs/src/storage/tests/samples/format-1/run.save"),
    include_bytes!("../../../../runs/src/storage/tests/samples/format-1/storm.save"),
    include_bytes!("../../../../runs/src/storage/tests/samples/format-1/odyssey.save"),
    include_bytes!("../../drift/tests/format-1/drift.save"),
];

fn old_replays() -> [Replay; 5] {
    REPLAYS.map(|sample| import_replay("sample", Ok(sample.into())).unwrap())
}

fn played_to(origin: Origin, tick: u64) -> Box<dyn AnyRun> {
    let mut run = off_screen(gpu(), origin).unwrap();
    let ticks = tick - run.world().tick();
    block_on(run.play(ticks)).unwrap();
    run
}

#[test]
fn an_old_replay_keeps_its_result_and_names_the_release_that_plays_it() {
    let replays = old_replays();
    assert_eq!(replays.each_ref().map(|it| it.tally.points), [200, 5020, 71_360, 30, 805]);
    for replay in replays {
        let why = replay.why_unverifiable().unwrap();
        assert!(why.contains("physics revision 1,") && why.contains("Release 0.1.0"), "{why}");
    }
}

/// Rules that end one otherwise need a new `RULES_REVISION`, for that mode.
#[test]
fn the_inputs_of_each_old_replay_lead_to_a_pinned_hash_today() {
    let hashes = old_replays().map(|replay| {
        let today = played_to(Origin::Replay(&replay), replay.ticks).replay();
        StateHash(today.checkpoints.last().unwrap().hash).to_string()
    });
    let pinned =
        "d6d81b7369f62d1f 58980ed3c6abdd4c 4752a46954fbe69e 46e7c097e223f75d a3cd5bbec7bf96d3";
    assert_eq!(hashes.join(" "), pinned);
}

#[test]
fn an_old_save_goes_on_and_its_replay_says_that_it_spans_two_revisions() {
    for sample in SAVES {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("run.save"), sample).unwrap();
        let store = || Store::open(Folders::under(home.path()));
        let old = latest_run(&store()).unwrap();
        let mut run = played_to(Origin::Save(&old), 660);
        let replay = run.replay();
        assert_eq!((replay.ticks, run.is_catching_up()), (660, false));
        assert_eq!(replay.inputs, old.replay.inputs);
        assert_eq!(replay.checkpoints, old.replay.checkpoints[..1], "those past the keyframe go");
        assert!(replay.tally.points >= replay.checkpoints[0].points);
        let revisions = (replay.physics_revision, replay.rules_revision);
        assert_eq!(revisions, (PHYSICS_REVISION, RULES_REVISION));
        let why = replay.why_unverifiable().unwrap();
        assert!(why.contains("revision 1 at 0:05") && why.contains("no release"), "{why}");

        // Saved again, it still has the old keyframe.
        save_run(&mut store(), &run.saved());
        let mut again = played_to(Origin::Save(&latest_run(&store()).unwrap()), 660);
        assert_eq!(again.replay(), replay);
        let [hash, hash_again] = [&mut run, &mut again].map(|it| block_on(it.world_mut().hash()));
        assert_eq!(hash.unwrap(), hash_again.unwrap());
    }
}

#[test]
fn an_old_save_goes_on_past_the_inputs_that_follow_it() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("run.save"), SAVES[0]).unwrap();
    let inputs = include_bytes!("../../../../runs/src/storage/tests/samples/format-1/run.inputs");
    std::fs::write(home.path().join("run.inputs"), inputs).unwrap();
    let old = latest_run(&Store::open(Folders::under(home.path()))).unwrap();
    let run = played_to(Origin::Save(&old), 1000);
    assert_eq!((old.replay.ticks, run.world().tick(), run.is_catching_up()), (900, 1000, false));
    assert_eq!(run.replay().inputs, old.replay.inputs);
}

#[test]
fn an_old_save_with_no_keyframe_becomes_a_run_of_today_without_the_inputs_that_are_refused() {
    let [mut replay, ..] = old_replays();
    let cast = Input::Cast { what: Move::ALL[0], x: 100, y: 100, kind: 0 };
    replay.inputs = vec![(5, cast), (10, Input::Drop { x: 100 })];
    (replay.ticks, replay.checkpoints) = (20, Vec::new());
    let today = played_to(Origin::Save(&SavedRun { replay, keyframe: None }), 20).replay();
    assert_eq!(today.why_unverifiable(), None);
    assert_eq!(today.inputs, [(10, Input::Drop { x: 100 })]);
}

#[test]
fn a_replay_from_a_newer_release_or_with_another_lag_says_so() {
    let today = Replay::new(Setup::new(CLASSIC, 0));
    assert_eq!(today.why_unverifiable(), None);
    for (replay, term) in [
        (Replay { physics_revision: PHYSICS_REVISION + 1, ..today.clone() }, "physics revision"),
        (Replay { rules_revision: RULES_REVISION + 1, ..today.clone() }, "rules revision"),
        (Replay { lag: LAG + 1, ..today }, "a lag of"),
    ] {
        let why = replay.why_unverifiable().unwrap();
        assert!(why.contains(term) && !why.contains("plays it"), "{why}");
    }
}

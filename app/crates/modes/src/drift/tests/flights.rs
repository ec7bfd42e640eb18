//! In the engine.

use orbstorm_runs::run::{Replay, RunEvent, SavedRun};
use orbstorm_testing::latest_run;

use super::*;
use crate::drift::bot::DriftBot;
use crate::drift::flight::{Preview, Prover, TICKS_A_DOT, sighting};
use crate::kit::{Bot, Policy};

fn played(policy: Policy, level: u32, seed: u64, ticks: u64) -> Run<Voyage> {
    let mut run = Run::new(gpu(), setup(level, seed)).unwrap();
    block_on(DriftBot::new(policy, seed).play(&mut run, ticks)).unwrap();
    run
}

fn is_verified(replay: &Replay) -> bool {
    let mut run = Run::<Voyage>::replaying(gpu(), replay).unwrap();
    block_on(run.play(u64::MAX)).unwrap();
    run.mismatch().is_none() && run.replay().tally == replay.tally
}

#[test]
fn the_stored_pushes_win_however_long_the_player_thinks_and_touch_no_wall() {
    for (number, seed, thinking) in [(1, 1, 0), (4, 2, 7), (10, 3, 31), (19, 4, 2), (30, 5, 60)] {
        let mut run = begun(number, seed);
        let level = level_of(&run);
        for push in &level.proof {
            block_on(run.play(thinking)).unwrap();
            run.give(push.input());
            block_on(run.play(WHOLE_FLIGHT)).unwrap();
        }
        let cost: u32 = level.proof.iter().map(|push| push.cost()).sum();
        assert_eq!(run.game().phase, Phase::Cleared, "level {number}");
        assert!(run.game().energy >= level.energy - cost, "level {number}");
    }
}

#[test]
fn the_way_through_the_first_level_is_plainly_bent() {
    let bows = [1, 2, 3, 4, 5, 6, 7, 8].map(|seed| {
        let mut run = begun(1, seed);
        let level = level_of(&run);
        run.give(level.proof[0].input());
        block_on(run.play(WHOLE_FLIGHT)).unwrap();
        let path = &run.game().path[0];
        let chord = (path[path.len() - 1] - level.start).normalize();
        path.iter().map(|at| chord.perp_dot(at - level.start).abs()).fold(0.0, f64::max)
    });
    assert!(bows.iter().all(|&bow| bow > 2.0 * PROBE_RADIUS), "{bows:?}");
}

#[test]
fn the_preview_is_the_start_of_the_real_flight_and_stops_at_a_wall() {
    let (mut run, mut preview) = (begun(12, 1), Preview::new(gpu()).unwrap());
    let mut glimpse = |run: &Run<Voyage>, push| {
        preview.aim(run.game(), push).unwrap();
        block_on(preview.finish()).unwrap().unwrap().clone()
    };
    let down = glimpse(&run, Push { x: 0, y: -240 });
    assert!(down.hits_a_wall && down.dots.len() < 10, "{down:?}");

    let push = Push { x: 30, y: 200 };
    let ahead = glimpse(&run, push);
    run.give(push.input());
    block_on(run.play(10 * TICKS_A_DOT)).unwrap();
    let place = |news| if let RunEvent::Events(events) = news { sighting(&events) } else { None };
    let flown: Vec<_> = std::iter::from_fn(|| run.next_event()).filter_map(place).collect();
    assert_eq!((ahead.dots.len(), ahead.hits_a_wall), (10, false));
    for (dot, ticks) in ahead.dots.iter().zip(flown.chunks(TICKS_A_DOT as usize)) {
        assert!(dot.distance(ticks.last().unwrap().at) < 0.01, "{dot}");
    }
    let aside = push.drag().normalize().perp_dot(ahead.dots[9] - ahead.from);
    assert!(aside.abs() > 1.0, "the wells do not bend it: {aside}");
}

#[test]
fn a_layout_that_cannot_be_proved_gives_way_to_the_next_and_is_never_served() {
    let good = Layout::new(1, 1, 0).unwrap();
    let mut trap = good.clone();
    trap.wells[0].at = trap.start;
    let prove = |layouts: Vec<Layout>| {
        let mut prover = Prover::trying(gpu(), 1, layouts.into_iter())?;
        while prover.level.is_none() {
            prover.poll()?;
            block_on(prover.world_mut().finish())?;
        }
        Ok::<_, orbstorm_engine::Error>(prover.level.unwrap())
    };
    assert_eq!(prove(vec![trap.clone(), good.clone()]).unwrap().wells, good.wells);
    let error = prove(vec![trap.clone(), trap]).unwrap_err().to_string();
    assert_eq!(error, "no layout of Drift's level 1 could be proved");
}

#[test]
fn a_run_goes_on_from_a_save_made_in_flight_or_between_levels() {
    let mut run = begun(1, 2);
    block_on(run.play(500)).unwrap();
    run.give(level_of(&run).proof[0].input());
    block_on(run.play(120)).unwrap();
    let in_flight = run.saved();
    let go_on = |run: &mut Run<Voyage>| {
        block_on(run.play(800 - run.world().tick())).unwrap();
        run.give(Input::Onward);
        let between = run.saved();
        block_on(run.play(20)).unwrap();
        (between, block_on(run.hash()).unwrap())
    };
    let (between, hash) = go_on(&mut run);
    assert_eq!((run.game().number, run.game().phase), (2, Phase::Anchored));
    for saved in [in_flight, between] {
        assert!(saved.keyframe.is_some());
        assert_eq!(go_on(&mut Run::resume(gpu(), &saved).unwrap()).1, hash);
    }
}

#[test]
fn greedy_scores_more_than_random_and_idle_nothing() {
    let points = |policy, seed| played(policy, 1, seed, 720).game().tally().points;
    let [greedy, random] = [Policy::Greedy, Policy::Random]
        .map(|policy| (1..=8).map(|seed| points(policy, seed)).sum::<u64>());
    assert!(greedy > 0 && greedy as f64 >= 1.3 * random as f64, "{greedy} and {random}");
    assert_eq!(played(Policy::Idle, 1, 1, 300).replay().inputs, []);
}

#[test]
fn a_pinned_level_is_the_same_on_every_driver() {
    let level = level_of(&begun(10, 7));
    let proof: Vec<_> = level.proof.iter().map(|push| [push.x, push.y]).collect();
    assert_eq!((proof, level.energy), (vec![[-14, 76], [-191, -52], [-117, 163]], 179));
}

#[test]
fn a_replay_verifies_and_an_altered_one_does_not() {
    let mut replay = played(Policy::Greedy, 9, 8, 720).replay();
    assert!(!replay.checkpoints.is_empty() && is_verified(&replay));
    let Input::Push { x, .. } = &mut replay.inputs[0].1 else { panic!("it starts with no push") };
    *x += 1;
    let mut run = Run::<Voyage>::replaying(gpu(), &replay).unwrap();
    block_on(run.play(u64::MAX)).unwrap();
    assert!(run.mismatch().is_some());
}

#[test]
fn a_save_of_format_1_keeps_its_level_and_its_flight_goes_on_to_land() {
    use orbstorm_runs::storage::{Folders, Store};

    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("run.save"), include_bytes!("format-1/drift.save")).unwrap();
    let saved = latest_run(&Store::open(Folders::under(home.path()))).unwrap();
    let mut run = Run::<Voyage>::resume(gpu(), &saved).unwrap();
    let before = run.game().clone();
    assert_eq!((run.world().tick(), before.energy, before.passed), (600, 106, 1));
    assert!(matches!(before.phase, Phase::Flying(_)));
    block_on(run.play(WHOLE_FLIGHT)).unwrap();
    let after = run.game();
    assert_eq!((after.phase, &after.level), (Phase::Anchored, &before.level));
    assert!(after.tally().turns == 2 && after.probe.distance(before.probe) > 50.0);
}

#[test]
fn a_saved_push_is_dropped_if_the_level_that_it_was_meant_for_is_not_reached() {
    let run = begun(1, 2);
    let push = (20, level_of(&run).proof[0].input());
    for (inputs, pushes) in [(vec![push], 1), (vec![(10, Input::Onward), push], 0)] {
        let saved =
            SavedRun { replay: Replay { inputs, ticks: 30, ..run.replay() }, keyframe: None };
        let mut resumed = Run::<Voyage>::resume(gpu(), &saved).unwrap();
        block_on(resumed.play(30)).unwrap();
        assert_eq!((resumed.is_catching_up(), resumed.game().tally().turns), (false, pushes));
    }
}

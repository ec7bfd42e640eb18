//! Whole runs on the GPU: time, saves and replays must not be able to change one.

mod levels;
mod moves;
mod phone;
mod revisions;

use std::sync::LazyLock;
use std::time::Duration;

use orbstorm_engine::glam::dvec2;
use orbstorm_engine::{
    Body, Fill, Force, Gpu, Kick, ObstacleType, Scene, Selection, StateHash, World,
};
use orbstorm_runs::rules::{
    Adapter, Difficulty, Input, LadderName, Mode, Outcome, Rules, Setup, ticks,
};
use orbstorm_runs::run::{self, AnyRun, LAG, Origin, Replay, SavedRun};
use orbstorm_testing::gpu;
use pollster::block_on;

use crate::drop::{DropRun as Run, crowded, plan};
use crate::kit::tank::rules::{Climate, Hazard, MoveRules, Phase, Plan, WeatherEvent};
use crate::kit::tank::{self, TankAdapter};

const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };
const INFERNO: Mode = Mode::Endless { difficulty: Difficulty::Inferno };
const FRAME: Duration = Duration::from_micros(16_667);

/// Into its first storm, with merges.
static RECORDED: LazyLock<Replay> = LazyLock::new(|| {
    let mut run = played(Setup::new(INFERNO, 1), ticks(15.0));
    block_on(run.seal()).unwrap();
    let status = run.game().status();
    assert!(status.tally.scorings > 3 && status.forecast.unwrap().phase == Phase::Storm);
    run.replay()
});

fn played(setup: Setup, ticks: u64) -> Run {
    let mut run = Run::new(gpu(), setup).unwrap();
    for drop in 0..ticks / 150 {
        run.give(Input::Drop { x: 100 + 37 * (drop as i32 % 4) });
        play(&mut run, 150);
    }
    run
}

/// A run that opens with bodies of these tiers at these places.
fn staged(mode: Mode, bodies: &[(usize, f64, f64)]) -> Run {
    let stage = |plan: &Plan, scene: &mut Scene| {
        let body = |&(tier, x, y): &_| Body::new(plan.kind_name(tier), dvec2(x, y));
        scene.bodies.extend(bodies.iter().map(body));
    };
    tank::staged(gpu(), Setup::new(mode, 1), stage).unwrap()
}

fn play(run: &mut dyn AnyRun, ticks: u64) {
    block_on(run.play(ticks)).unwrap();
}

fn hash(run: &mut dyn AnyRun) -> StateHash {
    block_on(run.world_mut().hash()).unwrap()
}

fn wait_for_gpu(run: &mut dyn AnyRun) {
    block_on(run.world_mut().finish()).unwrap();
}

/// Through JSON, as a save goes.
pub fn resumed<R: Rules>(run: &run::Run<R>) -> run::Run<R> {
    let mut saved = run.saved();
    saved.replay = serde_json::from_str(&serde_json::to_string(&saved.replay).unwrap()).unwrap();
    let mut resumed = run::Run::resume(gpu(), &saved).unwrap();
    while resumed.is_catching_up() {
        assert_eq!(resumed.saved().replay.inputs, saved.replay.inputs);
        resumed.advance(Duration::ZERO).unwrap();
        wait_for_gpu(&mut resumed);
    }
    resumed
}

#[test]
fn a_pinned_run_ends_alike_on_every_driver() {
    let last = RECORDED.checkpoints.last().unwrap();
    assert_eq!(
        (last.tick, last.points, StateHash(last.hash).to_string()),
        (1800, 1220, "064f5609ee9e2631".into())
    );
}

#[test]
fn any_frame_rate_gives_one_hash() {
    let rates: [&[u64]; 4] = [&[33_333], &[16_667], &[6_944], &[900, 48_000, 0, 7_000, 200_000]];
    for frames in rates {
        let mut run = Run::replaying(gpu(), &RECORDED).unwrap();
        for (index, &micros) in frames.iter().cycle().enumerate() {
            run.advance(Duration::from_micros(micros)).unwrap();
            if run.is_over() {
                break;
            } else if index % 3 == 0 {
                wait_for_gpu(&mut run);
            }
        }
        assert_eq!((run.mismatch(), run.replay()), (None, RECORDED.clone()), "{frames:?}");
    }
}

#[test]
fn ticks_wait_for_late_readbacks_and_give_one_hash() {
    let mut run = Run::replaying(gpu(), &RECORDED).unwrap();
    while !run.is_over() {
        let start = run.world().tick();
        for _ in 0..5 {
            let ticks = run.ticks_left().min(6);
            run.lockstep_mut().step(ticks).unwrap();
        }
        assert_eq!(run.world().tick(), RECORDED.ticks.min(start + 12));
        play(&mut run, 0);
    }
    assert_eq!(run.replay(), *RECORDED);
}

#[test]
fn the_rules_see_a_merge_exactly_twelve_ticks_after_it() {
    let mut run = staged(CLASSIC, &[(0, 100.0, 16.0), (0, 130.0, 16.0)]);
    let points = (1..=13).map(|_| {
        play(&mut run, 1);
        (run.world().stats().merges, run.game().status().tally.points)
    });
    assert_eq!(points.collect::<Vec<_>>(), [vec![(1, 0); 12], vec![(1, 10)]].concat());
}

#[test]
fn a_stall_advances_a_twentieth_of_a_second_and_the_next_drop_still_shows_at_once() {
    let mut run = Run::new(gpu(), Setup::new(CLASSIC, 1)).unwrap();
    run.advance(Duration::from_secs(10)).unwrap();
    assert_eq!(run.world().tick(), 6);
    run.give(Input::Drop { x: 100 });
    wait_for_gpu(&mut run);
    run.advance(Duration::from_nanos(1)).unwrap();
    wait_for_gpu(&mut run);
    assert_eq!((run.world().tick(), run.world().stats().bodies), (7, 1));
}

#[test]
fn live_play_in_ragged_frames_verifies_off_screen() {
    let mut run = Run::new(gpu(), Setup::new(INFERNO, 2)).unwrap();
    for frame in 0..300 {
        run.give(Input::Drop { x: 200 + frame % 7 });
        run.advance(FRAME * (frame as u32 % 4)).unwrap();
        wait_for_gpu(&mut run);
    }
    run.advance(FRAME).unwrap();
    block_on(run.seal()).unwrap();
    let replay = run.replay();
    assert!(replay.tally.scorings > 0 && replay.tally.turns == replay.inputs.len() as u64);
    let mut again = Run::replaying(gpu(), &replay).unwrap();
    play(&mut again, u64::MAX);
    assert_eq!(again.replay(), replay);
}

#[test]
fn an_altered_input_fails_at_the_next_checkpoint() {
    let mut altered = RECORDED.clone();
    let (_, input) = altered.inputs.iter_mut().find(|(tick, _)| *tick >= 600).unwrap();
    *input = Input::Drop { x: 241 };
    let mut run = Run::replaying(gpu(), &altered).unwrap();
    play(&mut run, 1200);
    let mismatch = run.mismatch().unwrap().to_string();
    assert!(mismatch.starts_with("checkpoint 2, at tick 1200 (0:10), differs"), "{mismatch}");
}

#[test]
fn a_save_at_any_moment_resumes_to_the_unbroken_run() {
    // Before any keyframe, on the tick of one with a drop, and in the storm.
    for moment in [310, 600, 1600] {
        let mut run = Run::replaying(gpu(), &RECORDED).unwrap();
        play(&mut run, moment);
        let mut resumed = resumed(&run);
        assert_eq!(resumed.lockstep_mut().keyframe.is_some(), moment >= 600);
        assert_eq!((resumed.game(), resumed.replay()), (run.game(), run.replay()));
        assert_eq!(resumed.next_event(), None, "what was seen before the save is not shown again");
        assert_eq!(hash(&mut resumed), hash(&mut run));
    }
}

#[test]
fn a_keyframe_that_holds_an_input_of_its_own_tick_goes_on_to_the_unbroken_run() {
    let moment = RECORDED.inputs[2].0;
    let mut run = Run::replaying(gpu(), &RECORDED).unwrap();
    play(&mut run, moment);
    run.take_keyframe();
    play(&mut run, 0);
    let mut resumed = resumed(&run);
    assert_eq!(resumed.saved().keyframe.unwrap().tick, moment);
    run.lockstep_mut().script.clear();
    play(&mut run, 100);
    play(&mut resumed, 100);
    assert_eq!((resumed.game(), resumed.replay()), (run.game(), run.replay()));
    assert_eq!(hash(&mut resumed), hash(&mut run));
}

#[test]
fn a_keyframe_mid_impact_and_mid_merge_keeps_the_events_in_flight() {
    // A cascade starts in the last ticks before the first keyframe.
    let cascade = [(0, 16.0, 16.0), (1, 24.0, 90.0), (2, 70.0, 34.0)];
    let mut run = staged(INFERNO, &cascade[..1]);
    play(&mut run, 594);
    for (tier, x, y) in [cascade[1], cascade[2], (0, 16.0, 50.0)] {
        let body = Body::new(run.game().plan().kind_name(tier), dvec2(x, y));
        run.world_mut().spawn(&body.with_velocity(dvec2(0.0, -300.0))).unwrap();
    }
    run.lockstep_mut().step(6).unwrap();
    play(&mut run, 0);
    assert_eq!((run.world().stats().merges, run.game().status().tally.scorings), (1, 0));

    let mut resumed = resumed(&run);
    play(&mut run, 300);
    play(&mut resumed, 300);
    assert!(run.game().status().tally.best_chain >= 2);
    assert_eq!(hash(&mut resumed), hash(&mut run));
    assert_eq!(resumed.game(), run.game());
}

#[test]
fn a_retry_in_fever_with_merges_in_flight_equals_a_fresh_run() {
    let mut abandoned = crowded(gpu()).unwrap();
    play(&mut abandoned, 30);
    assert!(abandoned.game().status().fever_left.is_some());
    abandoned.advance(3 * FRAME).unwrap();
    drop(abandoned);
    let retry = played(RECORDED.setup, 600).replay();
    assert_eq!(retry.checkpoints, RECORDED.checkpoints[..1]);
}

#[test]
fn a_body_thrown_through_the_held_one_touches_nothing_and_ends_nothing() {
    let mut run = staged(CLASSIC, &[(1, 240.0, 24.0)]);
    play(&mut run, 30);
    let kick = Kick::Along { velocity: dvec2(0.0, 1500.0) };
    run.world_mut().kick(&Selection::all(), kick).unwrap();
    play(&mut run, 120);
    let top = block_on(run.world_mut().bodies()).unwrap()[0].at;
    assert!(top.x == 240.0 && top.y > 760.0 && run.game().status().danger > 0.0, "{top}");
    play(&mut run, 240);
    run.give(Input::Drop { x: 240 });
    play(&mut run, 150);
    let status = run.game().status();
    assert_eq!((status.outcome, status.danger, status.tally.points), (Outcome::Running, 0.0, 30));
}

#[test]
fn a_pile_above_the_line_ends_the_run_and_its_last_merges_count() {
    let column = [(6, 94.0), (5, 264.0), (6, 434.0), (5, 604.0)].map(|(tier, y)| (tier, 240.0, y));
    let mut run = staged(CLASSIC, &column);
    while run.game().status().danger < 0.99 {
        assert!(run.world().tick() < 500, "the grace never ran");
        play(&mut run, 1);
    }
    let mote = Body::new(run.game().plan().kind_name(0), dvec2(16.0, 16.0));
    (0..2).for_each(|_| _ = run.world_mut().spawn(&mote).unwrap());
    play(&mut run, 1000);
    let replay = run.replay();
    assert!(run.is_over() && replay.ticks < 500);
    assert_eq!((replay.outcome, replay.tally.points), (Outcome::Lost, 10));
    assert_eq!(replay.checkpoints.last().unwrap().tick, replay.ticks);
}

#[test]
fn a_supernova_clears_what_is_in_reach_and_a_classic_pair_only_vanishes() {
    let bodies = [(6, 147.0, 94.0), (6, 333.0, 94.0), (2, 34.0, 400.0), (0, 240.0, 900.0)];
    for (mode, left) in [(INFERNO, 1), (CLASSIC, 2)] {
        let mut run = staged(mode, &bodies);
        play(&mut run, 14);
        assert_eq!((run.world().stats().bodies, run.game().status().tally.points), (left, 1500));
    }
}

/// The first Inferno storm, of any seed, that brings `hazard`.
fn storm_with(hazard: Hazard) -> WeatherEvent {
    let plan = plan(&Setup::new(INFERNO, 0));
    let climate = Climate { sinks: 0.0, ..plan.climate.unwrap() };
    let storms = (0..).map(|cycle| WeatherEvent::of(&plan, &climate, cycle));
    storms.take(1000).find(|storm| storm.hazards.contains(&hazard)).unwrap()
}

#[test]
fn an_obstacle_that_arrives_inside_the_pile_flings_nothing() {
    for hazard in &Hazard::ALL[3..] {
        let mut scene = plan(&Setup::new(INFERNO, 0)).scene();
        scene.kinds.values_mut().for_each(|kind| kind.merge = Default::default());
        scene.fills.push(Fill::new(scene.kinds.keys().take(5).map(|kind| (kind, 1.0)), 40));
        let mut world = World::new(gpu(), &scene).unwrap();
        world.step(60);
        for mut obstacle in storm_with(*hazard).obstacles {
            // A bumper's kick is its job, and no fault of its arrival.
            if let ObstacleType::Bumper { boost } = &mut obstacle.r#type {
                *boost = 0.0;
            }
            world.add_obstacle(&obstacle).unwrap();
        }
        let rises = (0..32).map(|_| {
            world.step(6);
            let bodies = block_on(world.bodies()).unwrap();
            bodies.iter().map(|body| body.velocity.y).fold(0.0, f64::max)
        });
        let fastest = rises.fold(0.0, f64::max);
        assert!((1.0..800.0).contains(&fastest), "{hazard:?} threw a body up at {fastest}");
    }
}

#[test]
fn a_storm_changes_the_world_and_the_calm_puts_it_back() {
    let mut world = World::new(gpu(), &plan(&Setup::new(INFERNO, 0)).scene()).unwrap();
    let mut adapter = TankAdapter::default();
    let mut set = |storm: Option<WeatherEvent>| {
        Adapter::<crate::drop::DropGame>::apply(
            &mut adapter,
            &mut world,
            crate::kit::tank::rules::Command::Weather(storm),
        )
        .unwrap();
        let forces: Vec<Force> = world.forces().map(|(_, &force)| force).collect();
        (world.gravity().y, forces, world.obstacles().map(|(_, &obstacle)| obstacle).collect())
    };
    for storm in [Hazard::LowGravity, Hazard::Well, Hazard::Gate].map(storm_with) {
        assert_eq!(
            set(Some(storm.clone())),
            (-1500.0 * storm.gravity, storm.forces, storm.obstacles)
        );
    }
    assert_eq!(set(None), (-1500.0, vec![], vec![]));
}

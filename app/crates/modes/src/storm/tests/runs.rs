//! Storm on the GPU.

use std::sync::LazyLock;

use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Move, Outcome, Rules, Size, ticks};
use orbstorm_runs::run::Replay;
use orbstorm_runs::storage::{Folders, Store};
use orbstorm_testing::{gpu, latest_run, save_run};
use pollster::block_on;

use super::rules::setup;
use crate::kit::tank::rules::TankRules;
use crate::kit::{Bot, Policy};
use crate::storm::bot::StormBot;
use crate::storm::clip::ClipMaker;
use crate::storm::rules::design::Color;
use crate::storm::{StormGame, StormRun};
use crate::tests::runs::resumed;

/// The first level as `greedy` wins it, and the tick of its Supernova.
static WON: LazyLock<(Replay, u64)> = LazyLock::new(|| {
    let mut run = start("First Light");
    greedy(&mut run, 60.0);
    (run.replay(), run.game().highlight().unwrap())
});

fn start(name: &str) -> StormRun {
    StormRun::new(gpu(), setup(name, Size::ALL[0])).unwrap()
}

fn greedy(run: &mut StormRun, seconds: f64) {
    block_on(StormBot::new(Policy::Greedy, 1).play(run, ticks(seconds))).unwrap();
}

fn play(run: &mut StormRun, seconds: f64) {
    block_on(run.play(ticks(seconds))).unwrap();
}

fn steer(run: &mut StormRun, to: DVec2) {
    let to = run.game().scale().to_world(to).as_ivec2();
    run.give(Input::Steer { x: to.x, y: to.y });
}

/// With keys of its saved state changed.
fn meddle(run: &mut StormRun, change: impl FnOnce(&mut serde_json::Value)) {
    let mut state = serde_json::json!(run.game().save());
    change(&mut state);
    run.lockstep_mut().game =
        StormGame::resume(run.setup(), serde_json::from_value(state).unwrap());
}

#[test]
fn a_pinned_win_of_the_first_level_is_alike_on_every_driver() {
    let (replay, _) = &*WON;
    assert_eq!((replay.outcome, replay.tally.blasts), (Outcome::Won, 1));
    assert_eq!(format!("{:016x}", replay.checkpoints.last().unwrap().hash), "bcbcb807ca909311");
}

#[test]
fn a_clip_is_a_looping_gif_in_which_the_supernova_moves_the_pile() {
    let gif = ClipMaker::new(gpu(), &WON.0, WON.1).unwrap().finish().unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(&gif[..]).unwrap();
    assert_eq!((decoder.repeat(), decoder.width()), (gif::Repeat::Infinite, 270));
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    // The light above the pile.
    let light = |frame: &gif::Frame| {
        frame.buffer[..frame.buffer.len() / 3].iter().map(|&it| f64::from(it)).sum::<f64>()
    };
    let brightest = frames.iter().map(light).fold(0.0, f64::max);
    assert!(frames.len() > 55 && brightest > 1.1 * light(&frames[0]), "{}", frames.len());
}

#[test]
fn strata_stand_and_nothing_fuses_at_rest() {
    let mut run = start("Basin");
    play(&mut run, 2.0);
    let (game, bodies) = (run.game().clone(), block_on(run.world_mut().bodies()).unwrap());
    let in_place = bodies.iter().filter(|body| {
        game.design().color_at(game.scale().to_level(body.at)) as u8
            == game.plan().family_of(body.kind)
    });
    assert!(bodies.len() == 2000 && in_place.count() > 1500);
    assert!(block_on(StormBot::mean_overlap(&mut run)).unwrap() < 1.0);
}

#[test]
fn a_save_in_the_held_breath_resumes_to_the_unbroken_run() {
    let mut run = StormRun::replaying(gpu(), &WON.0).unwrap();
    block_on(run.play(WON.1 - 20)).unwrap();
    run.take_keyframe();
    play(&mut run, 0.0);
    run.lockstep_mut().script.clear();
    let mut again = resumed(&run);
    [&mut run, &mut again].into_iter().for_each(|run| play(run, 1.2));
    assert_eq!((again.game(), again.game().tally().blasts), (run.game(), 1));
    assert_eq!(block_on(again.hash()).unwrap(), block_on(run.hash()).unwrap());
}

#[test]
fn a_full_star_that_is_ground_along_walls_drives_no_body_through_them() {
    let mut run = start("Silos");
    let silos = |run: &mut StormRun| {
        let (scale, mut counts) = (run.game().scale(), [0; 3]);
        let bodies = block_on(run.world_mut().bodies()).unwrap();
        for body in bodies {
            let mass = 1 << run.game().plan().tier_of(body.kind);
            let x = scale.to_level(body.at).x;
            counts[usize::from(x > 32.0) + usize::from(x > 98.0)] += mass;
        }
        counts
    };
    steer(&mut run, dvec2(48.0, 15.0));
    play(&mut run, 0.2);
    meddle(&mut run, |state| state["star"]["mass"] = 1000.into());
    let [left, _, right] = silos(&mut run);
    for corner in [dvec2(0.0, 0.0), dvec2(0.0, 40.0), dvec2(0.0, 0.0)] {
        steer(&mut run, corner);
        play(&mut run, 2.0);
    }
    let after = silos(&mut run);
    assert_eq!((after[0], after[2], run.game().star().radius), (left, right, 10.0));
}

#[test]
fn fire_runs_down_a_vein_and_breaks_the_lock_at_its_end() {
    let mut run = start("Fuse");
    steer(&mut run, dvec2(34.0, 66.0));
    play(&mut run, 0.2);
    meddle(&mut run, |state| state["star"]["mass"] = 130.into());
    assert_ne!(run.game().star().family, Color::Ember as u8);
    run.give(Input::Detonate);
    play(&mut run, 4.0);
    assert_eq!([0, 1].map(|lock| run.game().is_broken(lock)), [true, false]);
}

#[test]
fn each_move_stirs_a_storms_pile() {
    let mut run = start("Basin");
    play(&mut run, 0.5);
    run.take_keyframe();
    play(&mut run, 0.0);
    for what in Move::ALL {
        let mut run = resumed(&run);
        let before = block_on(run.world_mut().bodies()).unwrap();
        meddle(&mut run, |state| state["energy"]["pool"] = 1200.into());
        run.give(Input::Cast { what, x: 850, y: 850, kind: 0 });
        play(&mut run, 0.7);
        let after = block_on(run.world_mut().bodies()).unwrap();
        let is_unmoved = |old: &&orbstorm_engine::BodyState| {
            let new = after.binary_search_by_key(&old.id, |it| it.id);
            new.is_ok_and(|new| after[new].at.distance(old.at) < 40.0)
        };
        let moved = before.len() - before.iter().filter(is_unmoved).count();
        assert!(moved > 100, "{what:?} moved {moved}");
    }
}

#[test]
fn a_save_of_the_earlier_rules_keeps_its_pile_and_its_share_and_goes_on_with_a_star() {
    let home = tempfile::tempdir().unwrap();
    let sample = include_bytes!("../../../../runs/src/storage/tests/samples/format-1/storm.save");
    std::fs::write(home.path().join("run.save"), sample).unwrap();
    let store = || Store::open(Folders::under(home.path()));
    let mut run = StormRun::resume(gpu(), &latest_run(&store()).unwrap()).unwrap();
    assert_eq!((run.world().stats().bodies, run.game().progress()), (1804, 1.0 / 54.0));
    assert_eq!((run.world().forces().count(), run.world().emitters().count()), (0, 0));
    play(&mut run, 0.5);
    while run.game().tally().blasts < 2 {
        assert!(run.world().tick() < ticks(60.0), "{:?}", run.game().star());
        greedy(&mut run, 1.0);
    }
    assert_eq!(run.game().progress(), 1.0 / 54.0 + 1.0 / 6.0);
    assert!(run.game().tally().points > 70_320);

    run.take_keyframe();
    play(&mut run, 0.0);
    save_run(&mut store(), &run.saved());
    let again = StormRun::resume(gpu(), &latest_run(&store()).unwrap()).unwrap();
    assert_eq!(again.game(), run.game());
}

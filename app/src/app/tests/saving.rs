//! What is on the disk, whenever the game is stopped.

use std::fs;
use std::sync::Arc;

use orbstorm_runs::rules::{Input, Size, StormLevel};
use orbstorm_runs::run::{Keyframe, SavedRun};
use orbstorm_runs::storage::Timing;

use super::menus::assert_fits_every_window;
use super::*;

impl Sitting {
    fn saved(&self) -> Replay {
        latest_run(&self.on_disk()).expect("a saved run").replay
    }

    /// Puts another keyframe in the one saved run.
    fn save_instead(&self, keyframe: Option<Keyframe>) {
        let run = SavedRun { replay: self.saved(), keyframe: keyframe.map(Arc::new) };
        fs::remove_dir_all(self.home.path().join("runs")).unwrap();
        save_run(&mut self.on_disk(), &run);
    }

    fn families_on_disk(&self) -> Vec<&'static str> {
        self.on_disk().runs().map(|(_, run)| run.replay.setup.family()).collect()
    }

    fn save_and_quit(&mut self) {
        self.pause();
        self.press("Save and quit");
    }

    fn best_scores(&self) -> Vec<u64> {
        self.on_disk().progress().table(CLASSIC).iter().map(|record| record.points).collect()
    }
}

#[test]
fn each_drop_each_keyframe_and_every_few_seconds_reach_the_disk() {
    let mut sitting = Sitting::playing();
    assert!(latest_run(&sitting.on_disk()).is_none(), "there is nothing to continue yet");
    for drops in 1..=2 {
        sitting.drop_one();
        assert_eq!(sitting.saved().inputs.len(), drops);
    }
    let ticks = sitting.saved().ticks;
    block_on(sitting.run().play(360)).unwrap();
    sitting.wait(1);
    assert!(sitting.saved().ticks >= ticks + 360);

    sitting.wait_until(|sitting| sitting.run().saved().keyframe.is_some());
    assert!(latest_run(&sitting.on_disk()).unwrap().keyframe.is_some());
}

#[test]
fn losing_focus_pauses_and_saves_and_the_run_resumes_paused_in_the_same_state() {
    let mut sitting = Sitting::playing();
    sitting.drop_one();
    sitting.drop_one();
    sitting.wait(25);
    let state = |sitting: &mut Sitting| {
        let world = sitting.run().world_mut();
        (world.tick(), block_on(world.hash()).unwrap())
    };
    let left = state(&mut sitting);
    assert!(sitting.saved().ticks < left.0);
    sitting.app.leave();
    assert_eq!((sitting.screen(), sitting.saved().ticks), ("pause", left.0));
    sitting.settle();
    assert_eq!(state(&mut sitting), left);

    // As if the kill had come before the pause's keyframe.
    sitting.save_instead(None);
    let mut sitting = sitting.kill_and_open(Opening::Menu);
    assert_eq!(sitting.focused(), "Continue");
    sitting.press("Continue");
    sitting.hit(Key::Enter, Button::Confirm);
    assert!(sitting.run().is_catching_up(), "so Resume is too soon, and there is nothing to save");
    sitting.app.leave();
    sitting.wait_until(|sitting| !sitting.run().is_catching_up());
    sitting.settle();
    assert_eq!((sitting.screen(), state(&mut sitting)), ("pause", left));
    assert_eq!((sitting.saved().ticks, sitting.saved().inputs.len()), (left.0, 2));
}

#[test]
fn a_run_that_ends_is_recorded_once_and_forgotten_and_retry_beats_its_score() {
    let mut sitting = Sitting::playing();
    sitting.drop_one();
    sitting.lose();
    sitting.calm_down();
    sitting.app.leave();
    let Some(Screen::Result(summary)) = sitting.app.stage.screens.top() else { panic!() };
    let points = summary.replay.tally.points;
    assert!(summary.is_record() && sitting.heard.contains(&Cue::Sound(Sound::Won)));
    assert_eq!((sitting.best_scores(), sitting.on_disk().replays().len()), (vec![points], 1));
    assert!(latest_run(&sitting.on_disk()).is_none());

    sitting.press("Retry");
    assert_eq!(sitting.run().game().status().tally.points, 0);
    let role = &sitting.app.stage.session.as_ref().unwrap().role;
    assert!(matches!(role, Role::Live { best, .. } if *best == points));
}

#[test]
fn a_new_run_asks_before_it_ends_a_saved_one_and_then_records_its_score() {
    let mut sitting = Sitting::playing();
    sitting.score();
    sitting.drop_one();
    let saved = sitting.saved();

    let mut sitting = sitting.kill_and_open(Opening::Play(Start::of(CLASSIC)));
    assert_eq!((sitting.screen(), &*sitting.focused()), ("confirm", "Continue"));
    sitting.back();
    assert_eq!((sitting.screen(), sitting.saved()), ("title", saved));

    for control in ["Classic", "11 steps", "Start anew"] {
        sitting.press(control);
    }
    assert_eq!(sitting.run().setup().mode, Mode::Classic { ladder: LadderName::Eleven });
    assert_eq!((sitting.best_scores(), sitting.on_disk().replays().len()), (vec![10], 1));
    assert!(latest_run(&sitting.on_disk()).is_none());
}

#[test]
fn a_corrupt_save_gets_a_toast_that_a_tap_sends_away() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("run.save"), "not a save at all").unwrap();
    let mut sitting = Sitting::at(home, Opening::Menu);
    assert!(sitting.sentences().contains("run.save"), "{}", sitting.sentences());
    assert_eq!(sitting.focused(), "Start here");
    sitting.wait(40);
    assert!(sitting.sentences().contains("run.save"));
    sitting.device = Device::Touch;
    let is_toast = |it: &&ClippedShape| matches!(&it.shape, Shape::Text(it) if it.galley.text().contains("run.save"));
    let toast = sitting.shapes.iter().find(is_toast).unwrap().shape.visual_bounding_rect();
    sitting.act(toast.center(), Key::Enter, Button::Confirm);
    assert!(!sitting.sentences().contains("run.save"));
}

#[test]
fn a_save_that_cannot_be_resumed_is_set_aside_and_its_score_kept() {
    let mut sitting = Sitting::playing();
    sitting.score();
    sitting.drop_one();
    sitting.save_instead(Some(Keyframe { tick: 1, rules: "{}".into(), world: vec![0; 9] }));

    let mut sitting = sitting.kill_and_open(Opening::Menu);
    sitting.press("Continue");
    assert!(sitting.sentences().contains("cannot be resumed"), "{}", sitting.sentences());
    assert_eq!((&*sitting.focused(), sitting.best_scores()), ("Storm", vec![10]));
}

#[test]
fn a_round_of_rings_starts_from_the_title_and_outlives_a_kill() {
    let mut sitting = Sitting::new(Opening::Menu);
    sitting.press("Rings");
    sitting.hit(Key::Space, Button::Confirm);
    let mut sitting = sitting.kill_and_open(Opening::Menu);
    sitting.press("Continue");
    sitting.wait_until(|sitting| !sitting.app.is_busy());
    let replay = sitting.app.stage.session.as_ref().unwrap().play.run().replay();
    assert_eq!(
        (sitting.screen(), replay.setup.mode, replay.tally.turns),
        ("pause", Mode::Rings, 1)
    );
}

#[test]
fn each_mode_keeps_its_run_and_the_title_leads_to_each() {
    let mut sitting = Sitting::playing();
    sitting.drop_one();
    sitting.save_and_quit();
    sitting.press("Daily");
    sitting.drop_one();
    sitting.save_and_quit();

    let mut sitting = sitting.kill_and_open(Opening::Menu);
    assert_eq!(sitting.families_on_disk(), ["Daily", "Classic"]);
    assert_eq!(sitting.sentences().matches("Run saved").count(), 2, "{}", sitting.sentences());
    for (controls, family) in [
        (&["Continue"][..], "Daily"),
        (&["Saved", "Classic"], "Classic"),
        (&["Daily", "Continue"], "Daily"),
    ] {
        controls.iter().for_each(|control| sitting.press(control));
        let replay = sitting.run().replay();
        assert_eq!((replay.setup.family(), replay.inputs.len()), (family, 1));
        sitting.press("Save and quit");
    }
}

#[test]
fn any_number_of_saved_runs_can_be_reached_and_fits_every_window() {
    let mut sitting = Sitting::playing();
    sitting.drop_one();
    sitting.save_and_quit();
    let run = SavedRun { replay: sitting.saved(), keyframe: None };
    for more in [1, 6, 5] {
        for _ in 0..more {
            sitting.app.store.keep_run(RunId::unique(), run.clone(), Timing::InTurn);
        }
        assert_fits_every_window(&mut sitting);
        sitting.press("Saved");
        assert_fits_every_window(&mut sitting);
        sitting.back();
    }
    ["Classic", "7 steps"].iter().for_each(|control| sitting.press(control));
    assert_fits_every_window(&mut sitting);
    (0..2).for_each(|_| sitting.back());
    ["Saved", "Next page", "Classic 13"].iter().for_each(|control| sitting.press(control));
    assert_eq!(sitting.screen(), "pause");
}

#[test]
fn a_copy_that_was_left_on_the_title_asks_before_it_ends_the_run_of_another() {
    let mut first = Sitting::playing();
    let mut second = App::new(gpu(), first.on_disk(), Opening::Menu).unwrap();
    first.drop_one();
    second.start_or_ask(Start::of(CLASSIC)).unwrap();
    assert!(matches!(second.stage.screens.top(), Some(Screen::Confirm(..))));
}

#[test]
fn a_run_that_is_restarted_from_its_pause_is_not_saved_again() {
    let mut sitting = Sitting::playing();
    sitting.drop_one();
    sitting.pause();
    ["Restart", "Start anew"].iter().for_each(|control| sitting.press(control));
    sitting.app.leave();
    assert_eq!(sitting.families_on_disk(), [""; 0]);
}

#[test]
fn a_run_that_is_left_or_quit_at_once_resumes_with_no_ticks_to_catch_up() {
    let storm = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };
    for (mode, input) in
        [(CLASSIC, Input::Drop { x: 99 }), (storm, Input::Steer { x: 500, y: 500 })]
    {
        for is_closed in [true, false] {
            let mut sitting = Sitting::new(Opening::Play(Start::of(mode)));
            // The keyframe then holds an input of its own tick, which must not be given twice.
            sitting.any_run().give(input);
            sitting.app.pause();
            let left = (sitting.any_run().replay(), block_on(sitting.any_run().hash()).unwrap());
            if is_closed {
                sitting.app.leave();
            } else {
                sitting.app.leave_for(Stage::title());
                sitting.wait_until(|sitting| !sitting.app.is_busy());
            }
            let saved = latest_run(&sitting.on_disk()).unwrap();
            let mut resumed =
                orbstorm_modes::off_screen(gpu(), orbstorm_runs::run::Origin::Save(&saved))
                    .unwrap();
            assert_eq!(resumed.world().tick(), left.0.ticks);
            assert_eq!((resumed.replay(), block_on(resumed.hash()).unwrap()), left);
        }
    }
}

//! Races against the player's own best, and against a friend's file.

use orbstorm_runs::rules::{Difficulty, Input};
use orbstorm_runs::run::Rival;

use super::menus::assert_fits_every_window;
use super::*;

/// With two moves, which the player has not unlocked, and 30 points.
fn friends_replay() -> Replay {
    let setup =
        Setup { moves: 2, ..Setup::new(Mode::Endless { difficulty: Difficulty::Easy }, 41) };
    let mut run = Run::new(gpu(), setup).unwrap();
    for _ in 0..2 {
        run.give(Input::Drop { x: 100 });
        block_on(run.play(150)).unwrap();
    }
    block_on(run.seal()).unwrap();
    run.replay()
}

#[test]
fn a_friends_replay_is_raced_on_its_seed_with_its_moves_and_the_result_names_the_winner() {
    let replay = friends_replay();
    assert_eq!(replay.tally.points, 30);
    let mut sitting = Sitting::new(Opening::Replay(replay.clone().into()));
    sitting.pause();
    assert_fits_every_window(&mut sitting);
    sitting.press("Race this run");
    assert_eq!((sitting.screen(), sitting.any_run().setup()), ("play", replay.setup));
    sitting.lose();
    sitting.calm_down();
    assert!(sitting.sentences().contains("20 behind your rival"), "{}", sitting.sentences());
    assert_fits_every_window(&mut sitting);

    sitting.press("Retry");
    assert_eq!(sitting.any_run().setup(), replay.setup);
    (0..3).for_each(|_| sitting.score());
    sitting.lose();
    sitting.calm_down();
    assert!(sitting.sentences().contains("ahead of your rival"), "{}", sitting.sentences());
}

#[test]
fn after_a_run_the_best_of_its_mode_is_raced_and_a_new_run_is_no_race() {
    let mut sitting = Sitting::playing();
    sitting.score();
    sitting.lose();
    let mut sitting = sitting.kill_and_open(Opening::Play(Start::Exactly(Setup::new(CLASSIC, 8))));
    sitting.lose();
    sitting.calm_down();
    assert!(!sitting.sentences().contains("rival"));
    sitting.press("Race best");
    let setup = sitting.any_run().setup();
    assert_eq!(setup.seed, 7);
    assert!(sitting.app.rival_of(setup).is_some_and(|rival| rival.points() > 10));
    assert_eq!(sitting.app.rival_of(Setup::new(CLASSIC, 8)), None);
}

#[test]
fn a_race_asks_before_it_ends_a_saved_run() {
    let rival = Rival::of(&Replay::new(Setup::new(CLASSIC, 9))).unwrap();
    let mut sitting = Sitting::playing();
    sitting.drop_one();
    assert_eq!(sitting.kill_and_open(Opening::Race(rival)).screen(), "confirm");
}

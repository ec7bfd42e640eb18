//! The whole game in a real window, under its own Xvfb, worked by xdotool's pointer.
//!
//! It sees only what a player could: the screen, which Xvfb maps to a file, and the saved files.
#![cfg(target_os = "linux")]

mod desk;
mod system;

use desk::{DAILY, Desk, RESUME, SAVE_AND_QUIT};

#[test]
fn a_pointer_plays_pauses_quits_and_resumes_and_resumes_again_after_a_kill() {
    let mut desk = Desk::new();
    desk.start_game();
    let inputs = desk.play_and_pause(0);
    let x = inputs[0][1]["drop"]["x"].as_i64().unwrap();
    assert!((235..=245).contains(&x), "a click in the middle dropped at {x} of 480");

    desk.click(SAVE_AND_QUIT);
    let inputs = desk.resume_and_play(&inputs);

    // In the middle of play, so that only the save after a drop can have kept it.
    desk.unpause();
    desk.until("drop", |desk| desk.click(DAILY), |desk| desk.saved_inputs().len() > inputs.len());
    desk.game = None;
    let inputs = desk.saved_inputs();
    desk.start_game();
    desk.resume_and_play(&inputs);
}

#[test]
fn a_run_outlives_suspends_a_destroyed_device_want_of_memory_and_a_panic() {
    let mut desk = Desk::new();
    desk.start_game();
    let mut inputs = desk.play_and_pause(0);
    let recoveries =
        |desk: &Desk| desk.text_of("stderr").matches("from the last checkpoint").count();
    for (key, recovered) in [("F5", 0), ("F5", 0), ("F5", 0), ("F6", 1), ("F7", 2)] {
        desk.unpause();
        desk.press(key);
        let is_paused =
            |desk: &Desk| recoveries(desk) == recovered && desk.shows_main_button(RESUME);
        desk.until(&format!("pause after {key}"), |_| {}, is_paused);
        desk.unpause();
        let more = desk.play_and_pause(inputs.len() - 1);
        assert!(more.len() > inputs.len() && more.starts_with(&inputs), "{inputs:?}, {more:?}");
        inputs = more;
    }

    desk.press("F8");
    assert_eq!(desk.exit_code(), Some(1));
    assert!(desk.text_of("stderr").ends_with("orbstorm: it has crashed: this is a drill\n"));
    assert!(desk.text_of("crash.log").contains("supervisor.rs"));
    desk.start_game();
    desk.resume_and_play(&inputs);
}

#[test]
fn a_hidden_window_pauses_and_a_driver_that_keeps_failing_gives_way_to_the_next() {
    let mut desk = Desk::new();
    desk.start_game();
    let inputs = desk.play_and_pause(0);
    desk.unpause();
    drop(desk.cover());
    desk.until("pause", |_| {}, |desk| desk.shows_main_button(RESUME));

    let is_passed_over = |desk: &Desk| desk.text_of("stderr").contains("since again and again");
    desk.until("other driver", |desk| desk.press("F6"), is_passed_over);
    desk.until("Resume", |_| {}, |desk| desk.shows_main_button(RESUME));
    desk.unpause();
    assert!(desk.play_and_pause(inputs.len()).starts_with(&inputs));
}

//! Aiming and dropping.

use super::*;
use crate::drop::view::lesson::{Lesson, Step};
use crate::kit::controls::Device;

#[test]
fn a_mouse_aims_as_it_moves_and_drops_where_it_is_released() {
    let mut sitting = Sitting::new();
    sitting.frame([Event::PointerMoved(sitting.at(100.0))]);
    assert!((sitting.held().unwrap() - 100.0).abs() < 0.01);
    sitting.frame([button(sitting.at(100.0), true), Event::PointerMoved(sitting.at(300.0))]);
    assert_eq!(sitting.drops(), NO_DROPS);
    sitting.frame([button(sitting.at(300.0), false), Event::PointerMoved(sitting.at(400.0))]);
    assert_eq!(sitting.drops(), [300]);
}

#[test]
fn a_finger_slides_to_aim_and_lifts_to_drop() {
    let mut sitting = Sitting::new();
    sitting.frame(finger(0, TouchPhase::Start, sitting.at(400.0)));
    sitting.frame(finger(0, TouchPhase::Move, sitting.at(150.0)));
    assert!((sitting.held().unwrap() - 150.0).abs() < 0.01 && sitting.drops().is_empty());
    sitting.frame(finger(0, TouchPhase::End, sitting.at(150.0)));
    assert_eq!((sitting.drops(), sitting.play.cx.controls.device), (vec![150], Device::Touch));
}

#[test]
fn keys_nudge_and_speed_up_and_drop_once_a_press() {
    let mut sitting = Sitting::new();
    sitting.tap_key(Key::A);
    let nudged = sitting.held().unwrap();
    assert!((211.0..214.5).contains(&nudged), "{nudged}");

    sitting.frame([key(Key::ArrowRight, true)]);
    let places = [(); 3].map(|()| {
        sitting.wait(8);
        sitting.held().unwrap()
    });
    assert!(places[2] - places[1] > 1.5 * (places[0] - nudged), "{places:?}");
    sitting.frame([key(Key::ArrowRight, false)]);

    for drop in [Key::Space, Key::Enter, Key::ArrowDown] {
        sitting.frame([key(drop, true)]);
        sitting.wait_for_reload();
        sitting.frame([key(drop, true), key(drop, false)]);
    }
    assert_eq!(sitting.drops(), [places[2].round() as i32; 3]);
}

#[test]
fn a_gamepad_aims_as_hard_as_its_stick_is_tilted_and_drops() {
    let [gentle, full] = [-0.25, -1.0].map(|tilt| {
        let mut sitting = Sitting::new();
        sitting.pad.stick.x = tilt;
        sitting.wait(20);
        sitting.press(Button::Confirm);
        215 - sitting.drops()[0]
    });
    assert!(gentle > 10 && (full - 4 * gentle).abs() <= 3, "{gentle} and {full}");
}

#[test]
fn every_device_pauses_and_drops_nothing_by_it() {
    let mut sitting = Sitting::new();
    let place = sitting.layout().pause.center();
    let ways: [Deed; 6] = [
        &|it| it.click(place),
        &|it| [TouchPhase::Start, TouchPhase::End].map(|by| it.frame(finger(0, by, place)))[0],
        &|it| it.tap_key(Key::Escape),
        &|it| it.tap_key(Key::BrowserBack),
        &|it| it.tap_key(Key::P),
        &|it| it.press(Button::Pause),
    ];
    for pause in ways {
        sitting.wait(1);
        pause(&mut sitting);
        assert_eq!(std::mem::take(&mut sitting.requests), [Request::Pause]);
    }
    assert_eq!(sitting.drops(), NO_DROPS);
}

#[test]
fn the_held_body_stays_inside_the_tank_however_far_past_a_wall_one_aims() {
    let mut sitting = Sitting::new();
    sitting.window = vec2(1600.0, 800.0);
    sitting.wait(1);
    sitting.frame([Event::PointerMoved(sitting.at(-400.0))]);
    assert_eq!(sitting.held(), Some(24.0));
    sitting.click(sitting.at(700.0));
    assert_eq!(sitting.drops(), [430 - 24]);

    sitting.wait_for_reload();
    sitting.tap_key(Key::ArrowLeft);
    assert!(sitting.held().unwrap() < 406.0, "keys have no slack to take up first");
}

#[test]
fn an_interrupted_press_never_drops_and_the_next_one_does() {
    let mut sitting = Sitting::new();
    let (here, there) = (sitting.at(100.0), sitting.at(300.0));
    let (down, up) =
        (vec![button(here, true)], vec![Event::PointerMoved(here), button(here, false)]);
    let touch = |id, phase| finger(id, phase, if id == 0 { here } else { there });
    use TouchPhase::{Cancel, End, Start};
    let cases = [
        ("leaves", vec![down.clone(), vec![Event::PointerGone], up.clone()]),
        ("ends outside", vec![down.clone(), vec![button(Pos2::new(-5.0, 300.0), false)]]),
        ("loses focus", vec![down, vec![Event::WindowFocused(false)], up.clone()]),
        ("second finger", vec![touch(0, Start), touch(1, Start), touch(1, End), touch(0, End)]),
        ("first lifts", vec![touch(0, Start), touch(1, Start), touch(0, End), touch(1, End)]),
        ("cancelled", vec![touch(0, Start), touch(0, Cancel), up.clone()]),
        ("off a button", vec![vec![button(sitting.layout().pause.center(), true)], up]),
    ];
    for (name, frames) in cases {
        frames.into_iter().for_each(|events| sitting.frame(events));
        assert_eq!(sitting.drops(), NO_DROPS, "{name}");
    }
    sitting.frame([touch(0, Start), touch(0, End)].concat());
    assert_eq!((sitting.drops(), sitting.requests), (vec![100], vec![]));
}

#[test]
fn what_closes_a_menu_drops_nothing() {
    let mut sitting = Sitting::new();
    let at = sitting.at(100.0);
    let (down, up, space) = (button(at, true), button(at, false), key(Key::Space, true));
    // Each is what comes before the menu, while it is open, and in the two frames after.
    let cases = [
        [vec![], vec![down.clone()], vec![], vec![up.clone()]],
        [vec![down.clone()], vec![], vec![], vec![up.clone()]],
        [vec![], vec![], vec![down, up], vec![]],
        [vec![], vec![space.clone()], vec![], vec![space]],
    ];
    for frames in cases {
        for (index, events) in frames.into_iter().enumerate() {
            sitting.is_behind = index == 1;
            sitting.frame(events);
        }
    }
    assert_eq!(sitting.drops(), NO_DROPS);
    sitting.click(at);
    assert_eq!(sitting.drops(), [100]);
}

#[test]
fn a_drop_is_in_the_world_in_the_frame_of_its_release_even_if_no_tick_was_due() {
    let mut sitting = Sitting::new();
    let (at, instant) = (sitting.at(100.0), Duration::from_micros(10));
    sitting.frame_of(Duration::from_millis(2), [button(at, true)]);
    let tick = sitting.tick();
    sitting.frame_of(instant, []);
    assert_eq!(sitting.tick(), tick);
    sitting.frame_of(instant, [button(at, false)]);
    let bodies = block_on(sitting.play.cx.run.world_mut().bodies()).unwrap();
    assert!(bodies.len() == 1 && (bodies[0].at.x - 100.0).abs() < 1.0, "{bodies:?}");
}

#[test]
fn a_release_shortly_before_the_reload_is_kept_and_a_double_click_is_not() {
    let mut sitting = Sitting::new();
    sitting.click(sitting.at(100.0));
    sitting.click(sitting.at(100.0));
    sitting.wait_for_reload();
    sitting.wait(2);
    assert_eq!(sitting.drops(), [100]);

    sitting.click(sitting.at(200.0));
    sitting.wait_until(|play| play.cx.run.game().hand().unwrap().ready > 0.6);
    sitting.click(sitting.at(300.0));
    sitting.frame([Event::PointerMoved(sitting.at(50.0))]);
    assert_eq!(sitting.drops(), [100, 200]);
    sitting.wait(15);
    assert_eq!(sitting.drops(), [100, 200, 300]);
}

#[test]
fn the_guide_ends_on_the_floor_and_then_on_what_was_dropped() {
    let mut sitting = Sitting::new();
    sitting.wait(3);
    assert_eq!(sitting.play.mode.guide.landing(), Some(24.0));
    sitting.tap_key(Key::Space);
    sitting.wait_until(|play| play.mode.tank.status.tick > 70);
    let landing = sitting.play.mode.guide.landing().unwrap();
    assert!(landing < 50.0, "it must pass through what still falls: {landing}");
    sitting.wait_until(|play| play.mode.tank.status.tick > 220);
    let landing = sitting.play.mode.guide.landing().unwrap();
    assert!((landing - 72.0).abs() < 1.0, "{landing}");
}

#[test]
fn the_lesson_is_learnt_by_doing_and_says_so_once() {
    let mut sitting = Sitting::of(run(CLASSIC), Options { teach: true, ..Default::default() });
    let step = |play: &Play| play.mode.lesson.as_ref().map(Lesson::step);
    sitting.wait(5);
    assert_eq!(step(&sitting.play), Some(Step::Aim));
    sitting.frame([Event::PointerMoved(sitting.at(100.0))]);
    assert_eq!(step(&sitting.play), Some(Step::Drop));
    sitting.click(sitting.at(100.0));
    sitting.wait_for_reload();
    assert_eq!(step(&sitting.play), Some(Step::Match));
    sitting.click(sitting.at(100.0));
    sitting.wait_until(|play| step(play) == Some(Step::MindTheLine));
    sitting.click(sitting.at(400.0));
    assert_eq!(sitting.requests, []);
    sitting.wait_until(|play| play.mode.lesson.is_none());
    sitting.wait(2);
    assert_eq!((sitting.drops().len(), sitting.requests), (3, vec![Request::Taught]));
}

#[test]
fn hints_suit_the_device_last_used_from_the_tap_that_started_the_run() {
    let mut sitting = Sitting::new();
    let at = sitting.at(100.0);
    sitting.frame([TouchPhase::Start, TouchPhase::End].map(|phase| finger(0, phase, at)).concat());
    sitting.play = ModeHost::new(run(CLASSIC), Options::default());
    let uses: [(Deed, _); 4] = [
        (&|it| it.wait(1), Device::Touch),
        (&|it| it.press(Button::Other), Device::Gamepad),
        (&|it| it.tap_key(Key::A), Device::Keyboard),
        (&|it| it.frame([Event::PointerMoved(at)]), Device::Mouse),
    ];
    for (take_up, device) in uses {
        take_up(&mut sitting);
        sitting.wait(1);
        assert_eq!(sitting.play.cx.controls.device, device);
    }
}

#[test]
fn a_mouse_outside_the_window_aims_nothing() {
    let mut sitting = Sitting::new();
    sitting.frame([Event::PointerMoved(sitting.at(100.0))]);
    let held = sitting.held().unwrap();
    sitting.frame([Event::PointerMoved(Pos2::new(900.0, 300.0))]);
    assert_eq!(sitting.held(), Some(held));
}

#[test]
fn a_stall_and_frames_that_cost_more_than_they_show_slow_the_game_evenly_and_it_still_obeys() {
    let mut sitting = Sitting::new();
    sitting.wait(30);
    let mut ticks_in = |millis, drops| {
        let before = sitting.tick();
        sitting.frame_of(Duration::from_millis(millis), [key(Key::Space, drops)]);
        (sitting.tick() - before, sitting.drops().len())
    };
    assert_eq!(ticks_in(10_000, false), (6, 0));
    let slow: Vec<_> = (0..40).map(|_| ticks_in(200, false).0).collect();
    assert!(slow.is_sorted_by(|a, b| a >= b) && slow[0] <= 6 && slow[39] == 1, "{slow:?}");
    assert_eq!(ticks_in(200, true), (1, 1));
    let recovered: Vec<_> = (0..70).map(|_| ticks_in(25, false).0).collect();
    assert_eq!(recovered[60..].iter().sum::<u64>(), 30);
}

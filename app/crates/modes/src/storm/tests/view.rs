//! Playing a Storm level with each device. Frames are short, since ticks cost much.

use std::time::Duration;

use egui::{Event, Key, Modifiers, Pos2, TouchPhase, Vec2, vec2};
use orbstorm_engine::glam::{DVec2, UVec2, dvec2};
use orbstorm_engine::wgpu;
use orbstorm_runs::rules::{Input, Move, Rules, Size};
use orbstorm_runs::run::Run;
use orbstorm_runs::simulation::LONGEST_FRAME;
use orbstorm_shell::pad::Button;
use orbstorm_testing::{button, finger, key};
use pollster::block_on;

use crate::kit::offscreen::Offscreen;
use crate::kit::tank::testing::sitting::{self, gpu, right_button, run, storm};
use crate::kit::{OnScreen, Options, Request};
use crate::storm::rules::star::{Life, Star};
use crate::storm::view::slowdown::SlowdownPrompt;
use crate::storm::{StormGame, StormRun, StormView};

type Sitting = sitting::Sitting<StormView>;
type Deed<'a> = sitting::Deed<'a, StormView>;

const IN_THE_PILE: DVec2 = dvec2(600.0, 700.0);

impl Sitting {
    fn storm() -> Self {
        Self::of(run(storm(1)), Options::default())
    }

    fn star(&self) -> Star {
        *self.play.cx.run.game().star()
    }

    fn target(&self) -> Option<DVec2> {
        self.star().target.map(|at| self.play.cx.run.game().scale().to_world(at))
    }

    /// Waits for a star to be born, and makes it full.
    fn fill_star(&mut self) {
        self.wait_until(|play| play.cx.run.game().star().is_solid());
        let run = &mut self.play.cx.run;
        let mut state = serde_json::json!(run.game().save());
        state["star"]["mass"] = 500.into();
        run.lockstep_mut().game =
            StormGame::resume(run.setup(), serde_json::from_value(state).unwrap());
        self.wait(1);
    }

    fn is_collapsing(&self) -> bool {
        matches!(self.star().life, Life::Collapsing(_))
    }

    fn says(&self, words: &str) -> bool {
        self.sentences().iter().any(|it| it.contains(words))
    }

    fn magnification(&self) -> f64 {
        self.play.mode.camera.magnification()
    }

    fn under(&self, point: Pos2) -> DVec2 {
        self.play.mode.camera.to_world(point)
    }
}

fn wheel(notches: f32) -> Event {
    let (unit, modifiers) = (egui::MouseWheelUnit::Line, Modifiers::NONE);
    let (phase, source) = (TouchPhase::Move, egui::MouseWheelSource::Wheel);
    Event::MouseWheel { unit, delta: vec2(0.0, notches), phase, source, modifiers }
}

#[test]
fn the_clock_waits_for_the_first_press_and_the_coach_follows_the_star() {
    let mut sitting = Sitting::storm();
    sitting.wait(20);
    let design = sitting.play.cx.run.game().design().clone();
    assert!(sitting.tick() == 0 && sitting.says(&design.task) && sitting.says(&design.idea));
    sitting.click(sitting.on_screen(IN_THE_PILE));
    sitting.wait_until(|play| play.cx.run.game().star().is_solid());
    sitting.wait(1);
    assert!(sitting.says("Steer the star through"), "{:?}", sitting.sentences());
    sitting.click(sitting.layout().next.center());
    sitting.glance([]);
    assert!(!sitting.is_collapsing() && sitting.says("Too small"));
    sitting.play.mode.tank.hints.clear();
    sitting.fill_star();
    assert!(sitting.says("It is large enough"), "{:?}", sitting.sentences());
}

#[test]
fn a_mouse_steers_sets_off_zooms_and_pans() {
    let mut sitting = Sitting::storm();
    // Half a second of dragging, and then of holding still, at 100 frames a second.
    let from = sitting.on_screen(IN_THE_PILE);
    sitting.glance([Event::PointerMoved(from), button(from, true)]);
    for frame in 1..=60_u8 {
        let to = from + vec2(frame.min(50).into(), 0.0);
        sitting.frame_of(Duration::from_millis(10), [Event::PointerMoved(to)]);
    }
    let (to, steers) = (from + vec2(50.0, 0.0), sitting.inputs().len());
    assert!((8..=12).contains(&steers), "{steers}");
    assert!(sitting.target().unwrap().distance(sitting.under(to)) < 1.0);

    sitting.fill_star();
    sitting.glance([right_button(to, true), right_button(to, false)]);
    assert!(sitting.is_collapsing());
    sitting.wait_until(|play| play.cx.run.game().star().life == Life::Gone(0));
    sitting.frame([Event::PointerMoved(from)]);
    assert_eq!(sitting.target(), None, "the old press lit another");
    sitting.glance([button(from, false)]);

    sitting.settings.reduce_motion = true;
    let pinned = sitting.under(from);
    sitting.glance([wheel(6.0)]);
    assert!(sitting.magnification() > 2.0 && (sitting.under(from).x - pinned.x).abs() < 1.0);
    let (grabbed, there) = (sitting.under(from), from - vec2(30.0, 20.0));
    sitting.glance([
        right_button(from, true),
        Event::PointerMoved(there),
        right_button(there, false),
    ]);
    sitting.glance([]);
    assert!(sitting.under(there).distance(grabbed) < 1.0 && sitting.target().is_none());
}

#[test]
fn one_finger_lights_steers_and_sets_off_and_two_pinch_without_steering() {
    use TouchPhase::{End, Move, Start};

    let mut sitting = Sitting::storm();
    let middle = sitting.layout().field.center();
    sitting.glance(finger(0, Start, middle));
    sitting.glance(finger(1, Start, middle + vec2(40.0, 0.0)));
    sitting.glance(finger(1, Move, middle + vec2(120.0, 0.0)));
    assert!((sitting.magnification() - 3.0).abs() < 1e-3);
    sitting.glance([finger(1, End, middle), finger(0, End, middle)].concat());
    assert_eq!(sitting.inputs(), []);

    let tap = |sitting: &mut Sitting, at| {
        sitting.frame([finger(0, Start, at), finger(0, End, at)].concat())
    };
    let low = middle + vec2(0.0, 100.0);
    tap(&mut sitting, low);
    sitting.fill_star();
    assert!(
        sitting.target().unwrap().distance(sitting.under(low)) < 1.0,
        "it goes on after a lift"
    );
    let trigger = sitting.layout().next.center();
    tap(&mut sitting, trigger);
    assert!(sitting.is_collapsing());
}

#[test]
fn keys_and_a_gamepad_choose_a_place_light_a_star_steer_it_and_set_it_off() {
    let keys: [Deed; 3] = [
        &|it| it.frame([key(Key::ArrowLeft, true)]),
        &|it| it.frame([key(Key::ArrowLeft, false)]),
        &|it| it.tap_key(Key::Space),
    ];
    let pad: [Deed; 3] =
        [&|it| it.pad.stick.x = -1.0, &|it| it.pad.stick.x = 0.0, &|it| it.press(Button::Confirm)];
    for [push, stop, act] in [keys, pad] {
        let mut sitting = Sitting::storm();
        let nudge = |sitting: &mut Sitting| {
            push(sitting);
            sitting.wait(15);
            stop(sitting);
            sitting.wait(1);
        };
        nudge(&mut sitting);
        assert_eq!(sitting.inputs(), []);
        act(&mut sitting);
        sitting.fill_star();
        let born = sitting.star().at;
        nudge(&mut sitting);
        assert!(born.x < 40.0 && sitting.star().at.x < born.x - 1.0 && sitting.target().is_none());
        act(&mut sitting);
        assert!(sitting.is_collapsing());
    }
}

#[test]
fn a_shoulder_saves_a_supernovas_picture_unless_it_is_choosing_a_move() {
    let mut window = Offscreen::new(gpu(), UVec2::new(36, 64));
    let mut sitting = Sitting::storm();
    sitting.press(Button::Confirm);
    sitting.fill_star();
    sitting.press(Button::Confirm);
    while !sitting.play.cx.screenshot.is_offered() {
        assert!(sitting.tick() < 600, "no picture was offered");
        window.frame(&mut sitting.play, LONGEST_FRAME).unwrap();
    }
    sitting.play.mode.tank.targeting.focus = Some(Move::Whirl);
    sitting.press(Button::Next);
    assert!(sitting.play.cx.screenshot.is_offered());
    [Button::Back, Button::Next].into_iter().for_each(|it| sitting.press(it));
    gpu().device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert!(sitting.play.next_picture().is_some());
}

#[test]
fn a_phone_on_its_side_opens_zoomed_and_a_key_shows_the_whole_tank() {
    let mut sitting = Sitting::storm();
    (sitting.window, sitting.settings.reduce_motion) = (vec2(844.0, 390.0), true);
    sitting.glance([]);
    assert!(sitting.magnification() > 1.7);
    sitting.tap_key(Key::Num0);
    sitting.tap_key(Key::Escape);
    assert_eq!((sitting.magnification(), sitting.requests), (1.0, vec![Request::Pause]));
}

#[test]
fn a_replay_is_zoomed_and_dragged_and_that_changes_no_hash() {
    let mut recorded: StormRun = run(storm(0));
    recorded.give(Input::Steer { x: 900, y: 900 });
    block_on(recorded.play(60)).unwrap();
    block_on(recorded.seal()).unwrap();
    let replaying = Run::replaying(gpu(), &recorded.replay()).unwrap();
    let mut sitting = Sitting::of(replaying, Options::default());
    sitting.settings.reduce_motion = true;
    let (from, to) =
        (sitting.layout().field.center(), sitting.layout().field.center() + Vec2::splat(30.0));
    sitting.frame([Event::PointerMoved(from), wheel(10.0)]);
    let grabbed = sitting.under(from);
    sitting.frame([button(from, true), Event::PointerMoved(to), button(to, false)]);
    assert!(sitting.magnification() > 6.0 && sitting.under(to).distance(grabbed) < 1.0);
    sitting.wait_until(|play| play.cx.run.is_over());
    assert_eq!((sitting.play.cx.run.mismatch(), sitting.inputs().len()), (None, 1));
}

#[test]
fn every_device_takes_the_smaller_size() {
    let mut sitting = Sitting::storm();
    let yes = SlowdownPrompt::buttons(&sitting.layout()).lerp_inside([0.25, 0.5]);
    let ways: [Deed; 3] =
        [&|it| it.click(yes), &|it| it.tap_key(Key::Y), &|it| it.press(Button::Action)];
    for accept in ways {
        // Only the question is of a larger size.
        let mut lag = SlowdownPrompt::new(Size::ALL[1]);
        (0..12).for_each(|_| lag.record(0.5, Some(0.5)));
        sitting.play.mode.slowdown = lag;
        sitting.glance([]);
        accept(&mut sitting);
        assert_eq!(std::mem::take(&mut sitting.requests), [Request::Smaller]);
    }
    assert_eq!(sitting.inputs(), []);
}

#[test]
fn frames_that_stay_too_long_lower_the_quality_and_are_then_spoken_of() {
    let mut sitting = Sitting::storm();
    sitting.click(sitting.on_screen(IN_THE_PILE));
    let is_said = |it: &Sitting| it.play.mode.slowdown.is_said();
    let frames = (1..30).find(|_| {
        sitting.frame_of(Duration::from_millis(500), []);
        is_said(&sitting)
    });
    assert!(frames > Some(8) && sitting.play.cx.governor.is_at_its_lowest(), "{frames:?}");
}

//! Steering, tuning, zooming and panning a Storm level. Frames are short, since ticks cost much.

use std::time::Duration;

use egui::{Event, Key, Modifiers, Pos2, TouchPhase, Vec2, vec2};
use orbstorm_engine::glam::{DVec2, dvec2};
use orbstorm_runs::rules::{Input, Size, StormLevel};
use orbstorm_runs::run::Run;
use orbstorm_shell::pad::Button;
use orbstorm_testing::{button, finger, key};
use pollster::block_on;

use crate::kit::tank::testing::sitting::{self, gpu, right_button, run, storm};
use crate::kit::tank::view::hud;
use crate::kit::{ModeHost, OnScreen, Options, Request};
use crate::storm::rules::Tractor;
use crate::storm::view::lesson::Step;
use crate::storm::view::slowdown::SlowdownPrompt;
use crate::storm::view::{families, overview};
use crate::storm::{Design, StormRun, StormView};

type Play = ModeHost<StormView>;
type Sitting = sitting::Sitting<StormView>;
type Deed<'a> = sitting::Deed<'a, StormView>;

impl Sitting {
    fn storm() -> Self {
        Self::of(run(storm(0)), Options::default())
    }

    fn tractor(&self) -> Tractor {
        self.play.cx.run.game().tractor()
    }

    fn chip(&self, family: usize) -> Pos2 {
        let families = self.play.cx.run.game().plan().families;
        families::places(&self.layout(), families).nth(family).unwrap().center()
    }

    fn magnification(&self) -> f64 {
        self.play.mode.camera.magnification()
    }

    fn map(&self) -> Pos2 {
        overview::place(&self.layout(), &self.play.cx.run.game().plan().tank).center()
    }

    fn under(&self, point: Pos2) -> DVec2 {
        self.play.mode.camera.to_world(point)
    }

    /// A large body deep in the pile that is not of the tuned family: its place, and its family.
    fn stranger(&mut self) -> (Pos2, u8) {
        let bodies = block_on(self.play.cx.run.world_mut().bodies()).unwrap();
        let plan = self.play.cx.run.game().plan();
        let strangers = bodies.iter().filter(|it| plan.family_of(it.kind) != self.tractor().family);
        let large = strangers.filter(|it| plan.tier_of(it.kind) == 3 && it.at.y > 400.0);
        let body = large.min_by_key(|body| (body.at.y + body.at.x) as i64).unwrap();
        (self.on_screen(body.at), plan.family_of(body.kind))
    }
}

fn wheel(notches: f32) -> Event {
    let (unit, modifiers) = (egui::MouseWheelUnit::Line, Modifiers::NONE);
    let (phase, source) = (TouchPhase::Move, egui::MouseWheelSource::Wheel);
    Event::MouseWheel { unit, delta: vec2(0.0, notches), phase, source, modifiers }
}

#[test]
fn a_mouse_pulls_while_held_tunes_zooms_and_pans() {
    let mut sitting = Sitting::storm();
    let (body, family) = sitting.stranger();
    sitting.glance([
        Event::PointerMoved(body),
        right_button(body, true),
        right_button(body, false),
    ]);
    sitting.glance([]);
    assert_eq!(sitting.tractor().family, family);
    sitting.click(sitting.chip(6 - usize::from(family == 6)));
    let tuned = sitting.tractor();
    assert_eq!((tuned.family, tuned.target), (6 - u8::from(family == 6), None));
    assert_eq!(sitting.play.shot(&sitting.settings).lit_family, Some(tuned.family));

    // Half a second of dragging, and then of holding still, at 100 frames a second.
    let (from, before) = (sitting.on_screen(dvec2(600.0, 700.0)), sitting.inputs().len());
    sitting.glance([Event::PointerMoved(from), button(from, true)]);
    for frame in 1..=60_u8 {
        let to = from + vec2(frame.min(50).into(), 0.0);
        sitting.frame_of(Duration::from_millis(10), [Event::PointerMoved(to)]);
    }
    let (to, steers) = (from + vec2(50.0, 0.0), sitting.inputs().len() - before);
    assert!((8..=12).contains(&steers), "{steers}");
    assert!(sitting.tractor().target.unwrap().distance(sitting.under(to)) < 1.0);
    sitting.glance([button(to, false)]);
    assert_eq!(sitting.tractor().target, None);

    sitting.settings.reduce_motion = true;
    let pinned = sitting.under(to);
    sitting.glance([wheel(10.0)]);
    assert!(sitting.magnification() > 6.0);
    assert!((sitting.under(to).x - pinned.x).abs() < 1.0);
    let (grabbed, there) = (sitting.under(to), to - vec2(30.0, 20.0));
    sitting.glance([
        right_button(to, true),
        Event::PointerMoved(there),
        right_button(there, false),
    ]);
    sitting.glance([]);
    assert!(sitting.under(there).distance(grabbed) < 1.0);
    sitting.click(sitting.map());
    let tractor = sitting.tractor();
    assert_eq!(
        (sitting.magnification(), tractor.family, tractor.target),
        (1.0, tuned.family, None)
    );
}

#[test]
fn one_finger_pulls_while_another_tunes_and_two_pinch_without_pulling() {
    use TouchPhase::{End, Move, Start};

    let mut sitting = Sitting::storm();
    let (body, family) = sitting.stranger();
    (0..2).for_each(|_| sitting.glance([finger(0, Start, body), finger(0, End, body)].concat()));
    sitting.glance([]);
    assert_eq!(sitting.inputs(), [Input::Tune { family }]);

    let middle = sitting.layout().field.center();
    sitting.glance(finger(0, Start, middle));
    sitting.glance(finger(1, Start, middle + vec2(40.0, 0.0)));
    let pinched = sitting.under(middle);
    sitting.glance(finger(1, Move, middle + vec2(120.0, 0.0)));
    assert!((sitting.magnification() - 3.0).abs() < 1e-3);
    assert!(sitting.under(middle).distance(pinched) < 1.0 && sitting.inputs().len() == 1);
    sitting.glance([finger(1, End, middle), finger(0, End, middle)].concat());

    sitting.glance(finger(0, Start, middle));
    (0..8).for_each(|_| sitting.glance([]));
    let chip = sitting.chip(0);
    [Start, Move, End].into_iter().for_each(|phase| sitting.glance(finger(1, phase, chip)));
    let tractor = sitting.tractor();
    assert!(tractor.family == 0 && tractor.target.unwrap().distance(pinched) < 2.0, "{tractor:?}");
    sitting.glance(finger(0, End, middle));
    assert_eq!(sitting.tractor().target, None);
}

#[test]
fn keys_steer_tune_zoom_and_pan_and_the_view_follows() {
    let mut sitting = Sitting::storm();
    let (start, middle) = (sitting.tractor().at, sitting.layout().field.center());
    let tunings = [Key::Num4, Key::E, Key::Num9, Key::Num1, Key::Q].map(|it| {
        sitting.glance([key(it, true), key(it, false)]);
        sitting.tractor().family
    });
    assert_eq!(tunings, [3, 4, 4, 0, 7]);

    sitting.wait(1);
    sitting.tap_key(Key::ArrowDown);
    let target = sitting.tractor().target.unwrap();
    assert!(target.x == start.x && target.y < start.y, "{target}");
    let switched = [(); 2].map(|()| {
        sitting.tap_key(Key::Space);
        sitting.tractor().target.is_some()
    });
    assert_eq!(switched, [false, true]);

    sitting.settings.reduce_motion = true;
    sitting.frame([key(Key::Equals, true)]);
    sitting.wait_until(|play| play.mode.camera.magnification() > 3.0);
    let before = (sitting.under(middle), sitting.tractor().target);
    sitting.frame([
        key(Key::Equals, false),
        Event::ModifiersChanged(Modifiers::SHIFT),
        key(Key::A, true),
    ]);
    sitting.wait(15);
    let panned = sitting.under(middle);
    assert!(panned.x < before.0.x - 300.0 && sitting.tractor().target == before.1, "{panned}");
    sitting.frame([
        Event::ModifiersChanged(Modifiers::NONE),
        key(Key::A, false),
        key(Key::D, true),
    ]);
    sitting.wait(6);
    assert!(sitting.under(middle).x > panned.x + 20.0, "it goes after the tractor");

    sitting.tap_key(Key::Num0);
    sitting.tap_key(Key::Escape);
    assert_eq!((sitting.magnification(), sitting.tractor().target), (1.0, None));
    assert_eq!(sitting.requests, [Request::Pause]);
}

#[test]
fn a_gamepad_learns_the_lesson_by_doing() {
    let mut sitting = Sitting::of(run(storm(0)), Options { teach: true, ..Default::default() });
    let step = |play: &Play| play.mode.lesson.as_ref().map(|it| it.step());
    let idea = &Design::of(StormLevel::FIRST).idea;
    assert!(sitting.sentences().contains(&idea.as_str()), "the goal comes first");
    sitting.play.mode.tank.age = hud::goal::OPENING;
    sitting.wait(2);
    assert_eq!(step(&sitting.play), Some(Step::Pull));
    sitting.press(Button::Confirm);
    sitting.wait_until(|play| step(play) == Some(Step::Drag));
    sitting.pad.stick.x = 1.0;
    sitting.wait_until(|play| step(play) == Some(Step::Tune));
    sitting.pad.stick.x = 0.0;
    sitting.press(Button::Next);
    assert_eq!((step(&sitting.play), sitting.tractor().family), (Some(Step::MindTheLine), 1));
    assert!(sitting.play.mode.teaches_the_line());
    sitting.wait_until(|play| step(play) == Some(Step::ZoomIn));

    sitting.settings.reduce_motion = true;
    sitting.press(Button::Action);
    let (middle, before) = (Pos2::ZERO, sitting.under(Pos2::ZERO));
    sitting.pad.right_stick.x = -1.0;
    sitting.wait(1);
    assert!(step(&sitting.play) == Some(Step::ZoomOut) && sitting.under(middle).x < before.x);
    sitting.press(Button::Back);
    assert_eq!((step(&sitting.play), sitting.requests.len()), (Some(Step::Supernova), 0));

    let tractor = sitting.tractor();
    let (mut status, plan) =
        (sitting.play.mode.tank.status.clone(), sitting.play.cx.run.game().plan());
    let lesson = sitting.play.mode.lesson.as_mut().unwrap();
    let steps = [0, 1].map(|supernovas| {
        status.tally.supernovas = supernovas;
        lesson.update(5.0, &status, tractor, plan, true);
        lesson.step()
    });
    sitting.wait(2);
    assert_eq!((steps, sitting.requests), ([Step::Supernova, Step::Done], vec![Request::Taught]));
}

#[test]
fn a_replay_is_zoomed_and_dragged_and_its_heat_map_changes_no_hash() {
    let mut recorded: StormRun = run(storm(0));
    recorded.give(Input::Tune { family: 2 });
    recorded.give(Input::Steer { x: 900, y: 900 });
    block_on(recorded.play(60)).unwrap();
    block_on(recorded.seal()).unwrap();
    let replaying = Run::replaying(gpu(), &recorded.replay()).unwrap();
    let mut sitting = Sitting::of(replaying, Options::default());
    sitting.wait(15);
    let heat = sitting.play.shot(&sitting.settings).heat.unwrap();
    let bright = heat.values.iter().filter(|&&value| value > 0.3).count();
    assert!(heat.opacity > 0.0 && (1..heat.values.len() / 3).contains(&bright), "{bright}");

    sitting.settings.reduce_motion = true;
    let (from, to) =
        (sitting.layout().field.center(), sitting.layout().field.center() + Vec2::splat(30.0));
    sitting.frame([Event::PointerMoved(from), wheel(10.0)]);
    let grabbed = sitting.under(from);
    sitting.frame([button(from, true), Event::PointerMoved(to), button(to, false)]);
    assert!(sitting.magnification() > 6.0 && sitting.under(to).distance(grabbed) < 1.0);
    assert_eq!(sitting.play.shot(&sitting.settings).heat.unwrap().opacity, 0.0);
    sitting.wait_until(|play| play.cx.run.is_over());
    assert_eq!((sitting.play.cx.run.mismatch(), sitting.inputs().len()), (None, 2));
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
    let is_said = |it: &Sitting| it.play.mode.slowdown.card().is_some();
    let frames = (1..30).find(|_| {
        sitting.frame_of(Duration::from_millis(500), []);
        is_said(&sitting)
    });
    assert!(frames > Some(8) && sitting.play.cx.governor.is_at_its_lowest(), "{frames:?}");
}

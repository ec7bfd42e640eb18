//! With the events that a window would send.

use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Pos2, Rect, TouchPhase, vec2};
use orbstorm_engine::Prop;
use orbstorm_engine::glam::UVec2;
use orbstorm_runs::simulation::LONGEST_FRAME;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::pad::{Button, Pad};
use orbstorm_testing::{button, finger, key};

use super::*;
use crate::drift::DriftView;
use crate::drift::view::Refusal;
use crate::kit::offscreen::Offscreen;
use crate::kit::view::View;
use crate::kit::{ModeHost, OnScreen, Options, Request};

type Play = ModeHost<DriftView>;

struct Sitting {
    play: Play,
    pad: Pad,
    context: egui::Context,
    view: Option<View>,
    requests: Vec<Request>,
}

impl Sitting {
    fn new(level: u32) -> Self {
        let play = Play::new(begun(level, 1), Options { best: 0, teach: true });
        let (pad, context) = (Pad::default(), orbstorm_shell::ui::theme::context());
        let mut sitting = Self { play, pad, context, view: None, requests: Vec::new() };
        sitting.frame([]);
        sitting
    }

    fn frame(&mut self, events: impl Into<Vec<Event>>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(360.0, 640.0)));
        let input = egui::RawInput { screen_rect, events: events.into(), ..Default::default() };
        let settings = Settings::default();
        let mut output = self.context.run_ui(input, |ui| {
            self.view = Some(self.play.arrange(ui, &settings).1);
            self.requests.extend(self.play.interact(ui, &self.pad, &settings));
        });
        output.textures_delta.clear();
        self.pad.pressed.clear();
        self.play.advance(LONGEST_FRAME, &settings).unwrap();
        block_on(self.play.cx.run.play(0)).unwrap();
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame([]));
    }

    /// The place on the screen that is `drag` from the probe.
    fn at(&self, drag: DVec2) -> Pos2 {
        self.view.unwrap().to_screen(self.voyage().probe + drag)
    }

    fn drag(&mut self, from: DVec2, to: DVec2) {
        let (from, to) = (self.at(from), self.at(to));
        self.frame([Event::PointerMoved(from), button(from, true)]);
        self.frame([Event::PointerMoved(to)]);
        self.frame([button(to, false)]);
    }

    fn land(&mut self) {
        block_on(self.play.cx.run.play(WHOLE_FLIGHT)).unwrap();
        self.frame([]);
    }

    fn voyage(&self) -> &Voyage {
        self.play.cx.run.game()
    }

    fn inputs(&self) -> Vec<Input> {
        self.play.cx.run.replay().inputs.iter().map(|&(_, input)| input).collect()
    }

    fn refusal(&self) -> Option<Refusal> {
        self.play.mode.refusal.map(|(refusal, _)| refusal)
    }

    fn wells_shown(&self) -> usize {
        let props = self.play.shot(&Settings::default()).props;
        props.iter().filter(|prop| matches!(prop, Prop::Force { .. })).count()
    }
}

#[test]
fn the_stored_pushes_win_by_mouse_and_the_wells_then_show_until_a_click_goes_on() {
    let mut sitting = Sitting::new(10);
    let proof = level_of(&sitting.play.cx.run).proof;
    for push in &proof {
        assert_eq!((sitting.wells_shown(), &sitting.requests[..]), (0, &[][..]));
        sitting.drag(DVec2::ZERO, push.drag());
        sitting.land();
    }
    assert_eq!(sitting.inputs(), Vec::from_iter(proof.iter().map(|push| push.input())));
    sitting.drag(DVec2::ZERO, DVec2::ZERO);
    assert_eq!((sitting.voyage().phase, sitting.wells_shown()), (Phase::Cleared, 5));
    assert_eq!(sitting.requests, [Request::Taught]);

    sitting.wait(20);
    sitting.drag(DVec2::ZERO, DVec2::ZERO);
    sitting.land();
    let Voyage { number, phase, .. } = *sitting.voyage();
    assert_eq!(
        (number, phase, sitting.wells_shown(), sitting.refusal()),
        (11, Phase::Anchored, 0, None)
    );
}

#[test]
fn the_wells_of_a_lost_level_show_until_a_press() {
    let mut sitting = Sitting::new(1);
    for _ in 0..20 {
        sitting.play.cx.run.give(Push::of(dvec2(0.0, -240.0), sitting.voyage().energy).input());
        sitting.land();
    }
    sitting.frame([key(Key::Space, true), key(Key::Space, false)]);
    sitting.wait(120);
    assert_eq!((sitting.voyage().phase, sitting.wells_shown()), (Phase::Stranded, 2));
    assert!(!sitting.play.is_finished(), "a press as it ended has dismissed it");
    sitting.frame([key(Key::Space, true), key(Key::Space, false)]);
    assert!(sitting.play.is_finished());
}

#[test]
fn a_finger_keys_and_a_stick_each_push_the_way_they_point() {
    let mut sitting = Sitting::new(1);
    let (from, to) = (sitting.at(dvec2(30.0, 0.0)), sitting.at(dvec2(30.0, 50.0)));
    for (phase, at) in [(TouchPhase::Start, from), (TouchPhase::Move, to), (TouchPhase::End, to)] {
        sitting.frame(finger(0, phase, at));
    }
    sitting.land();
    sitting.frame([key(Key::ArrowRight, true)]);
    sitting.wait(5);
    sitting.frame([key(Key::ArrowRight, false), key(Key::Space, true), key(Key::Space, false)]);
    sitting.land();
    sitting.pad.stick = vec2(-0.6, -0.8);
    sitting.wait(6);
    sitting.pad.pressed.push(Button::Confirm);
    sitting.frame([]);
    let inputs = sitting.inputs();
    use Input::Push;
    assert!(
        matches!(
            inputs[..],
            [Push { x: 0, y: 50 }, Push { x: 24.., y: 0 }, Push { x: ..0, y: 1.. }]
        ),
        "{inputs:?}"
    );
}

#[test]
fn a_drag_of_no_length_one_off_the_probe_and_one_in_flight_are_refused_with_a_reason() {
    let mut sitting = Sitting::new(1);
    let (energy, up) = (sitting.voyage().energy, dvec2(0.0, 100.0));
    for (from, to, refusal) in [
        (DVec2::ZERO, DVec2::ZERO, Refusal::TooShort),
        (2.0 * up, 3.0 * up, Refusal::OffTheProbe),
        (0.5 * up, 0.5 * up, Refusal::TooShort),
    ] {
        sitting.drag(from, to);
        assert_eq!(sitting.refusal(), Some(refusal));
    }
    let (from, to) = (sitting.at(DVec2::ZERO), sitting.at(up));
    for (phase, at) in [(TouchPhase::Start, from), (TouchPhase::Move, to), (TouchPhase::Cancel, to)]
    {
        sitting.frame(finger(0, phase, at));
    }
    sitting.frame([key(Key::Space, true), key(Key::Space, false)]);
    assert_eq!((sitting.voyage().energy, sitting.inputs()), (energy, Vec::new()));

    sitting.drag(DVec2::ZERO, up);
    sitting.drag(DVec2::ZERO, up);
    assert_eq!((sitting.refusal(), sitting.inputs().len()), (Some(Refusal::InFlight), 1));
}

#[test]
fn frames_go_on_while_a_level_is_proved_and_it_is_the_same_level() {
    let mut play = Play::new(Run::new(gpu(), setup(4, 1)).unwrap(), Options::default());
    let mut frames = 0;
    while play.cx.run.game().level.is_none() {
        assert_eq!(play.cx.run.world().tick(), 0);
        play.advance(Duration::from_millis(16), &Settings::default()).unwrap();
        gpu().device().poll(orbstorm_engine::wgpu::PollType::wait_indefinitely()).unwrap();
        frames += 1;
        assert!(frames < 500, "it was never proved");
    }
    assert!(frames > 2, "one frame did it all");
    assert_eq!(level_of(&play.cx.run), level_of(&begun(4, 1)));
}

#[test]
fn until_the_end_a_picture_is_the_same_without_the_wells() {
    let mut window = Offscreen::new(gpu(), UVec2::new(180, 320));
    for (wins, differs) in [(false, false), (true, true)] {
        let mut run = begun(1, 1);
        let push = if wins { level_of(&run).proof[0] } else { Push { x: 30, y: 0 } };
        run.give(push.input());
        block_on(run.play(605)).unwrap();
        let [with, without] = [true, false].map(|has_wells| {
            let mut saved = run.saved();
            let keyframe = Arc::make_mut(saved.keyframe.as_mut().unwrap());
            let mut metadata: serde_json::Value = serde_json::from_str(&keyframe.rules).unwrap();
            metadata["game"]["level"]["wells"].as_array_mut().unwrap().retain(|_| has_wells);
            keyframe.rules = metadata.to_string();
            let mut run = Run::resume(gpu(), &saved).unwrap();
            block_on(run.play(10)).unwrap();
            let forces: Vec<_> = run.world().forces().map(|(id, _)| id).collect();
            assert_eq!(forces.len(), 2);
            forces
                .into_iter()
                .filter(|_| !has_wells)
                .for_each(|id| run.world_mut().remove_force(id));
            window.picture(&mut Play::still(run)).unwrap()
        });
        assert_eq!(with != without, differs);
    }
}

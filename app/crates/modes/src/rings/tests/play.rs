//! Through the host, with the events that a window would send.

use std::time::Duration;

use egui::{Event, Key, Pos2, Rect, TouchPhase, vec2};
use orbstorm_runs::run::Run;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::pad::{Button, Pad};
use orbstorm_shell::ui::theme;
use orbstorm_testing::{button, finger, gpu, key};
use pollster::block_on;

use super::*;
use crate::kit::view::View;
use crate::kit::{ModeHost, OnScreen, Options, Request};
use crate::rings::lesson::Step;
use crate::rings::{RingsView, disc};

const FRAME: Duration = Duration::from_millis(50);

struct Sitting {
    play: ModeHost<RingsView>,
    context: egui::Context,
    view: Option<View>,
    /// What the last frame wrote in the plain font.
    words: String,
    heard: Vec<Sound>,
    requests: Vec<Request>,
}

impl Sitting {
    fn new(rows: &[&str], energy: u8, teach: bool) -> Self {
        let mut game = game(rows, Piece::Orb(0));
        game.state.energy = energy;
        let scene = game.scene();
        let run = Run::in_scene(gpu(), setup(1), game, &scene).unwrap();
        let (view, words, heard, requests) = Default::default();
        let play = ModeHost::new(run, Options { best: 0, teach });
        let mut sitting = Self { play, context: theme::context(), view, words, heard, requests };
        sitting.frame([]);
        sitting
    }

    fn frame_with(&mut self, events: Vec<Event>, pressed: Vec<Button>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(360.0, 640.0)));
        let input = egui::RawInput { screen_rect, events, ..Default::default() };
        let (pad, settings) = (Pad { pressed, ..Pad::default() }, Settings::default());
        let mut output = self.context.run_ui(input, |ui| {
            self.view = Some(self.play.arrange(ui, &settings).1);
            self.requests.extend(self.play.interact(ui, &pad, &settings));
        });
        output.textures_delta.clear();
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        self.words = texts.collect();
        self.play.advance(FRAME, &settings).unwrap();
        block_on(self.play.cx.run.world_mut().finish()).unwrap();
        while let Some(cue) = self.play.next_cue() {
            self.heard.extend(if let Cue::Sound(sound) = cue { Some(sound) } else { None });
        }
    }

    fn frame(&mut self, events: impl Into<Vec<Event>>) {
        self.frame_with(events.into(), Vec::new());
    }

    fn settle(&mut self) {
        for _ in 0..400 {
            self.frame([]);
            if self.game().is_ready() && self.play.mode.hand.kept.is_none() {
                return;
            }
        }
        panic!("it never came to rest");
    }

    fn at(&self, bearing: f64, ring: u8) -> Pos2 {
        self.view.unwrap().to_screen(disc::place(bearing, ring.into()).0)
    }

    fn click(&mut self, sector: u8) {
        let at = self.at(disc::middle_of(sector.into()), 2);
        self.frame([Event::PointerMoved(at), button(at, true), button(at, false)]);
    }

    /// A finger goes through `bearings`, and stays down.
    fn drag(&mut self, ring: u8, bearings: &[f64]) -> Pos2 {
        self.frame(finger(0, TouchPhase::Start, self.at(bearings[0], ring)));
        for &bearing in &bearings[1..] {
            self.frame(finger(0, TouchPhase::Move, self.at(bearing, ring)));
        }
        self.at(bearings[bearings.len() - 1], ring)
    }

    fn swipe(&mut self, ring: u8, bearings: &[f64]) {
        let end = self.drag(ring, bearings);
        self.frame(finger(0, TouchPhase::End, end));
    }

    fn game(&self) -> &Rings {
        self.play.cx.run.game()
    }

    fn inputs(&self) -> Vec<Input> {
        self.play.cx.run.replay().inputs.iter().map(|&(_, input)| input).collect()
    }

    fn twist(&self, ring: usize) -> f64 {
        self.play.mode.motion.twist(self.game(), ring)
    }
}

#[test]
fn every_device_drops_and_turns() {
    let by_mouse = |it: &mut Sitting| {
        it.click(7);
        it.settle();
        let [from, to] = [0.3, 7.5].map(|bearing| it.at(bearing, 1));
        it.frame([Event::PointerMoved(from), button(from, true)]);
        it.frame([Event::PointerMoved(to), button(to, false)]);
    };
    let by_touch = |it: &mut Sitting| {
        it.swipe(3, &[7.5]);
        it.settle();
        it.swipe(1, &[0.3, 7.9, 7.5]);
    };
    let by_keys = |it: &mut Sitting| {
        for which in [Key::ArrowLeft, Key::Space, Key::W, Key::ArrowUp, Key::ArrowDown, Key::Q] {
            it.frame([key(which, true), key(which, false)]);
        }
    };
    let by_pad = |it: &mut Sitting| {
        for button in [Button::Left, Button::Confirm, Button::Up, Button::Previous] {
            it.frame_with(Vec::new(), vec![button]);
        }
    };
    for deed in [by_mouse, by_touch, by_keys, by_pad] {
        let mut sitting = Sitting::new(&[], 3, false);
        deed(&mut sitting);
        sitting.settle();
        assert_eq!(sitting.inputs(), [place(7), turn(1, false)]);
    }
}

#[test]
fn a_ring_follows_the_finger_and_springs_back_from_a_drag_that_comes_to_nothing() {
    let mut sitting = Sitting::new(&["12......", "3......."], 3, false);
    for (way_back, phase) in
        [(2.5, TouchPhase::End), (2.7, TouchPhase::End), (3.1, TouchPhase::Cancel)]
    {
        sitting.drag(1, &[2.5, 3.1]);
        assert!((sitting.twist(1) - 0.6).abs() < 0.02 && sitting.twist(0) == 0.0);
        sitting.frame(finger(0, phase, sitting.at(way_back, 1)));
        (0..10).for_each(|_| sitting.frame([]));
        assert!(sitting.twist(1).abs() < 0.01);
    }
    assert_eq!((sitting.inputs(), sitting.game().state.energy), (vec![], 3));
}

#[test]
fn a_full_sector_and_a_turn_with_no_energy_are_refused_in_words_and_sound() {
    let mut sitting = Sitting::new(&ALL_BUT_FULL, 0, false);
    let before = sitting.game().clone();
    sitting.click(0);
    (0..2).for_each(|_| sitting.frame([]));
    assert_eq!(sitting.words, "Choose another");
    sitting.swipe(2, &[2.5, 3.5]);
    sitting.frame([]);
    assert!(sitting.words.contains("gives one back") && sitting.play.mode.motion.no_energy > 0.5);
    (0..10).for_each(|_| sitting.frame([]));
    assert!(sitting.twist(2).abs() < 0.01 && *sitting.game() == before);
    assert_eq!(sitting.heard, [Sound::Refused; 2]);
}

#[test]
fn one_move_waits_out_a_chain_whose_pops_rise_and_a_second_is_refused() {
    let mut sitting = Sitting::new(&THREE_STEPS, 3, false);
    [0, 4, 6].into_iter().for_each(|sector| sitting.click(sector));
    assert_eq!((sitting.inputs(), sitting.play.mode.hand.kept), (vec![place(0)], Some(place(4))));
    assert!(sitting.heard.contains(&Sound::Refused));
    sitting.settle();
    assert_eq!((sitting.inputs(), sitting.game().tally().points), (vec![place(0), place(4)], 180));
    let link = |sound: &Sound| if let Sound::Pop(pop) = sound { Some(pop.chain) } else { None };
    assert_eq!(sitting.heard.iter().filter_map(link).collect::<Vec<_>>(), [1, 3, 5]);
}

#[test]
fn pausing_forgets_a_move_that_was_kept_and_a_tap_off_the_disc_drops_nothing() {
    let mut sitting = Sitting::new(&[], 3, false);
    for at in [sitting.view.unwrap().to_screen(disc::CENTRE), egui::pos2(180.0, 630.0)] {
        sitting.frame([Event::PointerMoved(at), button(at, true), button(at, false)]);
    }
    [0, 4].into_iter().for_each(|sector| sitting.click(sector));
    sitting.frame([key(Key::Escape, true)]);
    sitting.settle();
    assert_eq!((sitting.inputs(), sitting.requests), (vec![place(0)], vec![Request::Pause]));
}

#[test]
fn the_lesson_waits_for_each_step_to_be_done() {
    let mut sitting = Sitting::new(&["00......"], 3, true);
    let step = |it: &mut Sitting| {
        it.settle();
        it.play.mode.lesson.as_ref().map(|lesson| lesson.step)
    };
    assert_eq!(step(&mut sitting), Some(Step::Drop));
    assert!(sitting.words.starts_with("Click a sector"));
    sitting.click(2);
    assert_eq!(step(&mut sitting), Some(Step::Turn));
    sitting.swipe(2, &[2.5, 3.5]);
    (0..90).for_each(|_| sitting.frame([]));
    assert_eq!((step(&mut sitting), sitting.requests.len()), (Some(Step::KeepRoom), 0));
    sitting.click(2);
    assert_eq!((step(&mut sitting), sitting.requests), (None, vec![Request::Taught]));
}

#[test]
fn a_replay_skips_the_time_spent_thinking_but_shows_each_move_and_verifies() {
    let mut run = Run::<Rings>::new(gpu(), setup(1)).unwrap();
    for sector in [0, 3] {
        block_on(run.play(1200)).unwrap();
        run.give(place(sector));
    }
    block_on(run.play(120)).unwrap();
    block_on(run.seal()).unwrap();
    let replay = run.replay();

    let mut sitting = Sitting::new(&[], 0, false);
    sitting.play = ModeHost::new(Run::replaying(gpu(), &replay).unwrap(), Options::default());
    let (mut frames, mut falling) = (0, 0);
    while !sitting.play.cx.run.is_over() {
        sitting.frame([]);
        frames += 1;
        falling += u32::from(!sitting.game().is_ready());
    }
    // In real time it takes 420 frames, and a fall 5. Even a GPU that never gets ahead of the
    // frames doubles the speed of a pause.
    assert!(frames < 270 && falling >= 8, "{frames} frames, {falling} of them of falls");
    assert_eq!((sitting.play.cx.run.replay(), sitting.play.cx.run.mismatch()), (replay, None));
}

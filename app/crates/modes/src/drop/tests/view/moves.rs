//! The moves, and what an Odyssey level adds.

use std::sync::Arc;

use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::Rules;
use orbstorm_runs::run::{Keyframe, SavedRun};
use orbstorm_shell::audio::Sound;
use serde_json::json;

use super::*;
use crate::kit::tank::rules::Energy;
use crate::kit::tank::view::hud::moves::places;

/// The start of a run, as if it had been saved with this `energy`.
pub(super) fn charged(mode: Mode, moves: u8, energy: Energy) -> DropRun {
    let mut run = DropRun::new(gpu(), Setup { moves, ..Setup::new(mode, 7) }).unwrap();
    let mut game = json!(run.game().save());
    game["energy"] = json!(energy);
    let rules = json!({ "game": game, "adapter": {}, "reports": [] }).to_string();
    let world = block_on(run.world_mut().snapshot()).unwrap();
    let keyframe = Some(Arc::new(Keyframe { tick: 0, rules, world }));
    Run::resume(gpu(), &SavedRun { replay: run.replay(), keyframe }).unwrap()
}

impl Sitting {
    fn charged(moves: u8, pool: f64) -> Self {
        Self::of(charged(ENDLESS, moves, Energy { pool, aiming: None }), Options::default())
    }

    pub(super) fn button_of(&self, what: Move) -> Pos2 {
        places(&self.layout()).1[what as usize].center()
    }

    fn touch(&mut self, at: Pos2) {
        [TouchPhase::Start, TouchPhase::End]
            .into_iter()
            .for_each(|by| self.frame(finger(0, by, at)));
    }

    fn casts(&self) -> Vec<(Move, DVec2, u8)> {
        let cast = |input| match input {
            Input::Cast { what, x, y, kind } => Some((what, dvec2(x.into(), y.into()), kind)),
            _ => None,
        };
        self.inputs().into_iter().filter_map(cast).collect()
    }

    fn says(&self, words: &str) -> bool {
        self.sentences().iter().any(|sentence| sentence.contains(words))
    }
}

#[test]
fn a_phones_back_cancels_an_aim_before_it_pauses_and_hints_stay_those_for_touch() {
    let mut sitting = Sitting::charged(1, 1200.0);
    sitting.touch(sitting.button_of(Move::Whirl));
    assert_eq!(sitting.play.mode.tank.aiming(), Some(Move::Whirl));
    sitting.tap_key(Key::BrowserBack);
    sitting.wait(2);
    assert_eq!((sitting.play.mode.tank.aiming(), sitting.requests.len()), (None, 0));
    sitting.tap_key(Key::BrowserBack);
    assert_eq!(sitting.requests, [Request::Pause]);
    assert_eq!(sitting.play.cx.controls.device, crate::kit::controls::Device::Touch);
}

#[test]
fn every_device_aims_in_slow_motion_cancels_for_nothing_and_places() {
    let mut sitting = Sitting::charged(1, 1200.0);
    let (whirl, there) = (sitting.button_of(Move::Whirl), sitting.at(100.0));
    // Each aims, cancels and places.
    let devices: [[Deed; 3]; 4] = [
        [
            &|it| it.click(whirl),
            &|it| it.frame([right_button(there, true), right_button(there, false)]),
            &|it| it.click(there),
        ],
        [&|it| it.touch(whirl), &|it| it.touch(whirl), &|it| it.touch(there)],
        [&|it| it.tap_key(Key::G), &|it| it.tap_key(Key::Escape), &|it| {
            it.tap_key(Key::ArrowDown);
            it.tap_key(Key::Space);
        }],
        [
            &|it| [Button::Other, Button::Confirm].into_iter().for_each(|button| it.press(button)),
            &|it| it.press(Button::Back),
            &|it| {
                it.pad.stick.x = 1.0;
                it.press(Button::Confirm);
            },
        ],
    ];
    for (done, [aim, cancel, place]) in devices.into_iter().enumerate() {
        aim(&mut sitting);
        let start = sitting.tick();
        sitting.wait(8);
        assert!((2..=5).contains(&(sitting.tick() - start)), "device {done}");
        cancel(&mut sitting);
        let energy = Energy { pool: 1200.0 - 250.0 * done as f64, aiming: None };
        assert_eq!(sitting.play.mode.tank.status.energy, Some(energy), "device {done}");
        aim(&mut sitting);
        place(&mut sitting);
        assert_eq!((sitting.casts().len(), sitting.play.mode.tank.aiming()), (done + 1, None));
    }
    let places: Vec<_> = sitting.casts().into_iter().map(|(_, at, _)| at).collect();
    assert_eq!(places[..2], [dvec2(100.0, 380.0); 2]);
    assert!(places[2].y < 380.0 && places[3].x > 100.0, "{places:?}");
    assert_eq!((sitting.drops(), sitting.requests), (vec![], vec![]));
}

#[test]
fn a_refused_move_says_why_and_a_ready_one_is_announced_once() {
    let mut sitting = Sitting::charged(3, 500.0);
    for (key, why) in [(Key::J, "100 more energy"), (Key::K, "Odyssey level 40")] {
        while sitting.play.next_cue().is_some() {}
        sitting.tap_key(key);
        assert!(sitting.says(why), "{:?}", sitting.sentences());
        assert_eq!(sitting.play.next_cue(), Some(Cue::Sound(Sound::Refused)));
    }
    assert_eq!(sitting.inputs(), []);

    let heading = |play: &Play| play.mode.tank.hints.card().map(|card| card.heading);
    sitting.wait_until(|play| heading(play).is_some_and(|it| it == "Flare is ready"));
    sitting.wait_until(|play| heading(play).is_none());
    sitting.tap_key(Key::H);
    assert!(matches!(sitting.casts()[..], [(Move::Flare, ..)]));
}

#[test]
fn resonance_takes_the_kind_of_the_body_that_it_is_placed_on() {
    let mut sitting = Sitting::charged(5, 1200.0);
    sitting.click(sitting.at(100.0));
    sitting.wait_until(|play| play.mode.tank.status.tick > 220);
    let tap = |it: &mut Sitting, at| {
        it.touch(it.button_of(Move::Resonance));
        let at = it.on_screen(at);
        it.frame([TouchPhase::Start, TouchPhase::End].map(|by| finger(0, by, at)).concat());
        it.wait(3);
    };
    tap(&mut sitting, dvec2(300.0, 400.0));
    assert!(sitting.says("needs one") && sitting.casts().is_empty());
    assert_eq!(sitting.play.mode.tank.aiming(), None);
    tap(&mut sitting, dvec2(100.0, 24.0));
    assert_eq!(sitting.casts(), [(Move::Resonance, dvec2(100.0, 24.0), 1)]);
}

#[test]
fn a_pause_or_a_resumed_save_never_leaves_a_move_aimed() {
    let aimed = || charged(ENDLESS, 1, Energy { pool: 300.0, aiming: Some(Move::Whirl) });
    let ways: [Deed; 3] = [&|it| it.tap_key(Key::P), &|it| it.tap_key(Key::Escape), &|it| {
        it.is_behind = true;
        it.wait(1);
    }];
    for way_out in ways {
        let mut sitting = Sitting::of(aimed(), Options::default());
        assert_eq!(sitting.play.mode.tank.aiming(), Some(Move::Whirl));
        way_out(&mut sitting);
        assert_eq!(
            sitting.play.mode.tank.status.energy,
            Some(Energy { pool: 300.0, aiming: None })
        );
    }
}

#[test]
fn a_fuse_drops_the_body_where_it_hangs() {
    let mut sitting = Sitting::of(run(Mode::Odyssey { level: 4 }), Options::default());
    sitting.wait(5);
    sitting.frame([Event::PointerMoved(sitting.at(90.0))]);
    sitting.wait_until(|play| play.mode.tank.status.tally.turns == 1);
    let bodies = block_on(sitting.play.cx.run.world_mut().bodies()).unwrap();
    assert!((bodies.last().unwrap().at.x - 90.0).abs() < 1.0, "{bodies:?}");
    assert_eq!(sitting.inputs(), [240, 90].map(|x| Input::Steer { x, y: 0 }));
}

#[test]
fn a_hand_with_no_charge_still_shows_its_body_and_says_why_it_waits() {
    let mut sitting = Sitting::charged(0, 0.0);
    for x in [100.0, 200.0] {
        sitting.click(sitting.at(x));
        sitting.wait_for_reload();
    }
    assert!(!sitting.says("three drops"));
    sitting.click(sitting.at(300.0));
    sitting.wait(2);
    assert!(sitting.says("three drops") && sitting.held().is_some());
}

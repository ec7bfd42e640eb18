//! Each number of the feel, through [`Feel`]'s own interface.

mod crowd;
mod merges;
mod moves;
mod occasions;

use serde_json::json;

use super::*;
use crate::rules::{Difficulty, LadderName, Mode, Setup};

const AT: DVec2 = DVec2::new(360.0, 200.0);
const CLASSIC: Mode = Mode::Classic { ladder: LadderName::Seven };
const SUPERNOVA: Notice = Notice::Supernova { at: AT, bonus: 1500 };

/// A [`Feel`], with what it is told.
struct Player {
    feel: Feel,
    settings: Settings,
    status: Status,
}

impl Player {
    fn of(mode: Mode) -> Self {
        let feel = Feel::new(&Plan::of(&Setup::new(mode, 1)));
        Self { feel, settings: Settings::default(), status: Status::default() }
    }

    fn on(difficulty: Difficulty) -> Self {
        Self::of(Mode::Endless { difficulty })
    }

    /// On Normal, where effects are scaled by 1.
    fn new() -> Self {
        Self::on(Difficulty::Normal)
    }

    fn report(&mut self, events: serde_json::Value) {
        self.feel.hear(&News::Events(serde_json::from_value(events).unwrap()), &self.settings);
    }

    /// `pairs` merges that each make `tier`, or vanish if it is 7. The engine lists 1,024 at most.
    fn merges(&mut self, tick: u64, tier: u8, pairs: usize) {
        let into = (tier < 7).then_some(tier);
        let merge = json!({ "ids": [0, 1], "kind": tier - 1, "into": into, "at": AT });
        let listed = vec![merge; pairs.min(1024)];
        self.report(json!({ "tick": tick, "merges": listed, "merges_by_kind": [pairs] }));
    }

    /// Makes `tier` as link `chain`, with all that the earlier links caused gone.
    fn link(&mut self, chain: u32, tier: u8) {
        self.merges(1, 1, chain as usize - 1);
        self.wait(5.0);
        self.wait(5.0);
        _ = (self.effects(), self.cues());
        self.merges(2, tier, 1);
    }

    fn impact(&mut self, speed: f64) {
        self.report(
            json!({ "strongest_impact": { "body": 0, "kind": 3, "at": AT, "speed": speed } }),
        );
    }

    fn notice(&mut self, notice: Notice) {
        self.feel.hear(&News::Notice(notice), &self.settings);
    }

    fn wait(&mut self, seconds: f32) {
        self.feel.update(seconds, &self.status, &self.settings);
    }

    fn effects(&mut self) -> Vec<Effect> {
        std::iter::from_fn(|| self.feel.next_effect()).collect()
    }

    fn cues(&mut self) -> (Vec<Sound>, Option<Haptic>) {
        let (mut sounds, mut haptic) = (Vec::new(), None);
        while let Some(cue) = self.feel.next_cue() {
            match cue {
                Cue::Sound(sound) => sounds.push(sound),
                Cue::Haptic(buzz) => assert_eq!(haptic.replace(buzz), None),
            }
        }
        (sounds, haptic)
    }

    /// The shake that the next frame shows, where 1 is the most that merges reach.
    fn shake_after(&mut self, seconds: f32) -> f32 {
        self.wait(seconds);
        self.feel.shake().length() as f32 / screen::THROW
    }

    fn banner(&self) -> Option<(&str, f32)> {
        self.feel.banner().map(|banner| (banner.text, banner.scale))
    }
}

#[track_caller]
fn assert_near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 1e-4, "{got} is not {expected}");
}

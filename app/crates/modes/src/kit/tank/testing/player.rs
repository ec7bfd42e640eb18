//! A game's reactions and the feedback that they fill, with no GPU.

use orbstorm_engine::Effect;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::haptics::Haptic;
use serde_json::json;

use crate::kit::Feedback;
use crate::kit::feedback::screen;
use crate::kit::tank::rules::{Notice, Plan, Status};

pub const AT: DVec2 = DVec2::new(360.0, 200.0);

/// A game's reactions, as its view drives them.
pub trait Reacts {
    fn on_event(&mut self, event: &RunEvent<Notice>, feedback: &mut Feedback);
    fn update(&mut self, seconds: f32, status: &Status, feedback: &mut Feedback);
}

pub struct Player<R> {
    pub reactions: R,
    pub feedback: Feedback,
    pub plan: Plan,
    pub settings: Settings,
    pub status: Status,
}

impl<R: Reacts> Player<R> {
    pub fn with(plan: Plan, make: impl FnOnce(&Plan, &mut Feedback) -> R) -> Self {
        let (mut feedback, settings, status) = Default::default();
        Self { reactions: make(&plan, &mut feedback), feedback, plan, settings, status }
    }

    pub fn tell(&mut self, event: RunEvent<Notice>) {
        self.feedback.settings.clone_from(&self.settings);
        self.reactions.on_event(&event, &mut self.feedback);
    }

    pub fn report(&mut self, events: serde_json::Value) {
        self.tell(RunEvent::Events(serde_json::from_value(events).unwrap()));
    }

    /// `pairs` merges that each make `tier`, or vanish if it is 7. The engine lists 1,024 at most.
    pub fn merges(&mut self, tick: u64, tier: u8, pairs: usize) {
        let into = (tier < 7).then_some(tier);
        let merge = json!({ "ids": [0, 1], "kind": tier - 1, "into": into, "at": AT });
        let listed = vec![merge; pairs.min(1024)];
        self.report(json!({ "tick": tick, "merges": listed, "merges_by_kind": [pairs] }));
    }

    /// Makes `tier` as link `chain`, with all that the earlier links caused gone.
    pub fn link(&mut self, chain: u32, tier: u8) {
        self.merges(1, 1, chain as usize - 1);
        self.wait(5.0);
        self.wait(5.0);
        _ = (self.effects(), self.cues());
        self.merges(2, tier, 1);
    }

    pub fn impact(&mut self, speed: f64) {
        self.report(
            json!({ "strongest_impact": { "body": 0, "kind": 3, "at": AT, "speed": speed } }),
        );
    }

    pub fn notice(&mut self, notice: Notice) {
        self.tell(RunEvent::Notice(notice));
    }

    pub fn wait(&mut self, seconds: f32) {
        self.feedback.settings.clone_from(&self.settings);
        self.feedback.update(seconds);
        self.reactions.update(seconds, &self.status, &mut self.feedback);
    }

    pub fn effects(&mut self) -> Vec<Effect> {
        self.feedback.take_effects().collect()
    }

    pub fn cues(&mut self) -> (Vec<Sound>, Option<Haptic>) {
        let (mut sounds, mut haptic) = (Vec::new(), None);
        while let Some(cue) = self.feedback.next_cue() {
            match cue {
                Cue::Sound(sound) => sounds.push(sound),
                Cue::Haptic(buzz) => assert_eq!(haptic.replace(buzz), None),
            }
        }
        (sounds, haptic)
    }

    /// The shake that the next frame shows, where 1 is the most that merges reach.
    pub fn shake_after(&mut self, seconds: f32) -> f32 {
        self.wait(seconds);
        self.feedback.camera_offset().length() as f32 / screen::THROW
    }

    pub fn banner(&self) -> Option<(&str, f32)> {
        self.feedback.banners.shown().map(|banner| (banner.text, banner.scale))
    }
}

#[track_caller]
pub fn assert_near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 1e-4, "{got} is not {expected}");
}

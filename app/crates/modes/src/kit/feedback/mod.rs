//! Particles, words, shake, flash, sounds and buzzes, each within the player's settings. It has no
//! GPU and no clock, and changes no rule. A mode says what to give, and when.

pub mod captions;
mod cues;
pub mod effects;
pub mod screen;

use orbstorm_engine::Effect;
use orbstorm_engine::glam::DVec2;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::haptics::Haptic;

use captions::{Banners, ScoreTexts};
use cues::Cues;
use screen::{Flash, Shake};

pub use captions::{Banner, ScoreText};

/// That wait for the next frame. Any more are dropped.
pub const MOST_EFFECTS: usize = 256;

pub struct Feedback {
    /// As last given.
    pub settings: Settings,
    /// Scales the shake of each jolt.
    pub strength: f32,
    pub texts: ScoreTexts,
    pub banners: Banners,
    pub shake: Shake,
    pub flash: Flash,
    /// Effects, each with the seconds until it starts.
    pub delayed: Vec<(f32, Effect)>,
    effects: Vec<Effect>,
    cues: Cues,
}

impl Default for Feedback {
    fn default() -> Self {
        let (settings, texts, banners, shake, flash, delayed, effects, cues) = Default::default();
        Self { settings, strength: 1.0, texts, banners, shake, flash, delayed, effects, cues }
    }
}

impl Feedback {
    /// The world's units in a dot of the screen. Effects and texts keep their size in dots.
    pub fn dot(&self) -> f32 {
        self.texts.dot as f32
    }

    pub fn set_dot(&mut self, dot: f32) {
        self.texts.dot = dot.into();
    }

    pub fn show(&mut self, effects: impl IntoIterator<Item = Effect>) {
        let (calm, dot, room) = (self.settings.reduce_motion, self.dot(), self.room());
        let allowed = |effect| if calm { effects::calmed(effect, dot) } else { Some(effect) };
        self.effects.extend(effects.into_iter().filter_map(allowed).take(room));
    }

    /// With sparks and lines that are as large on screen at any zoom.
    pub fn show_large(&mut self, effects: impl IntoIterator<Item = Effect>) {
        let dot = self.dot();
        self.show(effects.into_iter().map(|effect| effects::magnified(effect, dot)));
    }

    /// For more effects in this frame.
    pub fn room(&self) -> usize {
        MOST_EFFECTS - self.effects.len()
    }

    pub fn play(&mut self, sound: Sound) {
        self.cues.play(sound);
    }

    pub fn buzz(&mut self, haptic: Haptic) {
        if self.settings.haptics {
            self.cues.buzz(haptic);
        }
    }

    pub fn jolt(&mut self, sound: Sound, haptic: Haptic, shake: f32) {
        self.play(sound);
        self.buzz(haptic);
        self.shake.raise_to(shake * self.strength);
    }

    /// The limit on flashes holds by these seconds, so they must not run faster than real ones.
    pub fn update(&mut self, seconds: f32) {
        let due = self.delayed.extract_if(.., |(delay, _)| {
            *delay -= seconds;
            *delay <= 0.0
        });
        let due: Vec<_> = due.map(|(_, effect)| effect).collect();
        self.show(due);
        self.shake.update(seconds);
        self.flash.update(seconds);
        self.texts.update(seconds);
        self.banners.update(seconds);
    }

    pub fn take_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.effects.drain(..)
    }

    pub fn next_cue(&mut self) -> Option<Cue> {
        self.cues.take()
    }

    /// How far to move the camera, in dots.
    pub fn camera_offset(&self) -> DVec2 {
        if self.settings.reduce_motion { DVec2::ZERO } else { self.shake.offset() }
    }

    /// From 0 to 1.8.
    pub fn light(&self) -> f32 {
        if self.settings.reduce_flashes { 0.0 } else { self.flash.level }
    }

    pub fn score_texts(&self) -> impl Iterator<Item = ScoreText<'_>> {
        self.texts.shown(self.settings.reduce_motion)
    }
}

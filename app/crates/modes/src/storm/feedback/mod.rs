//! Storm's feedback, where fusions are too many to feel one by one.
//!
//! The eye gets a sample of those on screen. The ear and the hand get the mass that is fusing,
//! which is the mass in hard motion, as a share of the pile. So every size swells and falls alike.

mod effects;
mod pace;

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Camera, Events, Merge, Mood, Shock};
use orbstorm_runs::rules::Outcome;
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::haptics::Haptic;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::StormGame;
use super::rules::{Notice, Scale};
use crate::kit::Feedback;
use crate::kit::tank::feedback::{Reactions, Sight};
use crate::kit::tank::rules::{self as tank, FAMILY_COLORS, Status, TankRules};
use pace::{Rate, Ration, saturating};

/// Motes a second that fuse in half a swell, at the least size, and the seconds that is taken over.
const HALF_SWELL: f32 = 160.0;
const SWELL_MEMORY: f32 = 0.35;
/// Glints a second, at the most.
const MOST_GLINTS: f32 = 120.0;
/// Grains a second, with no swell and with a whole one.
const GRAINS: [f32; 2] = [5.0, 26.0];
/// The scale is climbed by a degree for every two links, up to this many degrees.
const MOST_CLIMB: u32 = 5;
/// The swell from which the bed is heard, the hand is tapped, and the taps harden.
const BED_FROM: f32 = 0.1;
const TAPS_FROM: f32 = 0.3;
const HARD_TAPS_FROM: f32 = 0.65;
/// Taps a second, for each unit of swell past the first of those.
const TAPS: f32 = 9.0;
/// The shake of a whole swell.
const TREMOR: f32 = 0.25;
/// A shock runs out to this many of its blast's reach, in this many of a level's seconds.
const SHOCK_REACH: f64 = 2.4;
const SHOCK_SECONDS: f64 = 0.8;

pub struct StormReactions {
    pub tank: Reactions,
    scale: Scale,
    random: Pcg32,
    fusing: Rate,
    /// The latest since the last frame.
    fresh_merge: Option<Merge>,
    /// Each is due at 1.
    grain_due: f32,
    tap_due: f32,
    glints: Ration,
    breaths: Ration,
    rolls: Ration,
    /// Its centre, its blast's reach, and its age from 0 to 1.
    shock: Option<(DVec2, f64, f64)>,
}

impl StormReactions {
    pub fn new(game: &StormGame, feedback: &mut Feedback) -> Self {
        Self {
            tank: Reactions::new(game.plan(), feedback),
            scale: game.scale(),
            random: Pcg32::new(game.plan().seed, 0),
            fusing: Rate::over(SWELL_MEMORY),
            fresh_merge: None,
            grain_due: 1.0,
            tap_due: 0.0,
            glints: Ration::new(MOST_GLINTS, MOST_GLINTS / 10.0),
            breaths: Ration::every(0.5),
            rolls: Ration::every(0.25),
            shock: None,
        }
    }

    /// Tells it what is on screen.
    pub fn look_through(&mut self, camera: &Camera, feedback: &mut Feedback) {
        self.tank.sight = Sight::of(camera);
        feedback.set_dot(self.tank.sight.dot());
    }

    pub fn on_event(&mut self, event: &RunEvent<Notice>, feedback: &mut Feedback) {
        match event {
            RunEvent::Events(events) => self.on_events(events, feedback),
            &RunEvent::Notice(notice) => self.on_notice(notice, feedback),
        }
    }

    fn on_events(&mut self, events: &Events, feedback: &mut Feedback) {
        let (plan, sight) = (&self.tank.plan, self.tank.sight);
        for (kind, &pairs) in (0..=u8::MAX).zip(&events.merges_by_kind) {
            let motes = f64::from(pairs) * f64::from(2_u8 << plan.tier_of(kind));
            self.fusing.add((motes * self.scale.slowness / self.scale.crowd) as f32);
        }
        // The list is in order of id, so always starting at its head would favour one place.
        let start = self.random.next_u32() as usize % events.merges.len().max(1);
        let (head, tail) = events.merges.split_at(start);
        self.fresh_merge = tail.first().copied().or(self.fresh_merge);
        let seen = tail.iter().chain(head).filter(|merge| sight.sees(merge.at, 0.0));
        for merge in seen.take_while(|_| self.glints.take()) {
            let color = color_of(plan.family_of(merge.kind), feedback);
            feedback.show([effects::glint(merge.at, color, sight.dot())]);
        }
    }

    fn on_notice(&mut self, notice: Notice, feedback: &mut Feedback) {
        let (dot, length) = (self.tank.sight.dot(), self.scale.length as f32);
        match notice {
            // A flash would hide the star that the same press has lit, and a banner the pile.
            Notice::Tank(tank::Notice::Began) => {}
            Notice::Tank(tank::Notice::FeverBegan) => feedback.play(Sound::Fever),
            Notice::Tank(notice) => self.tank.on_notice(notice, feedback),
            Notice::Born { at, family } => {
                feedback.show(effects::puff(at, 12.0 * length, color_of(family, feedback), dot));
                feedback.jolt(Sound::Birth { family }, Haptic::Medium, 0.2);
            }
            Notice::Collapsing { at, family } => {
                let (color, life) = (color_of(family, feedback), 0.55 * self.scale.slowness as f32);
                feedback.show([effects::inrush(at, 30.0 * length, color, dot, life)]);
                feedback.jolt(Sound::Heartbeat { danger: 1.0 }, Haptic::Light, 0.0);
            }
            Notice::Fizzled => feedback.play(Sound::FeverOver),
            Notice::Supernova { at, reach, charge, family } => {
                feedback.show(effects::supernova(
                    at,
                    reach as f32,
                    color_of(family, feedback),
                    dot,
                ));
                feedback.flash.fire(0.4 + 0.6 * charge as f32);
                feedback.jolt(Sound::Supernova, Haptic::Long, 1.0 + charge as f32);
                self.shock = Some((at, reach, 0.0));
            }
            Notice::Broke(ends) => {
                feedback.show(effects::rubble(ends, dot));
                feedback.jolt(Sound::Thunder, Haptic::Heavy, 1.0);
            }
            Notice::Burst { at, reach } => {
                feedback.show(effects::puff(at, reach as f32, effects::FLAME, dot));
                self.roll(at, 0.4, feedback);
            }
            Notice::Impact { at, reach } => {
                feedback.show(effects::puff(at, reach as f32, effects::FLAME, dot));
                self.shock = self.shock.or(Some((at, reach, 0.0)));
                self.roll(at, 0.9, feedback);
            }
            Notice::Jolt => self.roll(self.tank.sight.centre, 0.7, feedback),
        }
    }

    pub fn update(&mut self, seconds: f32, status: &Status, feedback: &mut Feedback) {
        self.tank.update(seconds, status, feedback);
        if status.outcome == Outcome::Running && seconds > 0.0 {
            let swell = saturating(self.fusing.get(), HALF_SWELL);
            self.sing(feedback, seconds, swell, status.chain);
            self.tremble(feedback, seconds, swell);
        }
        self.fusing.update(seconds);
        for ration in [&mut self.glints, &mut self.breaths, &mut self.rolls] {
            ration.update(seconds);
        }
        self.shock.take_if(|(_, _, age)| {
            *age += f64::from(seconds) / (SHOCK_SECONDS * self.scale.slowness);
            *age >= 1.0
        });
    }

    /// Adds the streaks and the shock, unless the player wants less motion.
    pub fn stir(&self, mood: &mut Mood, settings: &Settings) {
        let shock = self.shock.filter(|_| !settings.reduce_motion).map(|(at, reach, age)| Shock {
            at,
            radius: SHOCK_REACH * reach * age.sqrt(),
            width: 0.5 * reach,
            strength: (1.0 - age) as f32,
        });
        (mood.shock, mood.streaks) =
            (shock.unwrap_or_default(), f32::from(!settings.reduce_motion));
    }

    fn roll(&mut self, at: DVec2, strength: f32, feedback: &mut Feedback) {
        if self.rolls.take() {
            feedback.jolt(
                Sound::Roll { strength, pan: self.tank.pan(at) },
                Haptic::Medium,
                strength,
            );
        }
    }

    /// A grain is always a fusion that has just happened, so a few are heard as themselves.
    fn sing(&mut self, feedback: &mut Feedback, seconds: f32, swell: f32, chain: u32) {
        let climb = (chain / 2).min(MOST_CLIMB) as i32;
        let grains = GRAINS[0] + (GRAINS[1] - GRAINS[0]) * swell;
        self.grain_due = (self.grain_due + grains * seconds).min(1.5);
        if let Some(merge) = self.fresh_merge.take().filter(|_| self.grain_due >= 1.0) {
            // Evenly spaced, they would be a drill.
            self.grain_due -= 0.4 + 1.2 * self.chance();
            let height = 3.0 - self.tank.plan.tier_of(merge.kind) as f32 + 3.0 * self.chance();
            let (degree, pan) = (2 + climb + height as i32, self.tank.pan(merge.at));
            feedback.play(Sound::Grain { degree, swell, pan });
        }
        if swell >= BED_FROM && self.breaths.take() {
            let degree = climb + (3.0 * self.chance()) as i32;
            feedback.play(Sound::Shimmer { degree, swell });
        }
    }

    fn tremble(&mut self, feedback: &mut Feedback, seconds: f32, swell: f32) {
        if swell >= BED_FROM {
            feedback.shake.raise_to(TREMOR * swell * swell);
        }
        self.tap_due += TAPS * (swell - TAPS_FROM).max(0.0) * seconds;
        if self.tap_due >= 1.0 {
            self.tap_due = 0.0;
            feedback.buzz(if swell < HARD_TAPS_FROM { Haptic::Light } else { Haptic::Medium });
        }
    }

    /// From 0 to 1.
    fn chance(&mut self) -> f32 {
        self.random.next_u32() as f32 / u32::MAX as f32
    }
}

fn color_of(family: u8, feedback: &Feedback) -> [u8; 3] {
    FAMILY_COLORS[usize::from(family)][usize::from(feedback.settings.color_blind)]
}

//! What is seen, heard and felt of the rules that every tank has. A game adds its merges.

mod moves;
mod sight;
mod signals;

use orbstorm_engine::glam::DVec2;
use orbstorm_runs::rules::Outcome;
use orbstorm_shell::audio::{STEREO_WIDTH, Sound};
use orbstorm_shell::haptics::Haptic;

use super::rules::{Notice, Phase, Plan, Status};
use crate::kit::Feedback;
use crate::kit::feedback::effects::{self, Tier};
use moves::Cast;
use signals::Signals;

pub use sight::Sight;

/// A body that only bobs over the line stays under this much danger.
const HEARTBEAT_FROM: f32 = 0.1;
/// Seconds between beats, with no danger and at its height.
const SLOWEST_BEAT: f32 = 0.8;
const QUICKEST_BEAT: f32 = 0.4;
const BIG_BANG_FLASH: f32 = 1.0;
pub struct Reactions {
    pub plan: Plan,
    pub sight: Sight,
    pub last_merge: DVec2,
    /// Unknown until the first update, since a run may be resumed.
    best_tier: Option<usize>,
    signals: Option<Signals>,
    until_heartbeat: f32,
}

impl Reactions {
    pub fn new(plan: &Plan, feedback: &mut Feedback) -> Self {
        feedback.strength = plan.effects;
        let (plan, sight) = (plan.clone(), Sight::whole(&plan.tank));
        Self {
            plan,
            sight,
            last_merge: sight.centre,
            best_tier: None,
            signals: None,
            until_heartbeat: 0.0,
        }
    }

    /// It passes over what merges earn, which each game shows in its own way.
    pub fn on_notice(&mut self, notice: Notice, feedback: &mut Feedback) {
        match notice {
            Notice::Began => {
                let (middle, width) =
                    (Sight::whole(&self.plan.tank).centre, self.plan.tank.width as f32);
                feedback.show_large(effects::big_bang(middle, width, self.colors(feedback)));
                feedback.flash.fire(BIG_BANG_FLASH);
                feedback.jolt(Sound::BigBang, Haptic::Medium, 0.8);
            }
            Notice::FeverEnded => feedback.play(Sound::FeverOver),
            Notice::Cast { what, at, kind } => {
                let color = self.plan.colors(feedback.settings.color_blind)[usize::from(kind)];
                let cast = Cast { plan: &self.plan, at, color, dot: feedback.dot() };
                feedback.delayed.extend(cast.script(what));
                feedback.jolt(Sound::Cast(what), Haptic::Heavy, 1.0);
            }
            Notice::Weather(Phase::Warning) => feedback.jolt(Sound::Warning, Haptic::Light, 0.0),
            Notice::Weather(Phase::Storm) => feedback.jolt(Sound::Thunder, Haptic::Medium, 0.5),
            Notice::Weather(Phase::Calm) => feedback.play(Sound::AllClear),
            Notice::Ended(Outcome::Won) => {
                feedback.show_large(effects::confetti(
                    self.sight.centre,
                    self.colors(feedback),
                    700.0,
                ));
                feedback.jolt(Sound::Won, Haptic::Long, 0.0);
            }
            Notice::Ended(_) => feedback.jolt(Sound::Lost, Haptic::Heavy, 1.0),
            _ => {}
        }
    }

    pub fn begin_fever(&self, feedback: &mut Feedback) {
        feedback.show_large(effects::gold_rush(self.last_merge, self.plan.tank.width as f32));
        feedback.banners.raise("FEVER! x2".into(), 2.0, 1.4);
        feedback.jolt(Sound::Fever, Haptic::Long, 0.0);
    }

    pub fn update(&mut self, seconds: f32, status: &Status, feedback: &mut Feedback) {
        let signals = Signals::of(&self.plan, status);
        if let Some(before) = self.signals.replace(signals) {
            signals.since(before).for_each(|sound| feedback.play(sound));
        }
        self.beat_heart(seconds, status, feedback);
        self.greet(status.tally.best_tier.min(self.plan.ladder.top()), feedback);
    }

    fn beat_heart(
        &mut self,
        seconds: f32,
        &Status { danger, outcome, .. }: &Status,
        feedback: &mut Feedback,
    ) {
        self.until_heartbeat -= seconds;
        if self.until_heartbeat < 0.0 && danger >= HEARTBEAT_FROM && outcome == Outcome::Running {
            self.until_heartbeat = SLOWEST_BEAT + (QUICKEST_BEAT - SLOWEST_BEAT) * danger;
            feedback.jolt(Sound::Heartbeat { danger }, Haptic::Light, 0.0);
        }
    }

    /// Marks the first of each tier that has to be made, since it is never dealt.
    fn greet(&mut self, best_tier: usize, feedback: &mut Feedback) {
        let step = &self.plan.ladder.tiers[best_tier];
        if self.best_tier.replace(best_tier).is_some_and(|old| best_tier > old) && step.dealt == 0 {
            feedback.banners.raise(format!("{}!", step.name.to_uppercase()), 1.4, 1.2);
            feedback.play(Sound::NewTier { weight: self.tier(best_tier, feedback).weight });
        }
    }

    pub fn tier(&self, rank: usize, feedback: &Feedback) -> Tier {
        let step = &self.plan.ladder.tiers[rank];
        let color = step.color_for(feedback.settings.color_blind);
        Tier::new(rank, self.plan.ladder.top(), step.radius, color)
    }

    /// From the top tier down.
    pub fn colors(&self, feedback: &Feedback) -> [[u8; 3]; 6] {
        let top = self.plan.ladder.top();
        std::array::from_fn(|below| self.tier(top.saturating_sub(below), feedback).color)
    }

    pub fn pan(&self, at: DVec2) -> f32 {
        (STEREO_WIDTH * self.sight.side(at)) as f32
    }
}

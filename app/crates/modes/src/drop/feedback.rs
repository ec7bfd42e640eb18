//! A merge is felt as soon as the engine reports it. What needs its points waits for the rules.

use std::ops::Range;

use orbstorm_engine::{Events, Impact, Merge};
use orbstorm_runs::rules::grouped;
use orbstorm_runs::run::RunEvent;
use orbstorm_shell::audio::{Pop, Sound};
use orbstorm_shell::haptics::Haptic;

use crate::kit::Feedback;
use crate::kit::feedback::effects::{self, burst, implosion, ring};
use crate::kit::tank::feedback::Reactions;
use crate::kit::tank::rules::{Chain, Notice, Plan};

/// Merges leave room in a frame for this many other effects.
const ROOM_KEPT: usize = 64;
/// Of one tick's merges, this many are shown. All count towards the chain.
const MOST_MERGES_A_TICK: usize = 16;
/// Past this link, sparks would leave the screen unseen and rings would be discs.
const LONGEST_SHOWN_CHAIN: u32 = 24;
/// Tiers from this weight up draw matter in as they form: Giants, on the usual ladder.
const IMPLODES_FROM: f32 = 0.65;
/// In units/s: from a pile settling, which is silent, to a fall from the hand to the floor.
const THUD_SPEEDS: Range<f64> = 130.0..1400.0;
pub struct DropReactions {
    pub tank: Reactions,
    pub(super) chain: Chain,
}

impl DropReactions {
    pub fn new(plan: &Plan, feedback: &mut Feedback) -> Self {
        Self { tank: Reactions::new(plan, feedback), chain: Chain::default() }
    }

    pub fn on_event(&mut self, event: &RunEvent<Notice>, feedback: &mut Feedback) {
        match event {
            RunEvent::Events(events) => self.on_events(events, feedback),
            &RunEvent::Notice(notice) => self.on_notice(notice, feedback),
        }
    }

    fn on_events(&mut self, events: &Events, feedback: &mut Feedback) {
        // The list is in order of id, so a stride through it takes from all over the tank.
        let stride = events.merges.len().div_ceil(MOST_MERGES_A_TICK);
        for index in 0..events.merges_by_kind.iter().sum::<u32>() as usize {
            let link = self.chain.extend(events.tick);
            if let Some(merge) = events.merges.get(index).filter(|_| index % stride == 0) {
                self.on_merge(merge, link, feedback);
            }
        }
        if let Some(impact) = &events.strongest_impact {
            self.on_impact(impact, feedback);
        }
    }

    fn on_merge(
        &mut self,
        &Merge { at, kind, into, .. }: &Merge,
        link: u32,
        feedback: &mut Feedback,
    ) {
        let tier = self.tank.tier(self.tank.plan.tier_of(into.unwrap_or(kind)), feedback);
        // Where chains do not score, only the pop climbs.
        let chain = if self.tank.plan.chains { link.min(LONGEST_SHOWN_CHAIN) } else { 1 };
        if feedback.room() > ROOM_KEPT {
            feedback.show([burst(at, tier, chain), ring(at, tier, chain)]);
            feedback.show((tier.weight >= IMPLODES_FROM).then(|| implosion(at, tier)));
        }
        feedback
            .shake
            .add((0.08 + 0.06 * chain as f32 + 0.02 * tier.rank as f32) * self.tank.plan.effects);
        feedback.play(Sound::Pop(Pop { chain: link, weight: tier.weight, pan: self.tank.pan(at) }));
        feedback.buzz(match (chain, tier.rank) {
            (4.., _) => Haptic::Heavy,
            (_, 5..) => Haptic::Medium,
            _ => Haptic::Light,
        });
        self.tank.last_merge = at;
    }

    fn on_impact(&mut self, &Impact { at, kind, speed, .. }: &Impact, feedback: &mut Feedback) {
        let Range { start: floor, end: ceiling } = THUD_SPEEDS;
        if speed >= floor {
            feedback.play(Sound::Thud {
                intensity: ((speed - floor) / (ceiling - floor)).min(1.0) as f32,
                weight: self.tank.tier(self.tank.plan.tier_of(kind), feedback).weight,
                pan: self.tank.pan(at),
            });
        }
    }

    fn on_notice(&mut self, notice: Notice, feedback: &mut Feedback) {
        let (tank, width) = (&self.tank, self.tank.plan.tank.width as f32);
        match notice {
            Notice::Dropped { at, tier } => {
                feedback.show([effects::puff(at, tank.tier(tier, feedback))]);
                feedback.play(Sound::Drop { pan: tank.pan(at) });
            }
            Notice::Scored { at, points, chain, multiplier, .. } => {
                feedback.texts.add(at, &grouped(points), chain, multiplier);
            }
            Notice::FeverBegan => tank.begin_fever(feedback),
            Notice::Vanished { at, bonus } => {
                feedback.show(effects::gold_rush(at, width));
                feedback.show(effects::confetti(at, tank.colors(feedback), 500.0));
                feedback.banners.raise(format!("BONUS! +{}", grouped(bonus)), 2.0, 1.8);
                feedback.jolt(Sound::Bonus, Haptic::Long, 1.0);
            }
            Notice::Supernova { at, bonus } => {
                feedback.show(effects::supernova(at, width, tank.colors(feedback)));
                feedback.flash.fire(1.8);
                feedback.banners.raise(format!("SUPERNOVA! +{}", grouped(bonus)), 2.2, 2.0);
                feedback.jolt(Sound::Supernova, Haptic::Long, 3.0);
            }
            _ => self.tank.on_notice(notice, feedback),
        }
    }
}

//! Turns what happens in a run into particles, words, shake, flash, sounds and buzzes. It has no
//! GPU and no clock, and changes no rule.
//!
//! A merge is felt as soon as the engine reports it. What needs its points waits for the rules.

mod captions;
mod crowd;
mod cues;
pub mod effects;
mod flourish;
mod moves;
mod pace;
mod pools;
mod screen;
mod sight;
mod signals;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Range;

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Camera, Effect, Events, Impact, Merge};

use crate::audio::{Pop, STEREO_WIDTH, Sound};
use crate::haptics::Haptic;
use crate::rules::{Chain, Move, Notice, Outcome, Phase, Plan, Status, grouped};
use crate::run::News;
use crate::storage::Settings;
use captions::{Banners, ScoreTexts};
use crowd::Crowd;
use cues::Cues;
use moves::{Cast, Script};
use screen::{Flash, Shake};
use sight::Sight;
use signals::Signals;

pub use captions::{Banner, ScoreText};
pub use cues::Cue;
pub use effects::{Tier, burst, implosion, ring};
pub use flourish::Flourish;

/// Merges stop adding to the effects that wait at the first of these, and all else at the second.
const MOST_MERGE_EFFECTS: usize = 192;
const MOST_EFFECTS: usize = 256;
/// Of one tick's merges, this many are shown. All count towards the chain.
const MOST_MERGES_A_TICK: usize = 16;
/// Past this link, sparks would leave the screen unseen and rings would be discs.
const LONGEST_SHOWN_CHAIN: u32 = 24;
/// Tiers from this weight up draw matter in as they form: Giants, on the usual ladder.
const IMPLODES_FROM: f32 = 0.65;
/// In units/s: from a pile settling, which is silent, to a fall from the hand to the floor.
const THUD_SPEEDS: Range<f64> = 130.0..1400.0;
/// A body that only bobs over the line stays under this much danger.
const HEARTBEAT_FROM: f32 = 0.1;
/// Seconds between beats, with no danger and at its height.
const SLOWEST_BEAT: f32 = 0.8;
const QUICKEST_BEAT: f32 = 0.4;
const BIG_BANG_FLASH: f32 = 1.0;
/// What stands for the tank's width in Fever's ring, in dots, where the tank is vast.
const FEVER_WIDTH: f32 = 300.0;

/// The feel of one run. In each frame: `hear` the news, `update`, and then take what is due.
pub struct Feel {
    plan: Plan,
    /// As last given.
    settings: Settings,
    sight: Sight,
    /// Only a Storm level has one.
    crowd: Option<Box<Crowd>>,
    chain: Chain,
    last_merge: DVec2,
    /// Unknown until the first update, since a run may be resumed.
    best_tier: Option<usize>,
    signals: Option<Signals>,
    until_heartbeat: f32,
    script: Script,
    effects: VecDeque<Effect>,
    cues: Cues,
    shake: Shake,
    flash: Flash,
    texts: ScoreTexts,
    banners: Banners,
}

impl Feel {
    pub fn new(plan: &Plan) -> Self {
        Self {
            plan: plan.clone(),
            settings: Settings::default(),
            sight: Sight::whole(&plan.tank),
            crowd: plan.swarm.as_ref().map(|_| Box::new(Crowd::new(plan))),
            chain: Chain::default(),
            last_merge: middle(plan),
            best_tier: None,
            signals: None,
            until_heartbeat: 0.0,
            script: Script::new(),
            effects: VecDeque::new(),
            cues: Cues::default(),
            shake: Shake::default(),
            flash: Flash::default(),
            texts: ScoreTexts::new(),
            banners: Banners::default(),
        }
    }

    /// Tells it what is on screen. That matters only in a Storm level, where the view moves.
    pub fn look_through(&mut self, camera: &Camera) {
        if self.crowd.is_some() {
            self.sight = Sight::of(camera);
            self.texts.dot = self.sight.dot().into();
        }
    }

    pub fn hear(&mut self, news: &News, settings: &Settings) {
        self.settings.clone_from(settings);
        let mut crowd = self.crowd.take();
        match (news, &mut crowd) {
            (News::Events(events), Some(crowd)) => crowd.on_events(self, events),
            (News::Events(events), None) => self.on_events(events),
            (&News::Notice(notice), crowd) => {
                if !crowd.as_mut().is_some_and(|crowd| crowd.on_notice(self, notice)) {
                    self.on_notice(notice);
                }
            }
        }
        self.crowd = crowd;
    }

    /// Lets time pass. The limit on flashes holds by these seconds, so they must not run faster
    /// than real ones, even in a fast replay.
    pub fn update(&mut self, seconds: f32, status: &Status, settings: &Settings) {
        self.settings.clone_from(settings);
        if let Some(mut crowd) = self.crowd.take() {
            crowd.update(self, seconds, status);
            self.crowd = Some(crowd);
        }
        self.follow_script(seconds);
        self.signal(status);
        self.shake.update(seconds);
        self.flash.update(seconds);
        self.texts.update(seconds);
        self.banners.update(seconds);
        self.beat_heart(seconds, status);
        self.greet(status.tally.best_tier.min(self.plan.ladder.top()));
    }

    /// For [`Particles::emit`](orbstorm_engine::Particles::emit).
    pub fn next_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    pub fn next_cue(&mut self) -> Option<Cue> {
        self.cues.take()
    }

    /// How far to move a camera that shows the whole tank, in units.
    pub fn shake(&self) -> DVec2 {
        let dot = self.plan.swarm.as_ref().map_or(1.0, |_| Sight::whole(&self.plan.tank).dot());
        if self.settings.reduce_motion { DVec2::ZERO } else { self.shake.offset() * f64::from(dot) }
    }

    /// From 0 to 1.8.
    pub fn flash(&self) -> f32 {
        if self.settings.reduce_flashes { 0.0 } else { self.flash.level }
    }

    pub fn banner(&self) -> Option<Banner<'_>> {
        self.banners.shown()
    }

    pub fn score_texts(&self) -> impl Iterator<Item = ScoreText<'_>> {
        self.texts.shown(self.settings.reduce_motion)
    }

    fn on_events(&mut self, events: &Events) {
        // The list is in order of id, so a stride through it takes from all over the tank.
        let stride = events.merges.len().div_ceil(MOST_MERGES_A_TICK);
        for index in 0..events.merges_by_kind.iter().sum::<u32>() as usize {
            let link = self.chain.extend(events.tick);
            if let Some(merge) = events.merges.get(index).filter(|_| index % stride == 0) {
                self.on_merge(merge, link);
            }
        }
        if let Some(impact) = &events.strongest_impact {
            self.on_impact(impact);
        }
    }

    fn on_merge(&mut self, &Merge { at, kind, into, .. }: &Merge, link: u32) {
        let tier = self.tier(self.plan.tier_of(into.unwrap_or(kind)));
        // Where chains do not score, only the pop climbs.
        let chain = if self.plan.chains { link.min(LONGEST_SHOWN_CHAIN) } else { 1 };
        if self.effects.len() < MOST_MERGE_EFFECTS {
            self.show([burst(at, tier, chain), ring(at, tier, chain)]);
            self.show((tier.weight >= IMPLODES_FROM).then(|| implosion(at, tier)));
        }
        self.shake.add((0.08 + 0.06 * chain as f32 + 0.02 * tier.rank as f32) * self.plan.effects);
        self.cues.play(Sound::Pop(Pop { chain: link, weight: tier.weight, pan: self.pan(at) }));
        self.buzz(match (chain, tier.rank) {
            (4.., _) => Haptic::Heavy,
            (_, 5..) => Haptic::Medium,
            _ => Haptic::Light,
        });
        self.last_merge = at;
    }

    fn on_impact(&mut self, &Impact { at, kind, speed, .. }: &Impact) {
        let Range { start: floor, end: ceiling } = THUD_SPEEDS;
        if speed >= floor {
            self.cues.play(Sound::Thud {
                intensity: ((speed - floor) / (ceiling - floor)).min(1.0) as f32,
                weight: self.tier(self.plan.tier_of(kind)).weight,
                pan: self.pan(at),
            });
        }
    }

    fn on_notice(&mut self, notice: Notice) {
        let width = self.plan.tank.width as f32;
        match notice {
            Notice::Began => {
                self.show_large(effects::big_bang(middle(&self.plan), width, self.colors()));
                self.flash.fire(BIG_BANG_FLASH);
                self.jolt(Sound::BigBang, Haptic::Medium, 0.8);
            }
            Notice::Dropped { at, tier } => {
                self.show([effects::puff(at, self.tier(tier))]);
                self.cues.play(Sound::Drop { pan: self.pan(at) });
            }
            Notice::Scored { at, points, chain, multiplier, .. } => {
                self.texts.add(at, &grouped(points), chain, multiplier);
            }
            Notice::FeverBegan => self.begin_fever(Haptic::Long),
            Notice::FeverEnded => self.cues.play(Sound::FeverOver),
            Notice::Vanished { at, bonus } => {
                self.show(effects::gold_rush(at, width));
                self.show(effects::confetti(at, self.colors(), 500.0));
                self.banners.raise(format!("BONUS! +{}", grouped(bonus)), 2.0, 1.8);
                self.jolt(Sound::Bonus, Haptic::Long, 1.0);
            }
            Notice::Supernova { at, bonus } => {
                self.show(effects::supernova(at, width, self.colors()));
                self.flash.fire(1.8);
                self.banners.raise(format!("SUPERNOVA! +{}", grouped(bonus)), 2.2, 2.0);
                self.jolt(Sound::Supernova, Haptic::Long, 3.0);
            }
            Notice::Cast { what, at, kind } => self.cast(what, at, kind),
            Notice::Weather(Phase::Warning) => self.jolt(Sound::Warning, Haptic::Light, 0.0),
            Notice::Weather(Phase::Storm) => self.jolt(Sound::Thunder, Haptic::Medium, 0.5),
            Notice::Weather(Phase::Calm) => self.cues.play(Sound::AllClear),
            Notice::Ended(Outcome::Won) => {
                self.show_large(effects::confetti(self.sight.centre, self.colors(), 700.0));
                self.jolt(Sound::Won, Haptic::Long, 0.0);
            }
            Notice::Ended(_) => self.jolt(Sound::Lost, Haptic::Heavy, 1.0),
        }
    }

    fn begin_fever(&mut self, haptic: Haptic) {
        let width = match self.plan.swarm {
            Some(_) => FEVER_WIDTH * self.sight.dot(),
            None => self.plan.tank.width as f32,
        };
        self.show_large(effects::gold_rush(self.last_merge, width));
        self.banners.raise("FEVER! x2".into(), 2.0, 1.4);
        self.jolt(Sound::Fever, haptic, 0.0);
    }

    fn cast(&mut self, what: Move, at: DVec2, kind: u8) {
        let color = self.plan.colors(self.settings.color_blind)[usize::from(kind)];
        self.script.extend(Cast { plan: &self.plan, at, color, dot: self.dot() }.script(what));
        self.jolt(Sound::Cast(what), Haptic::Heavy, 1.0);
    }

    fn follow_script(&mut self, seconds: f32) {
        let due = self.script.extract_if(.., |(delay, _)| {
            *delay -= seconds;
            *delay <= 0.0
        });
        let due: Vec<_> = due.map(|(_, effect)| effect).collect();
        self.show(due);
    }

    fn signal(&mut self, status: &Status) {
        let signals = Signals::of(&self.plan, status);
        if let Some(before) = self.signals.replace(signals) {
            signals.since(before).for_each(|sound| self.cues.play(sound));
        }
    }

    fn beat_heart(&mut self, seconds: f32, &Status { danger, outcome, .. }: &Status) {
        self.until_heartbeat -= seconds;
        if self.until_heartbeat < 0.0 && danger >= HEARTBEAT_FROM && outcome == Outcome::Running {
            self.until_heartbeat = SLOWEST_BEAT + (QUICKEST_BEAT - SLOWEST_BEAT) * danger;
            self.jolt(Sound::Heartbeat { danger }, Haptic::Light, 0.0);
        }
    }

    /// Marks the first of each tier that has to be made, since it is never dealt.
    fn greet(&mut self, best_tier: usize) {
        let step = &self.plan.ladder.tiers[best_tier];
        if self.best_tier.replace(best_tier).is_some_and(|old| best_tier > old) && step.dealt == 0 {
            self.banners.raise(format!("{}!", step.name.to_uppercase()), 1.4, 1.2);
            self.cues.play(Sound::NewTier { weight: self.tier(best_tier).weight });
        }
    }

    fn jolt(&mut self, sound: Sound, haptic: Haptic, shake: f32) {
        self.cues.play(sound);
        self.buzz(haptic);
        self.shake.raise_to(shake * self.plan.effects);
    }

    fn buzz(&mut self, haptic: Haptic) {
        if self.settings.haptics {
            self.cues.buzz(haptic);
        }
    }

    fn show(&mut self, effects: impl IntoIterator<Item = Effect>) {
        let (calm, room) = (self.settings.reduce_motion, MOST_EFFECTS - self.effects.len());
        let dot = self.dot();
        let allowed = |effect| if calm { effects::calmed(effect, dot) } else { Some(effect) };
        self.effects.extend(effects.into_iter().filter_map(allowed).take(room));
    }

    fn show_large(&mut self, effects: impl IntoIterator<Item = Effect>) {
        let dot = self.dot();
        self.show(effects.into_iter().map(|effect| effects::magnified(effect, dot)));
    }

    /// The units in a dot of the screen.
    fn dot(&self) -> f32 {
        if self.plan.swarm.is_some() { self.sight.dot() } else { 1.0 }
    }

    fn tier(&self, rank: usize) -> Tier {
        Tier::on(&self.plan.ladder, rank, self.settings.color_blind)
    }

    /// From the top tier down.
    fn colors(&self) -> [[u8; 3]; 6] {
        std::array::from_fn(|below| self.tier(self.plan.ladder.top().saturating_sub(below)).color)
    }

    fn pan(&self, at: DVec2) -> f32 {
        (STEREO_WIDTH * self.sight.side(at)) as f32
    }
}

fn middle(plan: &Plan) -> DVec2 {
    DVec2::new(plan.tank.width, plan.tank.height) / 2.0
}

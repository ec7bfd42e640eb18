//! The feel of a Storm level, where merges are too many to feel one by one.
//!
//! The eye gets a sample of those on screen. The ear and the hand get their rate, as a multiple of
//! the level's own, so that every size swells and falls over the same range.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Events, Merge};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::captions::abridged;
use super::pace::{Rate, Ration, saturating};
use super::pools::{Pool, Pools};
use super::{Feel, Tier, effects};
use crate::audio::Sound;
use crate::haptics::Haptic;
use crate::rules::{Notice, Outcome, Plan, Status};

/// Merges for each body of rain: what rain makes by itself, and how many more are half a swell.
const DRIZZLE: f32 = 0.5;
const HALF_SWELL: f32 = 3.0;
/// Seconds over which the rates of merges and of Supernovas are taken.
const SWELL_MEMORY: f32 = 0.35;
const THUNDER_MEMORY: f32 = 1.0;
/// Over these seconds a steady swell loses this share of itself, as a steady noise does to the ear.
const HABIT_SECONDS: f32 = 12.0;
const HABIT: f32 = 0.35;

/// Bursts a second on screen when merges come at the level's own rate, and at the most.
const USUAL_BURSTS: f64 = 24.0;
const MOST_BURSTS: f32 = 240.0;
/// Supernovas drawn in a second, at the most.
const MOST_BLASTS: f32 = 8.0;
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
/// Supernovas for each body of rain, at which thunder has half its strength.
const HALF_THUNDER: f32 = 0.04;
/// Seconds from one Supernova that is an occasion to the next: the least, and the most. It is the
/// least for each of those in the last `FUSS_MEMORY` seconds.
const REST: [f32; 2] = [2.5, 30.0];
const FUSS_MEMORY: f32 = 5.0;

pub struct Crowd {
    /// Of each kind: in the usual palette, and the colour-blind one.
    colors: [Vec<[u8; 3]>; 2],
    random: Pcg32,
    /// Both for each body of rain.
    merges: Rate,
    supernovas: Rate,
    /// Of the rules' notices of Supernovas.
    fuss: Rate,
    since_occasion: f32,
    habit: f32,
    /// The latest since the last frame.
    fresh_merge: Option<Merge>,
    /// Each is due at 1.
    burst_due: f32,
    grain_due: f32,
    tap_due: f32,
    bursts: Ration,
    blasts: Ration,
    breaths: Ration,
    rolls: Ration,
    long_buzzes: Ration,
    pools: Pools,
}

impl Crowd {
    pub fn new(plan: &Plan) -> Self {
        Self {
            colors: [false, true].map(|color_blind| plan.colors(color_blind)),
            random: Pcg32::new(plan.seed, 0),
            merges: Rate::over(SWELL_MEMORY),
            supernovas: Rate::over(THUNDER_MEMORY),
            fuss: Rate::over(FUSS_MEMORY),
            since_occasion: f32::INFINITY,
            habit: 0.0,
            fresh_merge: None,
            burst_due: 0.0,
            grain_due: 1.0,
            tap_due: 0.0,
            bursts: Ration::new(MOST_BURSTS, MOST_BURSTS / 15.0),
            blasts: Ration::new(MOST_BLASTS, 3.0),
            breaths: Ration::every(0.5),
            rolls: Ration::every(0.35),
            long_buzzes: Ration::every(8.0),
            pools: Pools::new(),
        }
    }

    pub fn on_events(&mut self, feel: &mut Feel, events: &Events) {
        let plan = &feel.plan;
        for (kind, &pairs) in (0..=u8::MAX).zip(&events.merges_by_kind) {
            let share = pairs as f32 / plan.crowd() as f32;
            self.merges.add(share);
            self.supernovas.add(if plan.tier_of(kind) == plan.ladder.top() { share } else { 0.0 });
        }
        let usual = plan.crowd() * feel.sight.share_of(&plan.tank);
        let (shown_share, sight) = ((USUAL_BURSTS / usual).min(1.0) as f32, feel.sight);
        let reach = plan.supernova.unwrap_or(0.0);
        // The list is in order of id, so always starting at its head would favour one place.
        let start = self.random.next_u32() as usize % events.merges.len().max(1);
        let (head, tail) = events.merges.split_at(start);
        self.fresh_merge = tail.first().copied().or(self.fresh_merge);
        for merge in tail.iter().chain(head) {
            match merge.into {
                None if sight.sees(merge.at, reach) && self.blasts.take() => {
                    let color = self.tier(feel, merge.kind).color;
                    feel.show(effects::blast(merge.at, reach as f32, color, sight.dot()));
                }
                Some(kind) if sight.sees(merge.at, 0.0) => {
                    self.burst_due += shown_share;
                    if self.burst_due >= 1.0 {
                        self.burst_due -= 1.0;
                        self.burst(feel, merge.at, kind);
                    }
                }
                _ => {}
            }
        }
    }

    /// Returns whether the notice has been dealt with.
    pub fn on_notice(&mut self, feel: &mut Feel, notice: Notice) -> bool {
        match notice {
            Notice::Scored { at, points, chain, multiplier, .. } => {
                if feel.sight.sees(at, 0.0) {
                    self.pools.add(Pool { at, points, chain, multiplier }, feel.sight.dot());
                }
            }
            Notice::Supernova { at, bonus } => self.on_supernova(feel, at, bonus),
            Notice::FeverBegan => feel.begin_fever(self.long_buzz()),
            _ => return false,
        }
        true
    }

    pub fn update(&mut self, feel: &mut Feel, seconds: f32, status: &Status) {
        if let Some(pool) = self.pools.update(seconds) {
            feel.texts.add(pool.at, &abridged(pool.points), pool.chain, pool.multiplier);
        }
        let rise = saturating(self.merges.get() - DRIZZLE, HALF_SWELL);
        self.habit += (rise - self.habit) * (seconds / HABIT_SECONDS).min(1.0);
        if status.outcome == Outcome::Running && seconds > 0.0 {
            let swell = (rise - HABIT * self.habit).max(0.0);
            self.sing(feel, seconds, swell, status.chain);
            self.tremble(feel, seconds, swell);
        }
        self.since_occasion += seconds;
        for rate in [&mut self.merges, &mut self.supernovas, &mut self.fuss] {
            rate.update(seconds);
        }
        let Self { bursts, blasts, breaths, rolls, long_buzzes, .. } = self;
        for ration in [bursts, blasts, breaths, rolls, long_buzzes] {
            ration.update(seconds);
        }
    }

    fn burst(&mut self, feel: &mut Feel, at: DVec2, kind: u8) {
        if self.bursts.take() {
            feel.show(effects::glint(at, self.tier(feel, kind), feel.sight.dot()));
            feel.last_merge = at;
        }
    }

    fn on_supernova(&mut self, feel: &mut Feel, at: DVec2, bonus: u64) {
        let rest = (REST[0] * FUSS_MEMORY * self.fuss.get()).clamp(REST[0], REST[1]);
        self.fuss.add(1.0);
        if self.since_occasion >= rest {
            self.since_occasion = 0.0;
            feel.flash.fire(1.0);
            feel.banners.raise(format!("SUPERNOVA! +{}", abridged(bonus)), 2.2, 1.6);
            feel.jolt(Sound::Supernova, self.long_buzz(), 2.0);
        } else if self.rolls.take() {
            let strength = saturating(self.supernovas.get(), HALF_THUNDER);
            // With so many, one place is as true as another, and thunder should wander.
            let pan = feel.pan(at) + 0.6 * (self.chance() - 0.5);
            feel.cues.play(Sound::Roll { strength, pan });
            feel.shake.raise_to(0.6 * strength * strength);
        }
    }

    /// A grain is always a merge that has just happened, so a few are heard as themselves.
    fn sing(&mut self, feel: &mut Feel, seconds: f32, swell: f32, chain: u32) {
        let climb = (chain / 2).min(MOST_CLIMB) as i32;
        let grains = GRAINS[0] + (GRAINS[1] - GRAINS[0]) * swell;
        self.grain_due = (self.grain_due + grains * seconds).min(1.5);
        if let Some(merge) = self.fresh_merge.take().filter(|_| self.grain_due >= 1.0) {
            // Evenly spaced, they would be a drill.
            self.grain_due -= 0.4 + 1.2 * self.chance();
            let height = 3.0 * (1.0 - self.tier(feel, merge.kind).weight) + 3.0 * self.chance();
            let (degree, pan) = (2 + climb + height as i32, feel.pan(merge.at));
            feel.cues.play(Sound::Grain { degree, swell, pan });
        }
        if swell >= BED_FROM && self.breaths.take() {
            let degree = climb + (3.0 * self.chance()) as i32;
            feel.cues.play(Sound::Shimmer { degree, swell });
        }
    }

    fn tremble(&mut self, feel: &mut Feel, seconds: f32, swell: f32) {
        feel.shake.raise_to(TREMOR * swell * swell);
        self.tap_due += TAPS * (swell - TAPS_FROM).max(0.0) * seconds;
        if self.tap_due >= 1.0 {
            self.tap_due = 0.0;
            feel.buzz(if swell < HARD_TAPS_FROM { Haptic::Light } else { Haptic::Medium });
        }
    }

    fn long_buzz(&mut self) -> Haptic {
        if self.long_buzzes.take() { Haptic::Long } else { Haptic::Heavy }
    }

    fn tier(&self, feel: &Feel, kind: u8) -> Tier {
        let color = self.colors[usize::from(feel.settings.color_blind)][usize::from(kind)];
        Tier { color, ..feel.tier(feel.plan.tier_of(kind)) }
    }

    /// From 0 to 1.
    fn chance(&mut self) -> f32 {
        self.random.next_u32() as f32 / u32::MAX as f32
    }
}

//! Storm's feedback, where merges are too many to feel one by one.
//!
//! The eye gets a sample of those on screen. The ear and the hand get their rate, as a multiple of
//! the level's own, so that every size swells and falls over the same range.

mod effects;
mod pace;
mod pools;

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Camera, Events, Merge};
use orbstorm_runs::rules::Outcome;
use orbstorm_runs::run::RunEvent;
use orbstorm_shell::audio::Sound;
use orbstorm_shell::haptics::Haptic;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::kit::Feedback;
use crate::kit::feedback::captions::abridged;
use crate::kit::feedback::effects::Tier;
use crate::kit::tank::feedback::{Reactions, Sight};
use crate::kit::tank::rules::{Notice, Plan, Status};
use pace::{Rate, Ration, saturating};
use pools::{Pool, Pools};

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

/// What stands for the tank's width in Fever's ring, in dots, where the tank is vast.
const FEVER_WIDTH: f32 = 300.0;

pub struct StormReactions {
    pub tank: Reactions,
    /// That the tractor was last tuned to.
    family: Option<u8>,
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

impl StormReactions {
    pub fn new(plan: &Plan, feedback: &mut Feedback) -> Self {
        Self {
            tank: Reactions::new(plan, feedback),
            family: None,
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

    /// Tells it what is on screen.
    pub fn look_through(&mut self, camera: &Camera, feedback: &mut Feedback) {
        self.tank.sight = Sight::of(camera);
        feedback.set_dot(self.tank.sight.dot());
    }

    pub fn on_event(&mut self, event: &RunEvent<Notice>, feedback: &mut Feedback) {
        match event {
            RunEvent::Events(events) => self.on_events(feedback, events),
            &RunEvent::Notice(notice) => self.on_notice(feedback, notice),
        }
    }

    fn on_events(&mut self, feedback: &mut Feedback, events: &Events) {
        let plan = &self.tank.plan;
        for (kind, &pairs) in (0..=u8::MAX).zip(&events.merges_by_kind) {
            let share = pairs as f32 / plan.crowd as f32;
            self.merges.add(share);
            self.supernovas.add(if plan.tier_of(kind) == plan.ladder.top() { share } else { 0.0 });
        }
        let usual = plan.crowd * self.tank.sight.share_of(&plan.tank);
        let (shown_share, sight) = ((USUAL_BURSTS / usual).min(1.0) as f32, self.tank.sight);
        let reach = plan.supernova.unwrap_or(0.0);
        // The list is in order of id, so always starting at its head would favour one place.
        let start = self.random.next_u32() as usize % events.merges.len().max(1);
        let (head, tail) = events.merges.split_at(start);
        self.fresh_merge = tail.first().copied().or(self.fresh_merge);
        for merge in tail.iter().chain(head) {
            match merge.into {
                None if sight.sees(merge.at, reach) && self.blasts.take() => {
                    let color = self.tier(feedback, merge.kind).color;
                    feedback.show(effects::blast(merge.at, reach as f32, color, sight.dot()));
                }
                Some(kind) if sight.sees(merge.at, 0.0) => {
                    self.burst_due += shown_share;
                    if self.burst_due >= 1.0 {
                        self.burst_due -= 1.0;
                        self.burst(feedback, merge.at, kind);
                    }
                }
                _ => {}
            }
        }
    }

    fn on_notice(&mut self, feedback: &mut Feedback, notice: Notice) {
        match notice {
            Notice::Scored { at, points, chain, multiplier, .. } => {
                if self.tank.sight.sees(at, 0.0) {
                    self.pools.add(Pool { at, points, chain, multiplier }, self.tank.sight.dot());
                }
            }
            Notice::Supernova { at, bonus } => self.on_supernova(feedback, at, bonus),
            Notice::FeverBegan => {
                let haptic = self.long_buzz();
                self.tank.begin_fever(FEVER_WIDTH * feedback.dot(), haptic, feedback);
            }
            _ => self.tank.on_notice(notice, feedback),
        }
    }

    /// `family` is the one that the tractor is tuned to.
    pub fn update(&mut self, seconds: f32, status: &Status, family: u8, feedback: &mut Feedback) {
        self.tank.update(seconds, status, feedback);
        if self.family.replace(family).is_some_and(|before| before != family) {
            feedback.play(Sound::Tune { family });
        }
        if let Some(pool) = self.pools.update(seconds) {
            feedback.texts.add(pool.at, &abridged(pool.points), pool.chain, pool.multiplier);
        }
        let rise = saturating(self.merges.get() - DRIZZLE, HALF_SWELL);
        self.habit += (rise - self.habit) * (seconds / HABIT_SECONDS).min(1.0);
        if status.outcome == Outcome::Running && seconds > 0.0 {
            let swell = (rise - HABIT * self.habit).max(0.0);
            self.sing(feedback, seconds, swell, status.chain);
            self.tremble(feedback, seconds, swell);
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

    fn burst(&mut self, feedback: &mut Feedback, at: DVec2, kind: u8) {
        if self.bursts.take() {
            feedback.show(effects::glint(at, self.tier(feedback, kind), self.tank.sight.dot()));
            self.tank.last_merge = at;
        }
    }

    fn on_supernova(&mut self, feedback: &mut Feedback, at: DVec2, bonus: u64) {
        let rest = (REST[0] * FUSS_MEMORY * self.fuss.get()).clamp(REST[0], REST[1]);
        self.fuss.add(1.0);
        if self.since_occasion >= rest {
            self.since_occasion = 0.0;
            feedback.flash.fire(1.0);
            feedback.banners.raise(format!("SUPERNOVA! +{}", abridged(bonus)), 2.2, 1.6);
            feedback.jolt(Sound::Supernova, self.long_buzz(), 2.0);
        } else if self.rolls.take() {
            let strength = saturating(self.supernovas.get(), HALF_THUNDER);
            // With so many, one place is as true as another, and thunder should wander.
            let pan = self.tank.pan(at) + 0.6 * (self.chance() - 0.5);
            feedback.play(Sound::Roll { strength, pan });
            feedback.shake.raise_to(0.6 * strength * strength);
        }
    }

    /// A grain is always a merge that has just happened, so a few are heard as themselves.
    fn sing(&mut self, feedback: &mut Feedback, seconds: f32, swell: f32, chain: u32) {
        let climb = (chain / 2).min(MOST_CLIMB) as i32;
        let grains = GRAINS[0] + (GRAINS[1] - GRAINS[0]) * swell;
        self.grain_due = (self.grain_due + grains * seconds).min(1.5);
        if let Some(merge) = self.fresh_merge.take().filter(|_| self.grain_due >= 1.0) {
            // Evenly spaced, they would be a drill.
            self.grain_due -= 0.4 + 1.2 * self.chance();
            let height = 3.0 * (1.0 - self.tier(feedback, merge.kind).weight) + 3.0 * self.chance();
            let (degree, pan) = (2 + climb + height as i32, self.tank.pan(merge.at));
            feedback.play(Sound::Grain { degree, swell, pan });
        }
        if swell >= BED_FROM && self.breaths.take() {
            let degree = climb + (3.0 * self.chance()) as i32;
            feedback.play(Sound::Shimmer { degree, swell });
        }
    }

    fn tremble(&mut self, feedback: &mut Feedback, seconds: f32, swell: f32) {
        feedback.shake.raise_to(TREMOR * swell * swell);
        self.tap_due += TAPS * (swell - TAPS_FROM).max(0.0) * seconds;
        if self.tap_due >= 1.0 {
            self.tap_due = 0.0;
            feedback.buzz(if swell < HARD_TAPS_FROM { Haptic::Light } else { Haptic::Medium });
        }
    }

    fn long_buzz(&mut self) -> Haptic {
        if self.long_buzzes.take() { Haptic::Long } else { Haptic::Heavy }
    }

    fn tier(&self, feedback: &Feedback, kind: u8) -> Tier {
        let color = self.colors[usize::from(feedback.settings.color_blind)][usize::from(kind)];
        Tier { color, ..self.tank.tier(self.tank.plan.tier_of(kind), feedback) }
    }

    /// From 0 to 1.
    fn chance(&mut self) -> f32 {
        self.random.next_u32() as f32 / u32::MAX as f32
    }
}

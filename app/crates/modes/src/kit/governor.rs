//! Scales effects down when frames are too slow to hold the game's speed, and back up with care.
//! It reads no clock, so any run of frames can be tested.

use orbstorm_engine::{Effect, Quality, Shot};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::platform::DeviceClass;

/// Several Supernovas' worth, with a long chain besides.
pub const PARTICLES: u32 = 1 << 13;

/// Each quality, with the share of its particles that an effect keeps. The cheapest is first.
const LEVELS: [(Quality, f32); 4] =
    [(Quality::Lowest, 0.35), (Quality::Low, 1.0), (Quality::Medium, 1.0), (Quality::High, 1.0)];
/// Where a software driver starts, and the most that the battery saver allows.
const FRUGAL_LEVEL: usize = 1;
/// Where a phone starts, and the most pixels that it draws: those of 1,920 × 1,080.
const HANDHELD_LEVEL: usize = 2;
const HANDHELD_PIXELS: u32 = 2_073_600;

/// Frames are judged together over this many seconds.
const SPELL: f32 = 0.75;
/// A longer frame counts as this long, in seconds, so that a stall spoils one spell at most.
const STALL: f32 = 0.25;
/// Below this share of real time, the game is being slowed.
const LEAST_SPEED: f32 = 0.95;
/// A frame advances the game by 0.05 s at most. A mean above this leaves nothing for a busy moment.
const SLOW_FRAME: f32 = 0.04;
/// Frames are brisk if they keep up with this rate, or a lower cap, to within this factor.
const BRISK_RATE: u32 = 60;
const LEEWAY: f32 = 1.11;
/// Bad spells in a row that cost a level. One may be another program's doing.
const STRIKES: u32 = 2;
/// Brisk spells in a row that earn a try at the next level. Each fall multiplies them.
const FIRST_PATIENCE: u32 = 12;
const PATIENCE_GROWTH: u32 = 8;
/// Spells for which a level that has just been gained must stay brisk.
const TRIAL: u32 = 6;

#[derive(Debug)]
pub struct Governor {
    class: DeviceClass,
    level: usize,
    spell: Spell,
    strikes: u32,
    brisk_spells: u32,
    patience: u32,
    trial_left: u32,
    /// The level from which a phone began to fall for missing its rate, and a frame's seconds there.
    first_miss: Option<(usize, f32)>,
    /// The seconds of a frame that no level shortened, as when a phone saves power at 30 Hz. Else 0.
    display_frame: f32,
}

#[derive(Debug, Default)]
struct Spell {
    frames: u32,
    elapsed: f32,
    shown: f32,
}

impl Governor {
    pub fn new(class: DeviceClass) -> Self {
        Self {
            class,
            level: match class {
                DeviceClass::Software => FRUGAL_LEVEL,
                DeviceClass::Handheld => HANDHELD_LEVEL,
                DeviceClass::Desktop => LEVELS.len() - 1,
            },
            spell: Spell::default(),
            strikes: 0,
            brisk_spells: 0,
            patience: FIRST_PATIENCE,
            trial_left: 0,
            first_miss: None,
            display_frame: 0.0,
        }
    }

    /// For the next run: at the same level, but with its first patience, since that run may cost less.
    pub fn carried_over(&self) -> Self {
        Self { level: self.level, display_frame: self.display_frame, ..Self::new(self.class) }
    }

    pub fn is_at_its_lowest(&self) -> bool {
        self.level == 0
    }

    pub fn quality(&self) -> Quality {
        LEVELS[self.level].0
    }

    /// `shot`, at the quality and the resolution that may be spent on it.
    pub fn limit<'a>(&self, shot: Shot<'a>, settings: &Settings) -> Shot<'a> {
        let pixels = if self.class == DeviceClass::Handheld { HANDHELD_PIXELS } else { u32::MAX };
        shot.with_quality(self.quality_for(settings)).with_most_pixels(pixels)
    }

    fn quality_for(&self, settings: &Settings) -> Quality {
        LEVELS[self.level_for(settings)].0
    }

    fn level_for(&self, settings: &Settings) -> usize {
        if settings.battery_saver { self.level.min(FRUGAL_LEVEL) } else { self.level }
    }

    pub fn particle_share(&self) -> f32 {
        LEVELS[self.level].1
    }

    pub fn thinned(&self, mut effect: Effect) -> Effect {
        if let Effect::Burst { count, .. }
        | Effect::Implosion { count, .. }
        | Effect::Spiral { count, .. }
        | Effect::Stream { count, .. }
        | Effect::Trail { count, .. } = &mut effect
        {
            *count = (*count as f32 * self.particle_share()).ceil() as u32;
        }
        effect
    }

    /// Takes note of a frame of `elapsed` seconds, in which the game moved on by `shown`.
    pub fn record(&mut self, elapsed: f32, shown: f32, settings: &Settings) {
        self.spell.frames += 1;
        self.spell.elapsed += elapsed.min(STALL);
        self.spell.shown += shown;
        if self.spell.elapsed >= SPELL {
            let Spell { frames, elapsed, shown } = std::mem::take(&mut self.spell);
            self.judge(elapsed / frames as f32, shown / elapsed, settings);
        }
    }

    fn judge(&mut self, frame: f32, speed: f32, settings: &Settings) {
        if frame * LEEWAY < self.display_frame {
            self.display_frame = 0.0;
        }
        let rate = settings.most_frames().unwrap_or(BRISK_RATE).min(BRISK_RATE);
        let is_slow = speed < LEAST_SPEED || frame > SLOW_FRAME;
        let is_brisk = !is_slow && frame * (rate as f32) < LEEWAY;
        let is_missing = self.class == DeviceClass::Handheld && frame > LEEWAY * self.display_frame;
        let is_bad = if self.trial_left > 0 || is_missing { !is_brisk } else { is_slow };
        self.first_miss.take_if(|_| is_brisk || is_slow);
        self.strikes = if is_bad { self.strikes + 1 } else { 0 };
        self.brisk_spells = if is_brisk { self.brisk_spells + 1 } else { 0 };
        self.trial_left = self.trial_left.saturating_sub(1);

        if self.strikes >= STRIKES && self.level > 0 {
            if is_missing && !is_slow {
                self.first_miss.get_or_insert((self.level, frame));
            }
            (self.level, self.strikes, self.trial_left) = (self.level_for(settings) - 1, 0, 0);
            self.patience = self.patience.saturating_mul(PATIENCE_GROWTH);
        } else if self.strikes >= STRIKES
            && let Some((level, _)) = self.first_miss.take_if(|(_, then)| frame * LEEWAY > *then)
        {
            (self.level, self.strikes, self.display_frame) = (level, 0, frame);
            self.patience = FIRST_PATIENCE;
        } else if self.brisk_spells >= self.patience && self.level + 1 < LEVELS.len() {
            (self.level, self.brisk_spells, self.trial_left) = (self.level + 1, 0, TRIAL);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::DeviceClass::*;
    use super::*;

    const VSYNC: f32 = 1.0 / 60.0;

    /// Plays on a machine whose frames take `cost` at each level, and lists the changes of level.
    fn play(governor: &mut Governor, seconds: f32, cost: [f32; 4]) -> Vec<usize> {
        play_under(&Settings::default(), governor, seconds, cost)
    }

    fn play_under(
        settings: &Settings,
        governor: &mut Governor,
        seconds: f32,
        cost: [f32; 4],
    ) -> Vec<usize> {
        let (mut changes, mut clock) = (Vec::new(), 0.0);
        while clock < f64::from(seconds) {
            let (level, frame) = (governor.level, cost[governor.level]);
            governor.record(frame, frame.min(0.05), settings);
            changes.extend((governor.level != level).then_some(governor.level));
            clock += f64::from(frame);
        }
        changes
    }

    #[test]
    fn a_software_driver_starts_low_a_phone_at_medium_and_two_megapixels_and_any_other_high() {
        use orbstorm_engine::{Camera, Scene, World, glam};

        let world = World::new(orbstorm_testing::gpu(), &Scene::built_in("pile", Some(1)).unwrap());
        let world = world.unwrap();
        let shot = Shot::new(&world, Camera::fit(&world.scene().tank, glam::UVec2::ONE));
        let shots = [Software, Handheld, Desktop]
            .map(|class| Governor::new(class).limit(shot, &Settings::default()));
        assert_eq!(shots.map(|it| it.quality), [Quality::Low, Quality::Medium, Quality::High]);
        assert_eq!(shots.map(|it| it.most_pixels), [u32::MAX, 1920 * 1080, u32::MAX]);
    }

    #[test]
    fn a_phone_steps_down_until_it_meets_its_rate() {
        let (first, cost) = (Settings::first(true), [VSYNC, VSYNC, 0.022, 0.03]);
        assert_eq!([first.most_frames(), Settings::first(false).most_frames()], [Some(60), None]);
        assert_eq!(play_under(&first, &mut Governor::new(Handheld), 30.0, cost), [1]);
        assert!(play_under(&first, &mut Governor::new(Desktop), 30.0, cost).is_empty());
        let slower = [0.02, 0.026, 0.033, 0.05];
        assert_eq!(play_under(&first, &mut Governor::new(Handheld), 30.0, slower), [1, 0]);
        let capped = Settings { frame_cap: 30, ..first };
        assert!(play_under(&capped, &mut Governor::new(Handheld), 8.0, [0.033; 4]).is_empty());
    }

    #[test]
    fn a_phone_whose_display_holds_it_to_thirty_gets_its_level_back() {
        let mut governor = Governor::new(Handheld);
        assert_eq!(play(&mut governor, 60.0, [2.0 * VSYNC; 4]), [1, 0, 2]);
        assert!(play(&mut governor.carried_over(), 60.0, [2.0 * VSYNC; 4]).is_empty());
        assert_eq!(play(&mut governor, 6.0, [VSYNC, VSYNC, 0.022, 0.03]), [1]);
    }

    #[test]
    fn under_the_battery_saver_the_first_step_down_shows() {
        let saving = Settings { battery_saver: true, ..Settings::default() };
        assert_eq!(play_under(&saving, &mut Governor::new(Desktop), 2.0, [0.1; 4]), [0]);
    }

    #[test]
    fn the_battery_saver_caps_the_quality_and_never_raises_it() {
        let saving = Settings { battery_saver: true, ..Settings::default() };
        let mut governor = Governor::new(Desktop);
        assert_eq!(governor.quality_for(&Settings::default()), Quality::High);
        assert_eq!(governor.quality_for(&saving), Quality::Low);
        play(&mut governor, 6.0, [0.1; 4]);
        assert_eq!(governor.quality_for(&saving), Quality::Lowest);
    }

    #[test]
    fn under_a_cap_of_thirty_the_quality_can_still_rise() {
        let mut governor = Governor::new(Software);
        assert!(play(&mut governor, 12.0, [2.0 * VSYNC; 4]).is_empty());
        let capped = Settings { frame_cap: 30, ..Settings::default() };
        assert_eq!(play_under(&capped, &mut governor, 12.0, [2.0 * VSYNC; 4]), [2]);
    }

    #[test]
    fn slow_frames_step_down_within_seconds_and_no_further_than_they_must() {
        assert_eq!(play(&mut Governor::new(Desktop), 4.0, [0.02, 0.03, 0.06, 0.2]), [2, 1]);
        let mut governor = Governor::new(Software);
        assert_eq!(play(&mut governor, 60.0, [0.3; 4]), [0]);
        assert!(governor.particle_share() < 0.5);
    }

    #[test]
    fn short_frames_whose_ticks_fall_behind_count_as_slow() {
        let mut governor = Governor::new(Desktop);
        (0..100).for_each(|_| governor.record(VSYNC, 0.8 * VSYNC, &Settings::default()));
        assert_eq!(governor.quality(), Quality::Medium);
    }

    #[test]
    fn the_next_run_starts_at_the_same_level_and_may_soon_try_the_one_above() {
        let mut governor = Governor::new(Desktop);
        assert_eq!(play(&mut governor, 6.0, [0.1; 4]), [2, 1, 0]);
        assert_eq!(play(&mut governor.carried_over(), 12.0, [VSYNC; 4]), [1]);
    }

    #[test]
    fn stalls_and_a_thirty_hertz_display_cost_nothing() {
        let mut governor = Governor::new(Desktop);
        for _ in 0..20 {
            governor.record(10.0, 0.05, &Settings::default());
            assert!(play(&mut governor, 3.0, [2.0 * VSYNC; 4]).is_empty());
        }
    }

    #[test]
    fn a_machine_that_recovers_gets_its_quality_back_but_not_at_once() {
        let mut governor = Governor::new(Desktop);
        assert_eq!(play(&mut governor, 2.0, [0.1; 4]), [2]);
        assert!(play(&mut governor, 60.0, [VSYNC; 4]).is_empty());
        assert_eq!(play(&mut governor, 60.0, [VSYNC; 4]), [3]);
    }

    #[test]
    fn a_level_that_does_not_hold_is_tried_ever_more_rarely() {
        for too_slow in [0.03, 0.08] {
            let changes = play(&mut Governor::new(Software), 3600.0, [VSYNC, VSYNC, too_slow, 1.0]);
            assert_eq!(changes, [2, 1, 2, 1, 2, 1], "in an hour, with frames of {too_slow} s");
        }
    }
}

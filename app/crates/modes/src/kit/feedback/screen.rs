//! What happens to the whole picture: shake and flash.

use std::f32::consts::TAU;

use orbstorm_engine::glam::{DVec2, Vec2};

/// A second.
const SHAKE_FALL: f32 = 18.0;
const FLASH_FALL: f32 = 2.2;
/// How far a shake of 1 throws the picture, in units.
pub const THROW: f32 = 9.0;
/// A merge's shake has fallen to nothing within 1/60 s. So it strikes the picture as a clapper
/// does a bell, and the picture's swing halves in this many seconds.
const SWING_HALF_LIFE: f32 = 0.05;
/// A swing under this, a tenth of a unit, has ended.
const STILL: f32 = 0.01;
/// Flashes in any one second. More can set off a seizure.
const MOST_FLASHES: usize = 3;

#[derive(Debug, Default)]
pub struct Shake {
    pub level: f32,
    swing: f32,
    /// Seconds, wrapped at 1.
    phase: f32,
}

impl Shake {
    /// Adds up to 1, and leaves a greater shake as it is.
    pub fn add(&mut self, amount: f32) {
        self.raise_to((self.level + amount).min(1.0));
    }

    pub fn raise_to(&mut self, level: f32) {
        self.level = self.level.max(level);
    }

    /// The level is shown before it falls, so that no frame is long enough to miss it.
    pub fn update(&mut self, seconds: f32) {
        let swing = self.level.max(self.swing * (-seconds / SWING_HALF_LIFE).exp2());
        self.swing = if swing < STILL { 0.0 } else { swing };
        self.level = (self.level - SHAKE_FALL * seconds).max(0.0);
        self.phase = (self.phase + seconds).fract();
    }

    /// It whirls unevenly and never passes through the centre, where a frame might catch it.
    pub fn offset(&self) -> DVec2 {
        let angle = TAU * 13.0 * self.phase + 1.2 * (TAU * 7.0 * self.phase).sin();
        (Vec2::from_angle(angle) * THROW * self.swing).as_dvec2()
    }
}

#[derive(Debug)]
pub struct Flash {
    pub level: f32,
    /// Seconds since each of the latest, the oldest first.
    ages: [f32; MOST_FLASHES],
}

impl Default for Flash {
    fn default() -> Self {
        Self { level: 0.0, ages: [f32::INFINITY; MOST_FLASHES] }
    }
}

impl Flash {
    /// Does nothing if it would be one too many.
    pub fn fire(&mut self, level: f32) {
        if self.ages[0] > 1.0 && level > self.level {
            self.level = level;
            self.ages[0] = 0.0;
            self.ages.rotate_left(1);
        }
    }

    pub fn update(&mut self, seconds: f32) {
        self.level = (self.level - FLASH_FALL * seconds).max(0.0);
        self.ages = self.ages.map(|age| age + seconds);
    }
}

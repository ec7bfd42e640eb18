//! The sound of each storm, and a hum. It is made as it plays, so it has no end to join to its start.

use std::f64::consts::TAU;

use orbstorm_engine::glam::Vec4;

use super::Soundscape;
use super::dsp::{Bus, Fade, Hiss, Sines, hertz, pentatonic, placed};

/// In seconds. A storm rolls in, but the hum answers the hand.
const STORM_FADE: f32 = 1.5;
const HUM_FADE: f32 = 0.12;

pub struct Ambience {
    wind: Layer,
    low_gravity: Layer,
    well: Layer,
    hum: Layer,
}

/// Four tones and two bands of noise, one on each side.
struct Layer {
    fade: Fade,
    fade_seconds: f32,
    sines: Sines,
    hisses: [Hiss; 2],
    tone_levels: Vec4,
}

/// A layer at one moment. Pitches are in semitones above middle C. The first and third tones lean
/// to the left.
struct Texture {
    tones: [f32; 4],
    tone_levels: [f32; 4],
    noises: [f32; 2],
    noise_levels: [f32; 2],
    focus: f32,
    room: f32,
}

impl Ambience {
    pub fn new() -> Self {
        let [wind, low_gravity, well] = [0, 2, 4].map(|seed| Layer::new(seed, STORM_FADE));
        Self { wind, low_gravity, well, hum: Layer::new(6, HUM_FADE) }
    }

    /// Adds the block that starts at `now` seconds to `bus`.
    pub fn sound(&mut self, wanted: &Soundscape, bus: &mut Bus, now: f64, dt: f32) {
        self.wind.sound(wanted.wind, || wind(now), bus, dt);
        self.low_gravity.sound(wanted.low_gravity, || low_gravity(now), bus, dt);
        self.well.sound(wanted.well, || well(now), bus, dt);
        self.hum.sound(wanted.hum, || hum(now, wanted.degree), bus, dt);
    }
}

/// Gusts that rise in pitch as they blow harder, and cross from one side to the other.
fn wind(now: f64) -> Texture {
    let gusts = [now, now - 0.6].map(|time| 0.6 * swell(time, 4.7) + 0.4 * swell(time, 1.93));
    Texture {
        tones: [19.0 + 5.0 * gusts[0], 23.0 + 5.0 * gusts[1], 0.0, 0.0],
        tone_levels: [0.004 * gusts[0].powi(3), 0.003 * gusts[1].powi(3), 0.0, 0.0],
        noises: gusts.map(|gust| 2.0 + 17.0 * gust),
        noise_levels: gusts.map(|gust| 0.06 + 0.11 * gust),
        focus: 2.2,
        room: 0.1,
    }
}

/// High, glassy tones that drift in and out, over thin air.
fn low_gravity(now: f64) -> Texture {
    let shimmer = |period, level: f32| level * (0.2 + 0.8 * swell(now, period));
    let waver = |period| 0.12 * (swell(now, period) - 0.5);
    Texture {
        tones: [7.0 + waver(0.9), 12.0 + waver(0.7), 14.0 + waver(0.53), 21.0 + waver(0.41)],
        tone_levels: [
            shimmer(3.1, 0.04),
            shimmer(4.3, 0.035),
            shimmer(2.3, 0.025),
            shimmer(5.9, 0.016),
        ],
        noises: [5.3, 6.7].map(|period| 31.0 + 9.0 * swell(now, period)),
        noise_levels: [0.014; 2],
        focus: 7.0,
        room: 0.5,
    }
}

/// A deep throb, with something circling it.
fn well(now: f64) -> Texture {
    let throb = 0.6 + 0.4 * swell(now, 0.79);
    let orbit = [now, now + 1.3].map(|time| swell(time, 2.6));
    Texture {
        tones: [-24.0, -12.0, -5.0, 0.1],
        tone_levels: [0.045, 0.045 * throb, 0.035 * throb, 0.03 * swell(now, 3.7)],
        noises: orbit.map(|near| -5.0 + 17.0 * near),
        noise_levels: orbit.map(|near| 0.03 + 0.08 * near),
        focus: 5.0,
        room: 0.1,
    }
}

/// It is on for most of a run, so it stays under the music.
fn hum(now: f64, degree: u8) -> Texture {
    let root = pentatonic(i32::from(degree)) - 12.0;
    let breath = 0.75 + 0.25 * swell(now, 2.9);
    Texture {
        tones: [root, root + 0.14, root + 12.0, root + 12.05],
        tone_levels: [0.028, 0.028, 0.011 * breath, 0.011 * breath],
        noises: [1.7, 2.3].map(|period| root + 19.0 + 5.0 * swell(now, period)),
        noise_levels: [0.008; 2],
        focus: 8.0,
        room: 0.15,
    }
}

/// From 0 to 1 and back, once in `period` seconds.
fn swell(now: f64, period: f64) -> f32 {
    0.5 - 0.5 * (((now / period).fract() * TAU) as f32).cos()
}

impl Layer {
    fn new(seed: u64, fade_seconds: f32) -> Self {
        Self {
            fade_seconds,
            fade: Fade::default(),
            sines: Sines::default(),
            hisses: [seed, seed + 1].map(Hiss::new),
            tone_levels: Vec4::ZERO,
        }
    }

    fn sound(&mut self, wanted: f32, texture: impl Fn() -> Texture, bus: &mut Bus, dt: f32) {
        self.fade.follow(wanted, bus.len() as f32 * dt / self.fade_seconds);
        if self.fade.is_silent() {
            return;
        }
        let Texture { tones, tone_levels, noises, noise_levels, focus, room } = texture();
        let steps = Vec4::from(tones.map(hertz)) * dt;
        let target = Vec4::from(tone_levels) * self.fade.level();
        // Noise hides a step in its level at each block, but a pure tone would buzz.
        let slope = (target - self.tone_levels) / bus.len() as f32;
        let noise_levels = noise_levels.map(|level| level * self.fade.level());
        for (hiss, pitch) in self.hisses.iter_mut().zip(noises) {
            hiss.tune(hertz(pitch) * dt, focus);
        }
        let [left, right] = [-0.6, 0.6].map(|pan| placed(pan, room));
        for sample in bus {
            self.tone_levels += slope;
            let tones = self.sines.next(steps) * self.tone_levels;
            *sample += left * (tones.x + tones.z + self.hisses[0].next() * noise_levels[0]);
            *sample += right * (tones.y + tones.w + self.hisses[1].next() * noise_levels[1]);
        }
    }
}

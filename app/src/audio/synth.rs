//! Sounds made from sines.

use std::f32::consts::TAU;

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

const SAMPLE_RATE: u32 = 48_000;

/// A bubble that bursts into a small bell, on middle C.
pub fn pop() -> StaticSoundData {
    const SECONDS: f32 = 0.3;
    const PITCH: f32 = 261.63;
    /// The pitch starts this far below, and glides up at this rate, as a bubble's does.
    const SCOOP: f32 = 0.45;
    const GLIDE: f32 = 70.0;
    /// Each partial's ratio to the pitch, its level and its rate of decay.
    const PARTIALS: [(f32, f32, f32); 3] = [(1.0, 0.62, 15.0), (2.0, 0.24, 26.0), (4.2, 0.1, 55.0)];
    /// Long enough that neither end clicks.
    const RAMP: f32 = 0.003;

    sample(SECONDS, |t| {
        let cycles = PITCH * (t - SCOOP * (1.0 - (-GLIDE * t).exp()) / GLIDE);
        let partial = |(ratio, level, decay): (f32, f32, f32)| {
            level * (-decay * t).exp() * (TAU * ratio * cycles).sin()
        };
        PARTIALS.map(partial).iter().sum::<f32>() * (t.min(SECONDS - t) / RAMP).min(1.0)
    })
}

fn sample(seconds: f32, wave: impl Fn(f32) -> f32) -> StaticSoundData {
    let rate = SAMPLE_RATE as f32;
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: (0..(seconds * rate) as u32)
            .map(|i| Frame::from_mono(wave(i as f32 / rate)))
            .collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}

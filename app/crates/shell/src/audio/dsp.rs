//! The small parts that every sound is built from.

use std::f32::consts::PI;

use orbstorm_engine::glam::Vec4;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Samples that are made at a time: 1.3 ms at 48 kHz. Levels move in straight lines across one.
pub const BLOCK: usize = 64;

/// Samples on their way to the speakers. Each is left, right, the send to the reverb, and nothing.
pub type Bus = [Vec4];

/// What to multiply a sample by to put it on a [`Bus`]. It is as loud at any `pan`.
pub fn placed(pan: f32, room: f32) -> Vec4 {
    let pan = pan.clamp(-1.0, 1.0);
    Vec4::new((1.0 - pan).sqrt(), (1.0 + pan).sqrt(), room, 0.0)
}

/// The frequency so many semitones above middle C.
pub fn hertz(semitones: f32) -> f32 {
    261.63 * (semitones / 12.0).exp2()
}

/// The semitones of a degree of C major pentatonic, in which any two notes agree. Five degrees
/// make an octave.
pub fn pentatonic(degree: i32) -> f32 {
    (12 * degree.div_euclid(5) + [0, 2, 4, 7, 9][degree.rem_euclid(5) as usize]) as f32
}

/// Four sine waves.
#[derive(Clone, Copy, Default)]
pub struct Sines {
    /// From -0.5 to 0.5.
    turns: Vec4,
}

impl Sines {
    /// `steps` are in turns a sample, and under 1.
    #[inline]
    pub fn next(&mut self, steps: Vec4) -> Vec4 {
        let x = self.turns + steps;
        let x = Vec4::select(x.cmpge(Vec4::splat(0.5)), x - 1.0, x);
        self.turns = x;
        // A least-squares fit with the sine's three roots. It is within 1e-5, or -100 dB.
        let x2 = x * x;
        x * (0.25 - x2) * (25.132_17 + x2 * (-64.792_86 + x2 * (66.241_03 - x2 * 32.618_01)))
    }
}

/// Noise round one pitch: breath, wind or thunder. Its peaks are near 1 however it is tuned.
#[derive(Clone)]
pub struct Hiss {
    random: Pcg32,
    /// The states of a one-pole low-pass, and of the state-variable band-pass after it.
    dulled: f32,
    band: f32,
    low: f32,
    /// The tangent of half the pitch's angle a sample.
    slope: f32,
    feedback: f32,
    gain: f32,
}

impl Hiss {
    pub fn new(seed: u64) -> Self {
        let random = Pcg32::new(seed, 0);
        Self { random, dulled: 0.0, band: 0.0, low: 0.0, slope: 0.0, feedback: 0.0, gain: 0.0 }
    }

    /// `step` is the pitch in turns a sample, and `focus` the filter's Q.
    pub fn tune(&mut self, step: f32, focus: f32) {
        self.slope = (PI * step.min(0.2)).tan();
        self.feedback = 1.0 / (1.0 + self.slope * (self.slope + 1.0 / focus));
        // The power that passes grows with the pitch and, unscaled, with Q.
        self.gain = 0.4 / (step * focus).sqrt();
    }

    #[inline]
    pub fn next(&mut self) -> f32 {
        let white = self.random.next_u32() as i32 as f32 / i32::MAX as f32;
        self.dulled += (white - self.dulled) * 2.0 * self.slope / (1.0 + self.slope);
        let band = self.feedback * (self.band + self.slope * (self.dulled - self.low));
        self.band = 2.0 * band - self.band;
        self.low += 2.0 * self.slope * band;
        band * self.gain
    }
}

/// A level that follows its target without a click.
#[derive(Clone, Copy, Default)]
pub struct Fade {
    from: f32,
    to: f32,
}

impl Fade {
    pub fn at(level: f32) -> Self {
        Self { from: level, to: level }
    }

    /// Moves on by one block, which is `share` of the time that a whole fade takes.
    pub fn follow(&mut self, target: f32, share: f32) {
        *self = Self { from: self.to, to: self.to + (target - self.to).clamp(-share, share) };
    }

    pub fn level(self) -> f32 {
        self.to
    }

    pub fn is_silent(self) -> bool {
        self.from == 0.0 && self.to == 0.0
    }

    /// The level at each sample of the block.
    pub fn across(self, samples: usize) -> impl Iterator<Item = f32> {
        let step = (self.to - self.from) / samples as f32;
        (1..=samples).map(move |sample| self.from + step * sample as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_sine_is_within_a_hundred_thousandth() {
        let mut sines = Sines::default();
        for sample in 1..=2048 {
            let exact = (f64::from(sample) / 1024.0 * std::f64::consts::TAU).sin() as f32;
            assert!((sines.next(Vec4::splat(1.0 / 1024.0)).x - exact).abs() < 1e-5);
        }
    }
}

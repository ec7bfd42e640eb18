//! What aiming a move does to all sound: it slows like a tape, and is heard as if under water.

use std::f32::consts::TAU;

use orbstorm_engine::glam::Vec4;

use super::dsp::{Bus, Fade};

/// A fifth down. At the game's own quarter speed, most notes would be too low for a phone.
const SLOWEST: f32 = 2.0 / 3.0;
/// In Hz, of each of two one-pole filters.
const CUTOFF: f32 = 700.0;
const FADE_SECONDS: f32 = 0.2;
/// Keeps the filters out of subnormal numbers.
const FLOOR: f32 = 1e-20;

#[derive(Default)]
pub struct SlowMotion {
    depth: Fade,
    poles: [Vec4; 2],
}

impl SlowMotion {
    /// Moves on by a block of `seconds`, and returns the share of its speed at which to make it.
    pub fn follow(&mut self, wanted: f32, seconds: f32) -> f32 {
        self.depth.follow(wanted, seconds / FADE_SECONDS);
        1.0 - (1.0 - SLOWEST) * self.depth.level()
    }

    pub fn muffle(&mut self, bus: &mut Bus, dt: f32) {
        if self.depth.is_silent() {
            return;
        }
        let share = 1.0 - (-TAU * CUTOFF * dt).exp();
        let [first, second] = &mut self.poles;
        for (depth, sample) in self.depth.across(bus.len()).zip(bus) {
            *first = first.lerp(*sample + FLOOR, share);
            *second = second.lerp(*first, share);
            *sample = sample.lerp(*second, depth);
        }
    }
}

//! Keeps the mix from clipping, by turning it down before a peak arrives.

use kira::Frame;

/// -1 dB, which leaves room for the peaks between samples.
pub const CEILING: f32 = 0.89;
/// In samples. Sound is held back for two spans: 2.7 ms at 48 kHz.
const SPAN: usize = 64;
/// The share of the way back to full gain that one span makes up. It takes about 0.2 s, which is
/// too slow to follow, and so distort, the waves of a deep note.
const RECOVERY: f32 = 0.007;

/// The gain moves in a straight line across each span. At both ends it is low enough for that
/// span's peak, so it is everywhere between.
pub struct Limiter {
    /// The span that is leaving, and the one after it.
    held: [Frame; 2 * SPAN],
    at: usize,
    from: f32,
    to: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { held: [Frame::ZERO; 2 * SPAN], at: 0, from: 1.0, to: 1.0 }
    }

    pub fn pass(&mut self, frame: Frame) -> Frame {
        let into_span = self.at % SPAN;
        if into_span == 0 {
            let louder = |peak: f32, it: &Frame| peak.max(it.left.abs()).max(it.right.abs());
            let allowed = CEILING / self.held.iter().fold(CEILING, louder);
            (self.from, self.to) = (self.to, allowed.min(self.to + (1.0 - self.to) * RECOVERY));
        }
        let leaving = std::mem::replace(&mut self.held[self.at], frame);
        self.at = (self.at + 1) % self.held.len();
        leaving * (self.from + (self.to - self.from) * into_span as f32 / SPAN as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limited(wave: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut limiter = Limiter::new();
        wave.map(|left| limiter.pass(Frame::new(left, 0.0)).left).skip(2 * SPAN).collect()
    }

    fn sine(level: f32) -> impl Iterator<Item = f32> {
        (0..9600).map(move |sample| level * (sample as f32 * 0.02).sin())
    }

    #[test]
    fn quiet_sound_is_untouched() {
        assert!(limited(sine(0.8)).into_iter().zip(sine(0.8)).all(|(out, given)| out == given));
    }

    #[test]
    fn a_lone_spike_is_caught_wherever_it_falls() {
        for at in 0..3 * SPAN {
            let out = limited((0..8 * SPAN).map(|sample| if sample == at { -30.0 } else { 0.1 }));
            assert!((out[at] + CEILING).abs() < 1e-4, "{} at {at}", out[at]);
        }
    }

    #[test]
    fn a_loud_wave_keeps_its_shape() {
        let pairs = limited(sine(8.0)).into_iter().zip(sine(CEILING)).skip(1000);
        assert!(pairs.map(|(out, scaled)| (out - scaled).abs()).fold(0.0, f32::max) < 0.05);
    }
}

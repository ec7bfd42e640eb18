//! What the player feels in the hand.

use std::time::Duration;

/// The stillness that lets one buzz be told from the next.
const REST: Duration = Duration::from_millis(50);

/// A buzz, from the least important to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haptic {
    /// A small merge.
    Light,
    /// A large merge.
    Medium,
    /// A long chain.
    Heavy,
    /// The greatest moments of a run.
    Long,
}

impl Haptic {
    /// Whole multiples of 50 ms, which is as finely as gamepads are driven.
    pub fn duration(self) -> Duration {
        Duration::from_millis(match self {
            Self::Light => 50,
            Self::Medium => 100,
            Self::Heavy => 150,
            Self::Long => 500,
        })
    }
}

/// Something with a motor in it.
pub trait Haptics {
    fn buzz(&mut self, haptic: Haptic);
}

/// Decides which buzzes a motor takes: a stronger one at once, and any other only after a rest.
#[derive(Debug, Default)]
pub struct BuzzLimiter {
    /// The last one taken, and when its rest ends.
    running: Option<(Haptic, Duration)>,
}

impl BuzzLimiter {
    /// Whether to start `haptic` in place of any that is running. `now` is on any steady clock.
    pub fn admits(&mut self, haptic: Haptic, now: Duration) -> bool {
        let admitted = self.running.is_none_or(|(last, free)| haptic > last || now >= free);
        if admitted {
            self.running = Some((haptic, now + haptic.duration() + REST));
        }
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::Haptic::*;
    use super::*;

    fn admitted<const N: usize>(buzzes: [(u64, Haptic); N]) -> [bool; N] {
        let mut limiter = BuzzLimiter::default();
        buzzes.map(|(ms, haptic)| limiter.admits(haptic, Duration::from_millis(ms)))
    }

    #[test]
    fn a_stronger_buzz_cuts_in_and_a_weaker_one_never_does() {
        assert_eq!(
            admitted([(0, Light), (10, Long), (20, Heavy), (509, Light), (560, Light)]),
            [true, true, false, false, true]
        );
    }

    #[test]
    fn equal_buzzes_are_parted_by_a_rest() {
        assert_eq!(
            admitted([(0, Medium), (50, Medium), (120, Medium), (150, Medium)]),
            [true, false, false, true]
        );
    }
}

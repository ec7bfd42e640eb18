//! What moves only on screen: rings on their springs, the held piece, and signs of a refusal.

use orbstorm_runs::rules::{Input, Rules};

use super::board::RINGS;
use super::disc;
use super::hand::{DETENT, Hand};
use super::rules::Rings;

/// A ring's spring, in radians a second and as a share of critical damping: it overshoots a little.
const STIFFNESS: f64 = 30.0;
const DAMPING: f64 = 0.6;
/// The longest step that the spring is stable at, in seconds.
const SPRING_STEP: f64 = 0.004;
/// In sectors: how far a ring gives under a finger, with energy and without, and how hard a turn
/// that is refused knocks it, a second.
const SLACK: f64 = 1.15;
const STIFF_SLACK: f64 = 0.3;
const KNOCK: f64 = 9.0;
/// The held piece closes this share of its way a second, as an exponential rate.
const GLIDE: f64 = 28.0;
/// Seconds in which a new piece swells into the hand, and for which a refusal shows.
const DEALING: f32 = 0.2;
const REFUSAL: f32 = 0.9;

#[derive(Debug, Default)]
pub struct Motion {
    /// Of each ring, in sectors turned in all, and in sectors a second.
    angles: [f64; RINGS],
    speeds: [f64; RINGS],
    /// The held piece's.
    pub bearing: f64,
    /// The drops made when the held piece was dealt, and how far it has swollen, up to 1.
    dealt: (u64, f32),
    /// Each falls from 1 to 0.
    pub full: (usize, f32),
    pub no_energy: f32,
}

impl Motion {
    pub fn new(game: &Rings, hand: &Hand) -> Self {
        Self {
            angles: game.state().turns.map(f64::from),
            bearing: disc::middle_of(hand.sector),
            dealt: (game.tally().turns, 1.0),
            ..Self::default()
        }
    }

    /// How far a ring is drawn from where its pieces are, in sectors.
    pub fn twist(&self, game: &Rings, ring: usize) -> f64 {
        self.angles[ring] - f64::from(game.state().turns[ring])
    }

    pub fn held_size(&self, game: &Rings) -> f32 {
        if self.dealt.0 == game.tally().turns { self.dealt.1 } else { 0.0 }
    }

    pub fn knock(&mut self, ring: usize, clockwise: bool) {
        self.speeds[ring] += if clockwise { KNOCK } else { -KNOCK };
    }

    /// With `is_calm`, nothing glides or overshoots.
    pub fn update(&mut self, seconds: f32, game: &Rings, hand: &Hand, is_calm: bool) {
        let swollen = if is_calm { 1.0 } else { self.held_size(game) + seconds / DEALING };
        self.dealt = (game.tally().turns, swollen.min(1.0));
        for sign in [&mut self.full.1, &mut self.no_energy] {
            *sign = (*sign - seconds / REFUSAL).max(0.0);
        }
        let seconds = f64::from(seconds);
        let share = if is_calm { 1.0 } else { 1.0 - (-GLIDE * seconds).exp() };
        self.bearing += share * disc::between(self.bearing, disc::middle_of(hand.sector));
        for ring in 0..RINGS {
            let rest = f64::from(game.state().turns[ring]);
            let held = hand.drag().filter(|&(dragged, _)| dragged == ring);
            let lean = match hand.kept {
                Some(Input::Turn { ring: kept, clockwise }) if usize::from(kept) == ring => {
                    if clockwise {
                        DETENT
                    } else {
                        -DETENT
                    }
                }
                _ => 0.0,
            };
            match held {
                Some((_, swept)) => {
                    let slack = if game.can_turn(ring) { SLACK } else { STIFF_SLACK };
                    (self.angles[ring], self.speeds[ring]) = (rest + give(swept, slack), 0.0);
                }
                None => {
                    self.spring(ring, rest + lean, if is_calm { 1.0 } else { DAMPING }, seconds)
                }
            }
        }
    }

    fn spring(&mut self, ring: usize, rest: f64, damping: f64, seconds: f64) {
        let (angle, speed) = (&mut self.angles[ring], &mut self.speeds[ring]);
        let steps = (seconds / SPRING_STEP).ceil();
        for _ in 0..steps as u32 {
            let pull = STIFFNESS * (STIFFNESS * (rest - *angle) - 2.0 * damping * *speed);
            *speed += pull * seconds / steps;
            *angle += *speed * seconds / steps;
        }
    }
}

/// It follows the finger closely at first, and never passes `slack`.
fn give(swept: f64, slack: f64) -> f64 {
    swept / (1.0 + (swept / slack).powi(4)).powf(0.25)
}

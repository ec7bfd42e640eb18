//! Music that is composed as it plays: slow chords, and over them a short tune that is stated,
//! varied, rested and replaced. Excitement adds a pulse and an arpeggio to the same chords.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::dsp::pentatonic;
use super::timbres::{BELL, HARP, PAD};
use super::voice::Note;

/// A sixteenth note at 76 beats a minute.
pub const STEP_SECONDS: f32 = 15.0 / 76.0;
/// A chord lasts for two bars: 6.3 s.
const STEPS_A_CHORD: usize = 32;
/// The tune keeps to these degrees, E4 to A5.
const LOWEST_DEGREE: i32 = 2;
const HIGHEST_DEGREE: i32 = 9;

/// Semitones above middle C, from the bass up, and the chords that may follow. All but F are
/// notes of the pentatonic scale, so the tune and the pops agree with every chord.
struct Chord([i32; 4], [usize; 3]);

const CHORDS: [Chord; 6] = [
    Chord([-12, -5, 2, 4], [1, 2, 3]),   // C add 9
    Chord([-15, -8, 0, 7], [2, 3, 5]),   // A minor 7
    Chord([-19, -12, -3, 4], [0, 4, 1]), // F major 7
    Chord([-10, -3, 0, 5], [4, 0, 5]),   // D minor 7
    Chord([-17, -10, -3, 0], [0, 1, 2]), // G suspended
    Chord([-8, -3, 2, 7], [1, 2, 3]),    // E minor 11
];

/// The steps on which a tune's notes may fall. All leave the end of the chord empty, to breathe.
const RHYTHMS: [&[usize]; 8] = [
    &[0, 6, 8, 16],
    &[4, 8, 12, 20],
    &[0, 4, 6, 12, 16],
    &[2, 4, 8, 18, 20],
    &[0, 12, 14, 16],
    &[4, 6, 8, 14, 16, 24],
    &[0, 8, 20],
    &[0, 2, 4, 12, 16, 22],
];
const LONGEST_TUNE: usize = 6;

pub struct Composer {
    random: Pcg32,
    step: usize,
    chord: usize,
    rhythm: &'static [usize],
    /// A degree for each note of the rhythm.
    tune: [i32; LONGEST_TUNE],
    /// Chords left before the tune rests for one, and is replaced.
    repeats: usize,
}

impl Composer {
    /// It opens with a chord alone.
    pub fn new(seed: u64) -> Self {
        let random = Pcg32::new(seed, 0);
        Self { random, step: 0, chord: 0, rhythm: &[], tune: [5; LONGEST_TUNE], repeats: 0 }
    }

    /// Skips to the next chord, so that music that was silent does not come back on a rest.
    pub fn take_a_breath(&mut self) {
        self.step = 0;
    }

    /// Gives the notes of the next step to `sing`. `excitement` is from 0 to 1.
    pub fn step(&mut self, excitement: f32, sing: &mut dyn FnMut(Note)) {
        let chord = CHORDS[self.chord].0.map(|pitch| pitch as f32);
        if self.step == 0 {
            for (pitch, pan) in chord.into_iter().zip([0.0, -0.5, 0.5, -0.2]) {
                let pad = PAD.note(pitch, 0.08 + 0.025 * self.chance(), 5.0).swelling(2.0, 3.9);
                sing(pad.after(0.3 * self.chance()).panned(pan).in_room(0.3));
            }
        }
        if let Some(index) = self.rhythm.iter().position(|&step| step == self.step) {
            // No player strikes two notes alike, or quite on the beat.
            let (pitch, level) = (pentatonic(self.tune[index]), 0.11 + 0.06 * self.chance());
            let note = HARP.note(pitch, level, 3.0).swelling(0.008, 0.0).in_room(0.7);
            let note = note.after(0.02 * self.chance());
            sing(note.panned(self.chance() - 0.5));
        } else if self.step % 4 == 2 && self.below(24) == 0 {
            let pitch = pentatonic(10 + self.below(4) as i32);
            sing(BELL.note(pitch, 0.035, 2.5).panned(1.6 * self.chance() - 0.8).in_room(1.0));
        }
        if excitement > 0.0 {
            self.dance(chord, excitement, sing);
        }
        self.step = (self.step + 1) % STEPS_A_CHORD;
        if self.step == 0 {
            self.chord = CHORDS[self.chord].1[self.below(3)];
            self.develop();
        }
    }

    fn dance(&self, chord: [f32; 4], excitement: f32, sing: &mut dyn FnMut(Note)) {
        if self.step.is_multiple_of(2) {
            sing(HARP.note(chord[0], 0.42 * excitement, 0.45).gliding(5.0, 0.015));
        }
        for half in 0..2 {
            let index = (2 * self.step + half) % 8;
            let pitch = chord[[1, 2, 3, 1, 2, 3, 2, 1][index]] + [12.0, 24.0][index / 3 % 2];
            let level = excitement * if index.is_multiple_of(4) { 0.22 } else { 0.14 };
            let note = HARP.note(pitch, level, 0.4).after(half as f32 * STEP_SECONDS / 2.0);
            sing(note.panned([-0.4, 0.4][half]).in_room(0.35));
        }
    }

    /// Decides what the tune does over the new chord.
    fn develop(&mut self) {
        if self.rhythm.is_empty() {
            self.rhythm = RHYTHMS[self.below(RHYTHMS.len())];
            self.repeats = 1 + self.below(3);
            let mut degree = 4 + self.below(4) as i32;
            for index in 0..LONGEST_TUNE {
                self.tune[index] = degree;
                degree = in_range(degree + [-2, -1, -1, 1, 1, 2][self.below(6)]);
            }
        } else if self.repeats == 0 {
            self.rhythm = &[];
            return;
        } else {
            self.repeats -= 1;
            let shift = [-1, 0, 1][self.below(3)];
            self.tune = self.tune.map(|degree| in_range(degree + shift));
            let varied = self.below(self.rhythm.len() - 1);
            self.tune[varied] = in_range(self.tune[varied] + [-2, -1, 1, 2][self.below(4)]);
        }
        // It comes to rest on a note of the chord.
        let last = &mut self.tune[self.rhythm.len() - 1];
        let in_chord = |&degree: &i32| {
            CHORDS[self.chord].0.iter().any(|pitch| (pentatonic(degree) as i32 - pitch) % 12 == 0)
        };
        let restful = (LOWEST_DEGREE..=HIGHEST_DEGREE).filter(in_chord);
        *last = restful.min_by_key(|degree| (degree - *last).abs()).unwrap_or(*last);
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    /// From 0 to 1.
    fn chance(&mut self) -> f32 {
        self.random.next_u32() as f32 / u32::MAX as f32
    }
}

/// A tune that would leave its range turns back.
fn in_range(degree: i32) -> i32 {
    degree.min(2 * HIGHEST_DEGREE - degree).max(2 * LOWEST_DEGREE - degree)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn ten_minutes_visit_every_chord_rest_often_and_seldom_repeat() {
        for seed in 0..20 {
            let (mut composer, mut bars) = (Composer::new(seed), Vec::new());
            for _ in 0..95 {
                let tune = composer.tune[..composer.rhythm.len()].to_vec();
                assert!(tune.iter().all(|it| (LOWEST_DEGREE..=HIGHEST_DEGREE).contains(it)));
                bars.push((composer.chord, composer.rhythm, tune));
                (0..STEPS_A_CHORD).for_each(|_| composer.step(0.0, &mut |_| {}));
            }
            assert_eq!(bars.iter().map(|bar| bar.0).collect::<BTreeSet<_>>().len(), CHORDS.len());
            assert!(bars.windows(2).all(|pair| pair[0].0 != pair[1].0));
            bars.retain(|bar| !bar.1.is_empty());
            assert!((60..78).contains(&bars.len()), "{} of 95 chords have a tune", bars.len());
            assert!(bars.iter().collect::<BTreeSet<_>>().len() + 4 > bars.len());
        }
    }
}

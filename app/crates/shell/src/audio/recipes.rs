//! Each sound as notes. All are in the music's key. A note is a pitch in semitones above middle
//! C, a level, and the seconds that it rings.

use orbstorm_runs::rules::Move;

use super::dsp::pentatonic;
use super::timbres::{BELL, BREATH, BUBBLE, DRUM, HARP, HORN, PAD, RUMBLE};
use super::voice::Note;
use super::{Pop, Sound};

/// The G above middle C: much lower, and a phone's speaker loses the commonest sound of the game.
const FIRST_DEGREE: i32 = 3;
/// A chain climbs two octaves, and then runs up the second again and again: any higher is shrill.
const TOP_LINK: u32 = 10;
const QUIETEST_POP: f32 = 0.33;
/// 0.3 dB. The ear adds more, since it favours the higher notes.
const LOUDER_PER_LINK: f32 = 1.035;
const LOUDEST_THUD: f32 = 0.55;

/// Gives each note of `sound` to `sing`.
pub fn play(sound: Sound, sing: &mut dyn FnMut(Note)) {
    match sound {
        Sound::Pop(merge) => pop(merge, sing),
        Sound::Thud { intensity, weight, pan } => {
            let level = LOUDEST_THUD * (0.25 + 0.75 * intensity);
            sing(DRUM.note(-3.0 - 14.0 * weight, level, 0.13).gliding(7.0, 0.012).panned(pan));
        }
        Sound::Drop { pan } => {
            sing(BUBBLE.note(7.0, 0.14, 0.15).gliding(9.0, 0.025).panned(pan));
            sing(BREATH.note(14.0, 0.08, 0.2).swelling(0.025, 0.0).gliding(14.0, 0.08).panned(pan));
        }
        Sound::Heartbeat { danger } => {
            let beat = |pitch, level: f32| {
                HORN.note(pitch, level * (0.6 + 0.4 * danger), 0.26).swelling(0.012, 0.0)
            };
            sing(beat(-17.0, 0.7).gliding(8.0, 0.03));
            sing(beat(-15.0, 0.5).gliding(6.0, 0.03).after(0.16));
        }
        Sound::NewTier { weight } => {
            let notes = [12.0, 19.0, 24.0, 28.0, 31.0];
            let count = 2 + (3.0 * weight).round() as usize;
            run(notes.into_iter().take(count), 0.08, sing, |pitch| BELL.note(pitch, 0.16, 1.6));
        }
        Sound::BigBang => {
            boom(0.5, 1.6, sing);
            chord([-12.0, -5.0, 4.0, 14.0], 0.13, 2.8, sing);
            run([24.0, 19.0, 28.0, 26.0, 31.0], 0.11, sing, |pitch| BELL.note(pitch, 0.07, 1.5));
        }
        Sound::Fever => {
            sing(BREATH.note(40.0, 0.12, 0.5).swelling(0.3, 0.0).gliding(-30.0, 0.2).in_room(0.4));
            run((3..=10).map(pentatonic), 0.045, sing, |pitch| HARP.note(pitch, 0.22, 0.7));
            for (pitch, pan) in [(12.0, 0.0), (19.0, -0.4), (28.0, 0.4)] {
                sing(BELL.note(pitch, 0.2, 1.8).after(0.37).panned(pan).in_room(0.5));
            }
        }
        Sound::FeverOver => run([19.0, 16.0, 12.0], 0.1, sing, |pitch| HARP.note(pitch, 0.1, 0.8)),
        Sound::Supernova => {
            boom(1.0, 3.0, sing);
            chord([-12.0, -5.0, 0.0, 4.0, 7.0], 0.2, 4.5, sing);
            let embers = [36.0, 31.0, 33.0, 28.0, 31.0, 26.0, 24.0];
            run(embers, 0.12, sing, |pitch| BELL.note(pitch, 0.1, 2.0).after(0.25));
        }
        Sound::Bonus => {
            boom(0.5, 1.2, sing);
            chord([-5.0, 0.0, 4.0], 0.15, 2.5, sing);
            let coins = [12.0, 16.0, 19.0, 24.0, 19.0, 24.0, 28.0];
            run(coins, 0.07, sing, |pitch| BELL.note(pitch, 0.2, 1.4));
        }
        Sound::Warning => {
            for (pitch, delay) in [(4.0, 0.0), (-3.0, 0.3), (4.0, 0.9), (-3.0, 1.2)] {
                let call = HORN.note(pitch, 0.3, 0.7).swelling(0.04, 0.14).gliding(-1.0, 0.04);
                sing(call.after(delay).in_room(0.4));
            }
        }
        Sound::Thunder => {
            for (level, delay, pan) in [(0.6, 0.0, -0.5), (0.48, 0.22, 0.6), (0.3, 0.6, -0.1)] {
                let roll = RUMBLE.note(-17.0, level, 2.6).swelling(0.06, 0.0).gliding(22.0, 0.25);
                sing(roll.after(delay).panned(pan).in_room(0.3));
            }
        }
        Sound::AllClear => {
            run([7.0, 12.0, 16.0], 0.16, sing, |it| HARP.note(it, 0.12, 1.8).swelling(0.02, 0.0));
        }
        Sound::Lost => {
            sing(DRUM.note(-24.0, 0.5, 1.2).gliding(10.0, 0.08));
            sing(BREATH.note(-10.0, 0.12, 1.8).swelling(0.1, 0.3).gliding(36.0, 0.6).in_room(0.4));
            run([16.0, 12.0, 9.0, 4.0], 0.2, sing, |pitch| HARP.note(pitch, 0.27, 1.4));
            // The relative minor.
            chord([-15.0, -8.0, -3.0, 0.0], 0.14, 3.5, &mut |note| sing(note.after(0.75)));
        }
        Sound::Won => {
            let call = |pitch, held| HORN.note(pitch, 0.17, 0.3 + 3.0 * held).swelling(0.02, held);
            run([7.0, 12.0, 16.0], 0.13, sing, |pitch| call(pitch, 0.05));
            for pitch in [0.0, 12.0, 16.0, 19.0] {
                sing(call(pitch, 0.45).after(0.42).in_room(0.4));
            }
            run((10..=15).map(pentatonic), 0.07, sing, |it| BELL.note(it, 0.08, 1.5).after(0.5));
        }
        Sound::Star(star) => {
            let star = i32::from(star.clamp(1, 3));
            let pitch = [12.0, 16.0, 19.0][star as usize - 1];
            sing(DRUM.note(pitch - 24.0, 0.25, 0.25).gliding(7.0, 0.02));
            sing(BELL.note(pitch, 0.34, 1.6).in_room(0.4));
            let glints = (0..2 * star).map(|step| pentatonic(9 + star + step));
            run(glints, 0.05, sing, |pitch| BELL.note(pitch, 0.07, 1.0).after(0.08));
        }
        Sound::Grain { degree, swell, pan } => {
            let grain = BUBBLE.note(pentatonic(degree), 0.08 + 0.12 * swell, 0.35);
            sing(grain.gliding(-5.0, 0.01).panned(pan).in_room(0.45));
        }
        Sound::Shimmer { degree, swell } => {
            let breath = |note: Note| note.swelling(0.45, 0.1).in_room(0.6);
            sing(breath(PAD.note(pentatonic(degree), 0.07 * swell, 1.5)).panned(-0.5));
            sing(breath(PAD.note(pentatonic(degree + 3), 0.05 * swell, 1.5)).panned(0.5));
            sing(breath(BREATH.note(20.0 + 16.0 * swell, 0.035 * swell, 1.2)));
        }
        Sound::Roll { strength, pan } => {
            let roll = RUMBLE.note(-20.0 + 6.0 * strength, 0.34 * strength, 2.0);
            sing(roll.swelling(0.09, 0.1).gliding(14.0, 0.25).panned(pan).in_room(0.3));
            let thump = DRUM.note(-24.0, 0.3 * strength * strength, 0.9).swelling(0.02, 0.0);
            sing(thump.gliding(10.0, 0.07).panned(pan / 2.0));
        }
        Sound::Cast(what) => cast(what, sing),
        Sound::Ready(what) => {
            let degrees = [5, 8].map(|degree| pentatonic(degree + what as i32));
            run(degrees, 0.11, sing, |pitch| HORN.note(pitch, 0.13, 0.9).swelling(0.03, 0.02));
        }
        Sound::Birth { family } => {
            sing(DRUM.note(19.0, 0.14, 0.04));
            sing(HARP.note(pentatonic(i32::from(family)), 0.24, 0.25).after(0.02).in_room(0.15));
        }
        Sound::Countdown { seconds_left } => {
            let pitch = if seconds_left <= 3 { 21.0 } else { 16.0 };
            sing(DRUM.note(pitch, 0.42 - 0.02 * f32::from(seconds_left.min(10)), 0.12));
        }
        Sound::Tick => sing(BUBBLE.note(19.0, 0.16, 0.09)),
        Sound::Click => {
            sing(BUBBLE.note(12.0, 0.24, 0.1).gliding(-4.0, 0.01));
            sing(BUBBLE.note(19.0, 0.24, 0.2).after(0.045).in_room(0.15));
        }
        Sound::Back => {
            sing(BUBBLE.note(12.0, 0.26, 0.1));
            sing(BUBBLE.note(7.0, 0.26, 0.2).after(0.045).in_room(0.15));
        }
        Sound::Refused => {
            sing(HORN.note(-3.0, 0.36, 0.16));
            sing(HORN.note(-4.0, 0.36, 0.22).after(0.09));
        }
    }
}

/// A bubble that bursts into a small bell. A larger body rings longer, over a deeper thump.
fn pop(Pop { chain, weight, pan }: Pop, sing: &mut dyn FnMut(Note)) {
    let link = chain.saturating_sub(1);
    let climb = link.checked_sub(TOP_LINK + 1).map_or(link, |past| TOP_LINK - 4 + past % 5);
    let level = QUIETEST_POP * LOUDER_PER_LINK.powi(link.min(TOP_LINK) as i32);
    let bell = BUBBLE.note(pentatonic(FIRST_DEGREE + climb as i32), level, 0.45 + 0.6 * weight);
    sing(bell.gliding(-9.0, 0.012).panned(pan).in_room(0.22));
    let thump = DRUM.note(-12.0 - 12.0 * weight, 0.55 * weight * weight, 0.2 + 0.5 * weight);
    sing(thump.gliding(9.0, 0.025).panned(pan / 2.0));
}

/// Each keeps time with its look.
fn cast(what: Move, sing: &mut dyn FnMut(Note)) {
    match what {
        // An indrawn breath, and a chime where it meets.
        Move::Whirl => {
            sing(BREATH.note(34.0, 0.26, 0.2).swelling(0.5, 0.0).gliding(-34.0, 0.3).in_room(0.3));
            sing(HORN.note(12.0, 0.2, 0.2).swelling(0.45, 0.0).gliding(-19.0, 0.2));
            sing(DRUM.note(-12.0, 0.5, 0.6).gliding(12.0, 0.04).after(0.55));
            run([19.0, 24.0, 28.0], 0.04, sing, |pitch| BELL.note(pitch, 0.17, 1.6).after(0.55));
        }
        // A thump from below, and a rush upward.
        Move::Flare => {
            sing(DRUM.note(-20.0, 0.7, 0.7).gliding(14.0, 0.05));
            for pan in [-0.6, 0.6] {
                let rush = RUMBLE.note(24.0, 0.26, 1.3).swelling(0.12, 0.15).gliding(-36.0, 0.35);
                sing(rush.panned(pan).in_room(0.3));
            }
            run((0..6).map(pentatonic), 0.06, sing, |pitch| HORN.note(pitch, 0.13, 0.6));
        }
        // Surf, through which bubbles rise while a deep note sinks.
        Move::Tide => {
            for (delay, pan) in [(0.0, -0.6), (0.7, 0.6)] {
                let surf = RUMBLE.note(14.0, 0.2, 2.0).swelling(0.6, 0.2).gliding(-20.0, 0.5);
                sing(surf.after(delay).panned(pan).in_room(0.4));
            }
            sing(PAD.note(-17.0, 0.3, 2.0).swelling(0.2, 0.8).gliding(12.0, 0.6));
            let bubble = |pitch| BUBBLE.note(pitch, 0.15, 0.5).gliding(-7.0, 0.03);
            run([3, 5, 4, 7, 6, 9, 8, 11, 13].map(pentatonic), 0.17, sing, bubble);
        }
        // A bell, struck with each ring, over two notes that beat ever more slowly into one.
        Move::Resonance => {
            run([9.0, 16.0, 21.0, 28.0], 0.4, sing, |pitch| BELL.note(pitch, 0.26, 2.0));
            for (bend, pan) in [(-1.0, -0.5), (1.0, 0.5)] {
                let drone = PAD.note(-3.0, 0.17, 1.6).swelling(0.2, 1.3).gliding(bend, 0.6);
                sing(drone.panned(pan).in_room(0.3));
            }
        }
        // All falls, and is shut in.
        Move::BlackHole => {
            sing(DRUM.note(-27.0, 0.6, 1.2).gliding(16.0, 0.1));
            sing(HORN.note(-24.0, 0.36, 1.2).swelling(0.08, 0.8).gliding(38.0, 0.4).in_room(0.3));
            sing(BREATH.note(-12.0, 0.3, 1.0).swelling(0.1, 0.8).gliding(48.0, 0.5).in_room(0.4));
            sing(DRUM.note(-29.0, 0.6, 1.4).gliding(9.0, 0.06).after(1.2));
        }
    }
}

/// One note after another, `apart` seconds apart, from side to side.
fn run(
    pitches: impl IntoIterator<Item = f32>,
    apart: f32,
    sing: &mut dyn FnMut(Note),
    note: impl Fn(f32) -> Note,
) {
    for (index, pitch) in pitches.into_iter().enumerate() {
        sing(note(pitch).after(apart * index as f32).panned([-0.3, 0.3][index % 2]).in_room(0.5));
    }
}

/// The glow that a great event leaves.
fn chord<const N: usize>(pitches: [f32; N], level: f32, ring: f32, sing: &mut dyn FnMut(Note)) {
    run(pitches, 0.03, sing, |pitch| PAD.note(pitch, level, ring).swelling(0.3, 0.3));
}

fn boom(level: f32, ring: f32, sing: &mut dyn FnMut(Note)) {
    sing(DRUM.note(-29.0, 0.7 * level, 0.7 * ring).gliding(22.0, 0.09));
    for pan in [-0.7, 0.7] {
        let blast = RUMBLE.note(-12.0, 0.4 * level, ring).gliding(46.0, 0.12 * ring);
        sing(blast.panned(pan).in_room(0.35));
    }
}

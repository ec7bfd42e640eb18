//! Notes, and the voices that sing them.

use orbstorm_engine::glam::Vec4;

use super::dsp::{Bus, Hiss, Sines, hertz, placed};

/// Seconds in which a note is cut off: short, but with no click.
const CUT: f32 = 0.008;
/// A decay of e to this power is 60 dB, and then a note has ended.
const SILENCE: f32 = -6.9;
/// A partial above this share of the sample rate would fold back as a false note.
const HIGHEST_STEP: f32 = 0.45;

/// What a note is made of.
#[derive(Clone, Copy)]
pub enum Timbre {
    /// Each partial's ratio to the pitch, its level, and how much sooner than the note it dies.
    Partials { ratios: [f32; 4], levels: [f32; 4], decays: [f32; 4] },
    /// Noise, with this Q.
    Air(f32),
}

#[derive(Clone, Copy)]
pub struct Note {
    timbre: &'static Timbre,
    /// In semitones above middle C.
    pitch: f32,
    level: f32,
    /// All in seconds. `attack` runs from the start, as does `hold`, and `ring` after that.
    delay: f32,
    attack: f32,
    hold: f32,
    ring: f32,
    /// It starts this many semitones off its pitch, and makes up 63% of that in `glide` seconds.
    bend: f32,
    glide: f32,
    pan: f32,
    room: f32,
}

impl Timbre {
    /// A note that is struck, and falls by 60 dB in `ring` seconds.
    pub fn note(&'static self, pitch: f32, level: f32, ring: f32) -> Note {
        let (delay, attack, hold, bend, glide, pan, room) = (0.0, 0.003, 0.0, 0.0, 1.0, 0.0, 0.0);
        Note { timbre: self, pitch, level, delay, attack, hold, ring, bend, glide, pan, room }
    }
}

impl Note {
    pub fn after(self, seconds: f32) -> Self {
        Self { delay: self.delay + seconds, ..self }
    }

    /// Rises for `attack` seconds, and stays for `sustain` more before it falls.
    pub fn swelling(self, attack: f32, sustain: f32) -> Self {
        Self { attack, hold: attack + sustain, ..self }
    }

    pub fn gliding(self, bend: f32, glide: f32) -> Self {
        Self { bend, glide, ..self }
    }

    pub fn panned(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Sends this share of it to the reverb.
    pub fn in_room(self, room: f32) -> Self {
        Self { room, ..self }
    }

    fn hertz(&self, age: f32) -> f32 {
        hertz(self.pitch + self.bend * (-age / self.glide).exp())
    }

    /// Of each partial.
    fn levels(&self, age: f32) -> Vec4 {
        let risen = (age / self.attack).min(1.0);
        let level = self.level * risen * risen * (3.0 - 2.0 * risen);
        let fallen = SILENCE * (age - self.hold).max(0.0) / self.ring;
        match *self.timbre {
            Timbre::Partials { levels, decays, .. } => {
                level * Vec4::from(levels) * (fallen * Vec4::from(decays)).exp()
            }
            Timbre::Air(_) => Vec4::splat(level * fallen.exp()),
        }
    }
}

struct Voice {
    note: Note,
    /// Samples until it starts.
    wait: usize,
    /// Seconds since it did, and its age when it ends.
    age: f32,
    end: f32,
    levels: Vec4,
    sines: Sines,
    hiss: Hiss,
}

impl Voice {
    fn is_ending(&self) -> bool {
        self.end <= self.age + CUT
    }

    /// Adds a block to `bus`, and returns whether there is more to come.
    fn sing(&mut self, bus: &mut Bus, dt: f32) -> bool {
        let waited = self.wait.min(bus.len());
        self.wait -= waited;
        let bus = &mut bus[waited..];
        if bus.is_empty() {
            return self.age < self.end;
        }
        let step = self.note.hertz(self.age) * dt;
        self.age += bus.len() as f32 * dt;
        let cut = ((self.end - self.age) / CUT).clamp(0.0, 1.0);
        let mut levels = std::mem::replace(&mut self.levels, self.note.levels(self.age) * cut);
        let slope = (self.levels - levels) / bus.len() as f32;
        let place = placed(self.note.pan, self.note.room);

        match *self.note.timbre {
            Timbre::Partials { ratios, .. } => {
                let steps = step * Vec4::from(ratios);
                let steps = Vec4::select(steps.cmplt(Vec4::splat(HIGHEST_STEP)), steps, Vec4::ZERO);
                for sample in bus {
                    levels += slope;
                    *sample += place * self.sines.next(steps).dot(levels);
                }
            }
            Timbre::Air(focus) => {
                self.hiss.tune(step, focus);
                for sample in bus {
                    levels += slope;
                    *sample += place * (self.hiss.next() * levels.x);
                }
            }
        }
        self.age < self.end
    }
}

/// A fixed number of voices. A note too many cuts off the oldest.
pub struct Choir {
    /// The oldest first.
    voices: Vec<Voice>,
    size: usize,
    notes_sung: u64,
}

impl Choir {
    /// Voices that are being cut off take up to as many places again.
    pub fn new(size: usize) -> Self {
        Self { voices: Vec::with_capacity(2 * size), size, notes_sung: 0 }
    }

    /// `dt` is the seconds between samples.
    pub fn start(&mut self, note: Note, dt: f32) {
        if self.voices.len() == 2 * self.size {
            return;
        }
        let mut singing = self.voices.iter_mut().rev().filter(|voice| !voice.is_ending());
        if let Some(oldest) = singing.nth(self.size - 1) {
            oldest.end = if oldest.age > 0.0 { oldest.age + CUT } else { 0.0 };
        }
        self.notes_sung += 1;
        self.voices.push(Voice {
            note,
            wait: (note.delay / dt).ceil() as usize,
            age: 0.0,
            end: note.hold + note.ring,
            levels: Vec4::ZERO,
            sines: Sines::default(),
            hiss: Hiss::new(self.notes_sung),
        });
    }

    /// Adds a block to `bus`.
    pub fn sing(&mut self, bus: &mut Bus, dt: f32) {
        self.voices.retain_mut(|voice| voice.sing(bus, dt));
    }

    pub fn hush(&mut self) {
        self.voices.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::super::dsp::BLOCK;
    use super::*;

    const DT: f32 = 1.0 / 48_000.0;
    const SINE: Timbre =
        Timbre::Partials { ratios: [1.0; 4], levels: [1.0, 0.0, 0.0, 0.0], decays: [1.0; 4] };

    #[test]
    fn a_flood_of_notes_takes_no_more_voices_or_memory() {
        let mut choir = Choir::new(4);
        let memory = choir.voices.capacity();
        for _ in 0..100 {
            (0..50).for_each(|_| choir.start(SINE.note(0.0, 1.0, 9.0), DT));
            assert_eq!(choir.voices.iter().filter(|voice| !voice.is_ending()).count(), 4);
            choir.sing(&mut [Vec4::ZERO; BLOCK], DT);
        }
        assert_eq!(choir.voices.capacity(), memory);
    }

    #[test]
    fn a_note_that_is_cut_off_does_not_click() {
        let (mut choir, mut bus) = (Choir::new(1), vec![Vec4::ZERO; 200 * BLOCK]);
        for (index, block) in bus.chunks_mut(BLOCK).enumerate() {
            if index % 17 == 0 {
                choir.start(SINE.note(0.0, 1.0, 9.0), DT);
            }
            choir.sing(block, DT);
        }
        // Two notes at this pitch can move by 0.07 in a sample.
        let steepest = bus.windows(2).map(|pair| (pair[1].x - pair[0].x).abs()).fold(0.0, f32::max);
        assert!((0.03..0.08).contains(&steepest), "{steepest}");
    }
}

//! Sound, all of it synthesised. Without a device, play goes on in silence.

mod synth;
#[cfg(test)]
mod tests;

use std::time::Duration;

use kira::backend::{Backend, DefaultBackend};
use kira::sound::static_sound::StaticSoundData;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Semitones};

const VOICES: usize = 8;
/// Pops any closer blur into a buzz, and their peaks add up.
const POP_SPACING: Duration = Duration::from_millis(45);
/// How long to wait before looking for a device that was lost.
const RETRY: Duration = Duration::from_secs(2);
/// The notes that a chain climbs, in semitones: pentatonic, so that any two agree.
const SCALE: [f64; 11] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0, 21.0, 24.0];
const QUIETEST_POP: Decibels = Decibels(-16.0);
const LOUDER_PER_LINK: f32 = 0.7;

/// The sound of a merge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pop {
    /// The length of the chain so far, from 1. Pitch and volume climb with it.
    pub chain: u32,
    /// From -1, left, to 1, right.
    pub pan: f32,
}

/// A backend that can tell when its device has failed.
pub trait Output: Backend<Settings: Default> {
    /// Runs before each try to open a device.
    fn prepare() {}

    /// Whether it has failed since this was last asked.
    fn has_failed(&mut self) -> bool;
}

/// Plays the game's sounds, a few at a time.
pub struct Audio<O: Output = DefaultBackend> {
    manager: Option<AudioManager<O>>,
    /// Runs only after a device is lost. Where there never was one, nothing keeps looking.
    until_retry: Option<Duration>,
    since_pop: Duration,
    pop: StaticSoundData,
}

impl<O: Output> Audio<O> {
    /// Opens the default device, if there is one.
    pub fn open() -> Self {
        Self { manager: manager(), until_retry: None, since_pop: POP_SPACING, pop: synth::pop() }
    }

    /// Lets time pass, and replaces a device that has gone.
    pub fn update(&mut self, elapsed: Duration) {
        self.since_pop += elapsed;
        // kira does not recover by itself once the last device has gone.
        if self.manager.take_if(|manager| manager.backend_mut().has_failed()).is_some() {
            self.until_retry = Some(RETRY);
        }
        self.until_retry = self.until_retry.map(|wait| wait.saturating_sub(elapsed));
        if self.until_retry == Some(Duration::ZERO) {
            self.manager = manager();
            self.until_retry = self.manager.is_none().then_some(RETRY);
        }
    }

    /// Plays a pop, unless one has only just begun.
    pub fn pop(&mut self, pop: Pop) {
        let Some(manager) = self.manager.as_mut().filter(|_| self.since_pop >= POP_SPACING) else {
            return;
        };
        let link = (pop.chain.saturating_sub(1) as usize).min(SCALE.len() - 1);
        let sound = self
            .pop
            .playback_rate(Semitones(SCALE[link]))
            .volume(QUIETEST_POP + Decibels(LOUDER_PER_LINK * link as f32))
            .panning(pop.pan.clamp(-1.0, 1.0));
        // It fails only while every voice is busy.
        if manager.play(sound).is_ok() {
            self.since_pop = Duration::ZERO;
        }
    }
}

fn manager<O: Output>() -> Option<AudioManager<O>> {
    O::prepare();
    let main_track_builder = MainTrackBuilder::new().sound_capacity(VOICES);
    AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() }).ok()
}

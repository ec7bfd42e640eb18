//! Sound, all of it synthesised as it plays. Without a device, play goes on in silence.

mod ambience;
mod dsp;
mod lanes;
mod limiter;
mod mixer;
mod music;
mod recipes;
mod slow_motion;
mod sound;
mod soundscape;
mod speakers;
#[cfg(test)]
mod tests;
mod timbres;
mod voice;

use std::time::Duration;

use kira::backend::Backend;
use kira::command::{CommandWriter, command_writer_and_reader};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};
use orbstorm_runs::storage::Settings;
use web_time::{SystemTime, UNIX_EPOCH};

use lanes::Requests;
use mixer::{Controls, Mixer};
use speakers::Speakers;

pub use sound::{Pop, STEREO_WIDTH, Sound};
pub use soundscape::Soundscape;

/// A lost device is looked for at once, and then after waits that double from the first to the
/// second. One that lasts for the second has mended the trouble.
const SHORTEST_RETRY: Duration = Duration::from_millis(50);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

/// A backend that can tell when its device has failed.
pub trait Output: Backend<Settings: Default> {
    /// Whether a device that was opened now would be heard. Until then, none is opened.
    fn is_allowed() -> bool {
        true
    }

    /// Runs before each try to open a device.
    fn prepare() {}

    /// Whether it has failed since this was last asked.
    fn has_failed(&mut self) -> bool;
}

/// Plays the game's sounds until it is dropped. Its setters are cheap enough for every frame.
pub struct Audio<O: Output = Speakers> {
    device: Option<Device<O>>,
    /// Runs after a device is lost, or until one is allowed. Where there never was one, nothing
    /// keeps looking.
    until_retry: Option<Duration>,
    /// The wait that the next failure brings.
    backoff: Duration,
    controls: Controls,
    /// Of the music.
    seed: u64,
}

impl<O: Output> Audio<O> {
    /// Opens the default device, if there is one. The music is new each time.
    pub fn open() -> Self {
        Self::seeded(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs())
    }

    fn seeded(seed: u64) -> Self {
        let controls = with_volumes(Soundscape::SILENT, &Settings::default());
        let (device, until_retry) = match O::is_allowed() {
            true => (Device::open(controls, seed), None),
            false => (None, Some(Duration::ZERO)),
        };
        Self { device, until_retry, backoff: Duration::ZERO, controls, seed }
    }

    /// Lets time pass, and replaces a device that has gone.
    pub fn update(&mut self, elapsed: Duration) {
        self.until_retry = self.until_retry.map(|wait| wait.saturating_sub(elapsed));
        if let Some(device) = &mut self.device {
            device.age += elapsed;
            if device.age >= LONGEST_RETRY {
                self.backoff = Duration::ZERO;
            }
            if device.manager.backend_mut().has_failed() {
                self.device = None;
                self.retry_later();
            }
        }
        if self.until_retry == Some(Duration::ZERO) && O::is_allowed() {
            (self.device, self.until_retry) = (Device::open(self.controls, self.seed), None);
            if self.device.is_none() {
                self.retry_later();
            }
        }
    }

    fn retry_later(&mut self) {
        self.until_retry = Some(self.backoff);
        self.backoff = (2 * self.backoff).clamp(SHORTEST_RETRY, LONGEST_RETRY);
    }

    /// Plays a sound, unless another of its kind has only just begun.
    pub fn play(&mut self, sound: Sound) {
        if let Some(device) = &self.device {
            device.requests.send(sound);
        }
    }

    pub fn set_soundscape(&mut self, soundscape: Soundscape) {
        self.set(Controls { soundscape, ..self.controls });
    }

    pub fn set_volumes(&mut self, settings: &Settings) {
        self.set(with_volumes(self.controls.soundscape, settings));
    }

    fn set(&mut self, controls: Controls) {
        self.controls = controls;
        if let Some(device) = &mut self.device {
            device.controls.write(controls);
        }
    }
}

/// Gain is the square of a slider's place, which is close to how loudness is heard.
fn with_volumes(soundscape: Soundscape, settings: &Settings) -> Controls {
    let gain = |volume: f32| (settings.master * volume).powi(2);
    Controls { soundscape, music: gain(settings.music), effects: gain(settings.effects) }
}

/// An open device, with a mixer running on its thread.
struct Device<O: Output> {
    manager: AudioManager<O>,
    requests: Requests,
    controls: CommandWriter<Controls>,
    age: Duration,
}

impl<O: Output> Device<O> {
    fn open(controls: Controls, seed: u64) -> Option<Self> {
        O::prepare();
        let ((requests, lanes), (writer, reader)) = (lanes::open(), command_writer_and_reader());
        let mixer = Box::new(Mixer::new(lanes, reader, controls, seed));
        let main_track_builder = MainTrackBuilder::new().with_built_effect(mixer);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let manager = AudioManager::new(settings).ok()?;
        Some(Self { manager, requests, controls: writer, age: Duration::ZERO })
    }
}

impl<O: Output> Drop for Device<O> {
    /// The device plays on for a moment, and would then stop with a click.
    fn drop(&mut self) {
        self.controls.write(Controls { soundscape: Soundscape::SILENT, music: 0.0, effects: 0.0 });
    }
}

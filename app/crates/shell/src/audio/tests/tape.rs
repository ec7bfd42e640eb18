//! A device that hands over its samples, and ways to measure them.

use std::cell::Cell;
use std::f32::consts::TAU;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use orbstorm_runs::storage::Settings;

use crate::audio::{Audio, Output, Sound};

pub const RATE: usize = 48_000;

thread_local! {
    pub static PLUGGED_IN: Cell<bool> = const { Cell::new(true) };
    /// Whether the next that is asked has been replaced by another, as by headphones.
    pub static REPLACED: Cell<bool> = const { Cell::new(false) };
    pub static OPENINGS: Cell<u32> = const { Cell::new(0) };
}

pub struct Tape(pub Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        OPENINGS.set(OPENINGS.get() + 1);
        PLUGGED_IN.get().then_some((Self(None), RATE as u32)).ok_or(())
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Output for Tape {
    fn has_failed(&mut self) -> bool {
        REPLACED.take() || !PLUGGED_IN.get()
    }
}

/// One buffer, left and right.
pub fn render(renderer: &mut Renderer, samples: usize) -> Vec<[f32; 2]> {
    let mut buffer = vec![[0.0; 2]; samples];
    renderer.on_start_processing();
    renderer.process(buffer.as_flattened_mut(), 2);
    buffer
}

impl Audio<Tape> {
    /// With every volume at its highest.
    pub fn loud() -> Self {
        let mut audio = Self::seeded(1);
        audio.set_volumes(&Settings {
            master: 1.0,
            music: 1.0,
            effects: 1.0,
            ..Default::default()
        });
        audio.listen(0.05, &[]);
        audio
    }

    /// One frame that lasts for `samples`.
    pub fn frame(&mut self, samples: usize, sounds: &[Sound]) -> Vec<[f32; 2]> {
        self.update(Duration::from_secs_f64(samples as f64 / RATE as f64));
        sounds.iter().for_each(|&sound| self.play(sound));
        match &mut self.device {
            Some(device) => render(device.manager.backend_mut().0.as_mut().unwrap(), samples),
            None => vec![[0.0; 2]; samples],
        }
    }

    /// The left channel over frames of 10 ms, each of which plays all of `sounds`.
    pub fn listen(&mut self, seconds: f32, sounds: &[Sound]) -> Vec<f32> {
        let frames = 0..(seconds * 100.0).round() as usize;
        frames.flat_map(|_| self.frame(RATE / 100, sounds)).map(|[left, _]| left).collect()
    }
}

/// One sound by itself.
pub fn solo(sound: Sound, seconds: f32) -> Vec<f32> {
    let mut audio = Audio::loud();
    audio.play(sound);
    audio.listen(seconds, &[])
}

pub fn peak(wave: &[f32]) -> f32 {
    wave.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub fn rms(wave: &[f32]) -> f32 {
    (wave.iter().map(|sample| sample * sample).sum::<f32>() / wave.len() as f32).sqrt()
}

/// The amplitude at one frequency, through a Hann window.
pub fn strength(wave: &[f32], hertz: f32) -> f32 {
    let (mut across, mut along) = (0.0, 0.0);
    for (index, sample) in wave.iter().enumerate() {
        let window = 1.0 - (TAU * index as f32 / wave.len() as f32).cos();
        let (sin, cos) = (TAU * hertz * index as f32 / RATE as f32).sin_cos();
        (across, along) = (across + sample * window * sin, along + sample * window * cos);
    }
    2.0 * f32::hypot(across, along) / wave.len() as f32
}

/// The fourth difference. It all but removes notes, and leaves a jump three times its size.
pub fn roughness(wave: &[f32]) -> Vec<f32> {
    wave.windows(5).map(|w| w[0] - 4.0 * w[1] + 6.0 * w[2] - 4.0 * w[3] + w[4]).collect()
}

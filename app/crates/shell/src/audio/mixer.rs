//! The audio thread: it makes each sample as the device asks for it, and never allocates or waits.

use kira::Frame;
use kira::command::CommandReader;
use kira::effect::reverb::ReverbBuilder;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use orbstorm_engine::glam::Vec4;

use super::Soundscape;
use super::ambience::Ambience;
use super::dsp::{BLOCK, Bus, Fade};
use super::lanes::Lane;
use super::limiter::Limiter;
use super::music::{Composer, STEP_SECONDS};
use super::slow_motion::SlowMotion;
use super::voice::Choir;

const MUSIC_VOICES: usize = 24;
/// The seconds that a whole fade takes.
const VOLUME_FADE: f32 = 0.05;
const MUSIC_FADE: f32 = 1.2;
const EXCITEMENT_FADE: f32 = 0.4;
/// Fed silence, the reverb would sink into subnormal numbers, which are slow on many processors.
const REVERB_FLOOR: f32 = 1e-20;

/// All that the game sets and leaves.
#[derive(Clone, Copy, PartialEq)]
pub struct Controls {
    pub soundscape: Soundscape,
    /// Gains, each with the master volume in it.
    pub music: f32,
    pub effects: f32,
}

/// It is one of kira's effects, and not one of its sounds, since only effects are told the sample
/// rate, which the reverb needs.
pub struct Mixer {
    news: CommandReader<Controls>,
    controls: Controls,
    /// Seconds of sound made so far, and between two samples.
    now: f64,
    dt: f32,
    lanes: Vec<Lane>,
    ambience: Ambience,
    band: Band,
    slow_motion: SlowMotion,
    music_volume: Fade,
    effects_volume: Fade,
    reverb: Box<dyn Effect>,
    limiter: Limiter,
}

/// Plays what the composer writes.
struct Band {
    composer: Composer,
    choir: Choir,
    /// In seconds.
    until_step: f32,
    fade: Fade,
    excitement: Fade,
}

impl Mixer {
    pub fn new(
        lanes: Vec<Lane>,
        news: CommandReader<Controls>,
        controls: Controls,
        seed: u64,
    ) -> Self {
        Self {
            news,
            controls,
            now: 0.0,
            dt: 0.0,
            lanes,
            ambience: Ambience::new(),
            band: Band {
                composer: Composer::new(seed),
                choir: Choir::new(MUSIC_VOICES),
                until_step: 0.0,
                fade: Fade::default(),
                excitement: Fade::default(),
            },
            slow_motion: SlowMotion::default(),
            music_volume: Fade::at(controls.music),
            effects_volume: Fade::at(controls.effects),
            reverb: ReverbBuilder::new().feedback(0.87).damping(0.45).mix(kira::Mix::WET).build().0,
            limiter: Limiter::new(),
        }
    }

    fn mix(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let (samples, seconds) = (out.len(), out.len() as f32 * self.dt);
        let (effects, music) =
            (&mut [Vec4::ZERO; BLOCK][..samples], &mut [Vec4::ZERO; BLOCK][..samples]);
        let slowed = self.dt * self.slow_motion.follow(self.controls.soundscape.aiming, seconds);
        self.lanes.iter_mut().for_each(|lane| lane.sing(effects, slowed));
        self.ambience.sound(&self.controls.soundscape, effects, self.now, slowed);
        self.band.play(&self.controls.soundscape, music, slowed);
        self.now += samples as f64 * dt;

        self.effects_volume.follow(self.controls.effects, seconds / VOLUME_FADE);
        self.music_volume.follow(self.controls.music, seconds / VOLUME_FADE);
        scale(effects, self.effects_volume);
        scale(music, self.music_volume);
        effects.iter_mut().zip(&*music).for_each(|(dry, music)| *dry += *music);
        self.slow_motion.muffle(effects, self.dt);
        for (dry, wet) in effects.iter().zip(&mut *out) {
            *wet = Frame::from_mono(dry.z + REVERB_FLOOR);
        }
        self.reverb.process(out, dt, info);
        for (wet, dry) in out.iter_mut().zip(&*effects) {
            *wet = self.limiter.pass(*wet + Frame::new(dry.x, dry.y));
        }
    }
}

impl Effect for Mixer {
    fn init(&mut self, sample_rate: u32, _: usize) {
        self.on_change_sample_rate(sample_rate);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.dt = 1.0 / sample_rate as f32;
        self.reverb.init(sample_rate, BLOCK);
    }

    fn on_start_processing(&mut self) {
        self.controls = self.news.read().unwrap_or(self.controls);
        self.lanes.iter_mut().for_each(|lane| lane.admit(self.now, self.dt));
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        out.chunks_mut(BLOCK).for_each(|block| self.mix(block, dt, info));
    }
}

impl Band {
    /// Fills `bus`, which is silent, with a block.
    fn play(&mut self, wanted: &Soundscape, bus: &mut Bus, dt: f32) {
        let seconds = bus.len() as f32 * dt;
        self.fade.follow(wanted.music, seconds / MUSIC_FADE);
        self.excitement.follow(wanted.excitement, seconds / EXCITEMENT_FADE);
        if self.fade.is_silent() {
            self.choir.hush();
            self.composer.take_a_breath();
            return;
        }
        self.until_step -= seconds;
        if self.until_step <= 0.0 {
            self.until_step += STEP_SECONDS;
            self.composer.step(self.excitement.level(), &mut |note| self.choir.start(note, dt));
        }
        self.choir.sing(bus, dt);
        scale(bus, self.fade);
    }
}

fn scale(bus: &mut Bus, fade: Fade) {
    fade.across(bus.len()).zip(bus).for_each(|(gain, sample)| *sample *= gain);
}

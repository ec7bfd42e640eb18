//! The speakers, the gamepads and the motors.

use std::time::Duration;

use web_time::Instant;

use super::{Gamepads, Host, Program};
use crate::audio::{Audio, Soundscape};
use crate::cue::Cue;
use crate::haptics::{BuzzLimiter, Haptics};
use crate::pad::Pad;

pub struct Peripherals {
    /// There is none while the app is suspended.
    audio: Option<Audio>,
    gamepads: Gamepads,
    /// For the host's motor.
    limiter: BuzzLimiter,
    opened: Instant,
    /// What a gamepad has said between frames.
    heard: Option<Pad>,
}

impl Peripherals {
    pub fn open() -> Self {
        let (gamepads, limiter) = (Gamepads::open(), BuzzLimiter::default());
        Self { audio: None, gamepads, limiter, opened: Instant::now(), heard: None }
    }

    pub fn suspend(&mut self) {
        self.audio = None;
    }

    /// Fades out until the next frame.
    pub fn hush(&mut self) {
        self.audio.iter_mut().for_each(|audio| audio.set_soundscape(Soundscape::SILENT));
    }

    /// Call it once in each frame.
    pub fn pad(&mut self) -> Pad {
        self.heard.take().unwrap_or_else(|| self.gamepads.poll())
    }

    /// Lets time pass without a frame. Returns whether a gamepad asks for one.
    pub fn listen(&mut self, elapsed: Duration) -> bool {
        self.audio.iter_mut().for_each(|audio| audio.update(elapsed));
        self.heard = Some(self.pad()).filter(|pad| *pad != Pad::default());
        self.heard.is_some()
    }

    /// Plays what a frame has brought.
    pub fn play(&mut self, program: &mut dyn Program, elapsed: Duration, host: &mut dyn Host) {
        let audio = self.audio.get_or_insert_with(Audio::open);
        audio.set_volumes(program.settings());
        audio.set_soundscape(program.soundscape());
        audio.update(elapsed);
        while let Some(cue) = program.next_cue() {
            match cue {
                Cue::Sound(sound) => audio.play(sound),
                Cue::Haptic(haptic) if program.settings().haptics => {
                    self.gamepads.buzz(haptic);
                    if self.limiter.admits(haptic, self.opened.elapsed()) {
                        host.buzz(haptic);
                    }
                }
                Cue::Haptic(_) => {}
            }
        }
    }
}

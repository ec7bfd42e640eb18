//! Sounds and buzzes that wait to be played.

use std::collections::VecDeque;
use std::mem::discriminant;

use orbstorm_shell::audio::Sound;
use orbstorm_shell::cue::Cue;
use orbstorm_shell::haptics::Haptic;

/// No more than this can be heard of one frame's merges.
const MOST_POPS: usize = 3;

/// Holds a few pops, one of each other sound and one buzz, so it stays short however much happens.
#[derive(Debug, Default)]
pub struct Cues {
    sounds: VecDeque<Sound>,
    haptic: Option<Haptic>,
}

impl Cues {
    pub fn play(&mut self, sound: Sound) {
        let room = if matches!(sound, Sound::Pop(_)) { MOST_POPS } else { 1 };
        let mut alike =
            self.sounds.iter_mut().filter(|it| discriminant(*it) == discriminant(&sound));
        match (alike.nth(room - 1), sound) {
            (None, _) => self.sounds.push_back(sound),
            (Some(Sound::Thud { intensity: held, .. }), Sound::Thud { intensity, .. })
                if *held >= intensity => {}
            (Some(last), _) => *last = sound,
        }
    }

    pub fn buzz(&mut self, haptic: Haptic) {
        self.haptic = self.haptic.max(Some(haptic));
    }

    pub fn take(&mut self) -> Option<Cue> {
        self.sounds.pop_front().map(Cue::Sound).or_else(|| self.haptic.take().map(Cue::Haptic))
    }
}

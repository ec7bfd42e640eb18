//! What a program asks the shell to play.

use crate::audio::Sound;
use crate::haptics::Haptic;

/// Something for the ears or the hands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Sound(Sound),
    Haptic(Haptic),
}

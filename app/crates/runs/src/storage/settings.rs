//! The player's settings.

use std::ops::RangeInclusive;

const SAVER_CAP: u32 = 30;
const HANDHELD_CAP: u32 = 60;

/// What the player has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The volume of everything, within [`Settings::VOLUMES`].
    pub master: f32,
    /// The volume of the music, under `master`.
    pub music: f32,
    /// The volume of all other sound, under `master`.
    pub effects: f32,
    pub haptics: bool,
    pub reduce_motion: bool,
    pub reduce_flashes: bool,
    pub color_blind: bool,
    /// A factor on the size of text, within [`Settings::TEXT_SIZES`].
    pub text_size: f32,
    pub fullscreen: bool,
    /// The most frames a second, from [`Settings::FRAME_CAPS`].
    pub frame_cap: u32,
    /// Few frames, and plain effects.
    pub battery_saver: bool,
}

impl Settings {
    /// From silent to full.
    pub const VOLUMES: RangeInclusive<f32> = 0.0..=1.0;
    /// From the least that can be read on a phone to the most that fits on one.
    pub const TEXT_SIZES: RangeInclusive<f32> = 0.8..=1.5;
    /// With 0, only the display sets the pace.
    pub const FRAME_CAPS: [u32; 4] = [0, 120, 60, 30];

    /// Those of a player who has no settings file. A line that a file leaves out has the default.
    pub fn first(is_handheld: bool) -> Self {
        Self { frame_cap: if is_handheld { HANDHELD_CAP } else { 0 }, ..Self::default() }
    }

    /// A second.
    pub fn most_frames(&self) -> Option<u32> {
        if self.battery_saver { Some(SAVER_CAP) } else { Some(self.frame_cap).filter(|&it| it > 0) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            master: 0.8,
            music: 0.6,
            effects: 1.0,
            haptics: true,
            reduce_motion: false,
            reduce_flashes: false,
            color_blind: false,
            text_size: 1.0,
            fullscreen: false,
            frame_cap: 0,
            battery_saver: false,
        }
    }
}

//! The typeface's pictures.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Play,
    Pause,
    Back,
    Forward,
    Slower,
    Faster,
    Close,
    Retry,
    Home,
    Settings,
    Star,
    Camera,
}

/// Each one's character, and what a screen reader calls a button with nothing else on it.
const ICONS: [(&str, &str); 12] = [
    ("▶", "Play"),
    ("⏸", "Pause"),
    ("‹", "Back"),
    ("›", "Forward"),
    ("«", "Previous"),
    ("»", "Next"),
    ("✕", "Close"),
    ("↻", "Retry"),
    ("⌂", "Menu"),
    ("⚙", "Settings"),
    ("★", "Scores"),
    ("📷", "Save a picture"),
];

impl Icon {
    /// Its character, for [`lettering`](super::lettering).
    pub fn text(self) -> &'static str {
        ICONS[self as usize].0
    }

    pub fn name(self) -> &'static str {
        ICONS[self as usize].1
    }

    pub fn is_one(character: char) -> bool {
        ICONS.iter().any(|it| it.0.contains(character))
    }
}

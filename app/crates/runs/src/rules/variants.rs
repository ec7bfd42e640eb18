//! What a mode can be played with: a ladder, a difficulty, a level or a size.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Which of the ladders in `assets/ladders`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LadderName {
    Seven,
    Eleven,
}

impl LadderName {
    pub const ALL: [Self; 2] = [Self::Seven, Self::Eleven];

    pub fn steps(self) -> usize {
        [7, 11][self as usize]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Seven => "7 steps",
            Self::Eleven => "11 steps",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
    Inferno,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Inferno];

    pub fn name(self) -> &'static str {
        ["Easy", "Normal", "Hard", "Inferno"][self as usize]
    }

    /// Scales a storm's forces and machines, and the shake.
    pub fn effects(self) -> f32 {
        [0.85, 1.0, 1.25, 1.5][self as usize]
    }
}

/// How many bodies a Storm level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Size(usize);

impl Size {
    const BODIES: [u32; 5] = [2_000, 10_000, 50_000, 250_000, 1_000_000];
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    pub fn bodies(self) -> u32 {
        Self::BODIES[self.0]
    }

    pub fn name(self) -> &'static str {
        ["2k", "10k", "50k", "250k", "1M"][self.0]
    }

    /// Its place in [`Size::ALL`].
    pub fn index(self) -> usize {
        self.0
    }

    pub fn smaller(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }
}

impl TryFrom<u32> for Size {
    type Error = String;

    fn try_from(bodies: u32) -> Result<Self, String> {
        let size = Self::ALL.into_iter().find(|size| size.bodies() == bodies);
        size.ok_or_else(|| format!("Storm comes in {:?} bodies, and not {bodies}", Self::BODIES))
    }
}

impl From<Size> for u32 {
    fn from(size: Size) -> Self {
        size.bodies()
    }
}

/// One of the Storm levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct StormLevel(usize);

static LEVEL_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let file: toml::Table = orbstorm_assets::STORM_LEVELS.parse().expect("a test reads the levels");
    let levels = file["levels"].as_array().into_iter().flatten();
    levels.filter_map(|level| level["name"].as_str().map(String::from)).collect()
});

impl StormLevel {
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LEVEL_NAMES.len()).map(Self)
    }

    /// From 1.
    pub fn number(self) -> u64 {
        self.0 as u64 + 1
    }

    pub fn name(self) -> &'static str {
        &LEVEL_NAMES[self.0]
    }
}

impl TryFrom<u64> for StormLevel {
    type Error = String;

    fn try_from(number: u64) -> Result<Self, String> {
        let level = Self::all().find(|level| level.number() == number);
        level.ok_or_else(|| format!("Storm has levels 1 to {}, and no {number}", LEVEL_NAMES.len()))
    }
}

impl From<StormLevel> for u64 {
    fn from(level: StormLevel) -> Self {
        level.number()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_scale_from_easy_to_inferno() {
        let effects = Difficulty::ALL.map(Difficulty::effects);
        assert!(effects.is_sorted_by(|low, high| low < high));
        assert_eq!([effects[0], effects[3]], [0.85, 1.5]);
    }
}

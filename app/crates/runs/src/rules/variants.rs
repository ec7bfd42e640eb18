//! What a mode can be played with: a ladder, a difficulty or a size.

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

//! What the player chooses before a run.

use serde::{Deserialize, Serialize};

use super::{Difficulty, Mode, Purpose, SeededRng};

/// All that a run follows from, but the player's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub mode: Mode,
    #[serde(with = "super::as_text")]
    pub seed: u64,
    /// The UTC day whose run it is, counted from 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<u32>,
    /// How many moves the player has unlocked.
    #[serde(default)]
    pub moves: u8,
}

impl Setup {
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self { mode, seed, daily: None, moves: 0 }
    }

    /// For the HUD.
    pub fn title(&self) -> String {
        self.daily.map_or(self.mode.full_name(" ", ""), |_| "Daily run".into())
    }

    /// Its row on the title. Each keeps one run in progress, and names its files.
    pub fn family(&self) -> &'static str {
        self.daily.map_or(self.mode.name(), |_| "Daily")
    }

    /// The run that everyone gets on `day`.
    pub fn daily(day: u32) -> Self {
        let seed = SeededRng::new(0, Purpose::Daily, day.into()).word().into();
        Self {
            daily: Some(day),
            ..Self::new(Mode::Endless { difficulty: Difficulty::Normal }, seed)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_has_its_own_seed() {
        let mut seeds: Vec<_> = (20_000..21_000).map(|day| Setup::daily(day).seed).collect();
        seeds.sort_unstable();
        seeds.dedup();
        assert_eq!(seeds.len(), 1000);
    }
}

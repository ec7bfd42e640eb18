//! Which Storm level a run is of.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The levels of release 0.1.0. Each has a namesake today.
const EARLIER_NAMES: [&str; 8] =
    ["Basin", "Silos", "Hopper", "Gale", "Belts", "Gates", "Mill", "Orbit"];

static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let file: toml::Table = orbstorm_assets::STORM_LEVELS.parse().expect("a test reads the levels");
    let levels = file["levels"].as_array().into_iter().flatten();
    levels.filter_map(|level| level["name"].as_str().map(String::from)).collect()
});

/// One of today's levels, or one that old scores, saves and replays name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct StormLevel {
    index: usize,
    is_earlier: bool,
}

/// Files hold today's levels by name, so that they can be put in another order.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Earlier(u64),
    Today(String),
}

impl StormLevel {
    pub const FIRST: Self = Self { index: 0, is_earlier: false };

    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(|index| Self { index, is_earlier: false })
    }

    pub fn all_earlier() -> impl Iterator<Item = Self> {
        (0..EARLIER_NAMES.len()).map(|index| Self { index, is_earlier: true })
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|level| level.name() == name)
    }

    pub fn is_earlier(self) -> bool {
        self.is_earlier
    }

    /// Itself, or its namesake under today's rules.
    pub fn today(self) -> Self {
        Self::named(self.name()).expect("a test finds each namesake")
    }

    /// From 1, among the levels of its own rules.
    pub fn number(self) -> u64 {
        self.index as u64 + 1
    }

    pub fn name(self) -> &'static str {
        if self.is_earlier { EARLIER_NAMES[self.index] } else { &NAMES[self.index] }
    }
}

impl TryFrom<u64> for StormLevel {
    type Error = String;

    fn try_from(number: u64) -> Result<Self, String> {
        let level = Self::all().find(|level| level.number() == number);
        level.ok_or_else(|| format!("Storm has levels 1 to {}, and no {number}", NAMES.len()))
    }
}

impl TryFrom<Stored> for StormLevel {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        match stored {
            Stored::Earlier(number) => Self::all_earlier()
                .find(|level| level.number() == number)
                .ok_or_else(|| format!("Storm had levels 1 to 8, and no {number}")),
            Stored::Today(name) => {
                Self::named(&name).ok_or_else(|| format!("Storm has no level named {name:?}"))
            }
        }
    }
}

impl From<StormLevel> for Stored {
    fn from(level: StormLevel) -> Self {
        if level.is_earlier {
            Self::Earlier(level.number())
        } else {
            Self::Today(level.name().into())
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_number_in_a_file_is_an_earlier_level_and_a_name_is_one_of_today() {
        for level in StormLevel::all_earlier() {
            assert_eq!(json!(level), json!(level.number()));
            assert_eq!((level.today().name(), level.today().is_earlier()), (level.name(), false));
        }
        for level in StormLevel::all().chain(StormLevel::all_earlier()) {
            assert_eq!(from_value::<StormLevel>(json!(level)).unwrap(), level);
        }
        let refusals =
            [json!(9), json!("Nowhere")].map(|it| from_value::<StormLevel>(it).unwrap_err());
        assert!(refusals[0].to_string().contains("no 9"));
        assert!(refusals[1].to_string().contains("Nowhere"));
    }
}

//! Which game a run is of, as its files say.

use serde::{Deserialize, Serialize};

use super::{Difficulty, LadderName, Size, StormLevel};

/// Names these rules and their numbers. It rises with any that would change a replay, and so does
/// the row of each mode whose replays would change.
pub const RULES_REVISION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Mode {
    Classic { ladder: LadderName },
    Endless { difficulty: Difficulty },
    Storm { level: StormLevel, size: Size },
    Odyssey { level: u64 },
    Rings,
    Drift { level: u32 },
}

struct Row {
    name: &'static str,
    rules_revision: u32,
    has_physics: bool,
}

impl Mode {
    /// The modes that have rules of their own, and no tank.
    pub const PUZZLES: &[Self] = &[Self::Rings, Self::Drift { level: 1 }];

    /// Only a mode with a tank has one.
    pub fn ladder(self) -> Option<LadderName> {
        match self {
            Self::Classic { ladder } => Some(ladder),
            Self::Endless { .. } | Self::Storm { .. } | Self::Odyssey { .. } => {
                Some(LadderName::Seven)
            }
            _ => None,
        }
    }

    pub fn has_tank(self) -> bool {
        self.ladder().is_some()
    }

    /// How many bodies it has, if it comes in sizes.
    pub fn size(self) -> Option<Size> {
        if let Self::Storm { size, .. } = self { Some(size) } else { None }
    }

    /// The same level at another size.
    pub fn with_size(self, size: Size) -> Self {
        if let Self::Storm { level, .. } = self { Self::Storm { level, size } } else { self }
    }

    /// What a new run of it is: a level of the earlier rules gives way to its namesake.
    pub fn today(self) -> Self {
        match self {
            Self::Storm { level, size } => Self::Storm { level: level.today(), size },
            _ => self,
        }
    }

    /// Each variant of the tank modes that have no levels.
    pub fn all() -> impl Iterator<Item = Self> {
        let classic = LadderName::ALL.map(|ladder| Self::Classic { ladder });
        classic.into_iter().chain(Difficulty::ALL.map(|difficulty| Self::Endless { difficulty }))
    }

    /// The one table of modes.
    fn row(self) -> Row {
        let row = |name, rules_revision| Row { name, rules_revision, has_physics: true };
        match self {
            Self::Classic { .. } => row("Classic", 1),
            Self::Endless { difficulty: Difficulty::Inferno } => row("Endless", 2),
            Self::Endless { .. } => row("Endless", 1),
            Self::Storm { .. } => row("Storm", 2),
            Self::Odyssey { .. } => row("Odyssey", 2),
            Self::Rings => Row { has_physics: false, ..row("Rings", 1) },
            Self::Drift { .. } => row("Drift", 2),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The last revision that changed its rules. Replays from that one on still play.
    pub fn rules_revision(self) -> u32 {
        self.row().rules_revision
    }

    /// Whether the world has a say in its runs. If not, no revision of the physics touches it, and
    /// its checkpoints hash the rules alone.
    pub fn has_physics(self) -> bool {
        self.row().has_physics
    }

    /// It is empty for a mode that has only one.
    pub fn variant(self) -> String {
        match self {
            Self::Classic { ladder } => ladder.name().into(),
            Self::Endless { difficulty } => difficulty.name().into(),
            Self::Storm { level, size } if level.is_earlier() => {
                format!("{} {}, earlier rules", level.name(), size.name())
            }
            Self::Storm { level, size } => format!("{} {}", level.name(), size.name()),
            Self::Odyssey { level } => format!("Level {level}"),
            Self::Drift { level: level @ 2.. } => format!("From level {level}"),
            _ => String::new(),
        }
    }

    /// Its name, and then its variant between `open` and `close`.
    pub fn full_name(self, open: &str, close: &str) -> String {
        match self.variant() {
            variant if variant.is_empty() => self.name().into(),
            variant => format!("{}{open}{variant}{close}", self.name()),
        }
    }

    /// Names its best scores and replays in files, so it never changes. Storm's numbers there
    /// belong to the levels of the earlier rules.
    pub fn stored_key(self) -> String {
        match self {
            Self::Storm { level, size } if !level.is_earlier() => {
                let name = level.name().to_lowercase().replace(' ', "-");
                format!("storm-{name}-{}", size.bodies())
            }
            _ => self.key(),
        }
    }

    /// Names it in reports, by the numbers that the command line takes.
    pub fn key(self) -> String {
        match self {
            Self::Classic { ladder: LadderName::Seven } => "classic-7".into(),
            Self::Classic { ladder: LadderName::Eleven } => "classic-11".into(),
            Self::Endless { difficulty } => format!("endless-{}", difficulty.name().to_lowercase()),
            Self::Storm { level, size } => format!("storm-{}-{}", level.number(), size.bodies()),
            Self::Odyssey { level } => format!("odyssey-{level}"),
            _ => self.name().to_lowercase(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_rules_revision_names_the_modes_that_it_touches() {
        let storm = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };
        let modes = Mode::all().chain([storm, Mode::Odyssey { level: 1 }]);
        let revisions = modes.chain(Mode::PUZZLES.iter().copied()).map(Mode::rules_revision);
        assert_eq!(revisions.max(), Some(RULES_REVISION));
    }
}

//! Which revisions of the physics and of the rules touch each mode.

use super::{Difficulty, Mode};

/// Names these rules and their numbers. It rises with any that would change a replay, and so does
/// [`Mode::rules_revision`] for each mode whose replays would change.
pub const RULES_REVISION: u32 = 2;

impl Mode {
    /// The last revision that changed its rules. Replays from that one on still play.
    pub fn rules_revision(self) -> u32 {
        match self {
            Self::Classic { .. } => 1,
            Self::Endless { difficulty: Difficulty::Inferno } => 2,
            Self::Endless { .. } => 1,
            Self::Storm { .. } => 2,
            Self::Odyssey { .. } => 2,
            Self::Rings => 1,
            Self::Drift { .. } => 2,
        }
    }

    /// Whether the world has a say in its runs. If not, no revision of the physics touches it, and
    /// its checkpoints hash the rules alone.
    pub fn has_physics(self) -> bool {
        self != Self::Rings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Size, StormLevel};

    #[test]
    fn the_latest_rules_revision_names_the_modes_that_it_touches() {
        let storm = Mode::Storm { level: StormLevel::FIRST, size: Size::ALL[0] };
        let modes = Mode::all().chain([storm, Mode::Odyssey { level: 1 }]);
        let revisions = modes.chain(Mode::PUZZLES.iter().copied()).map(Mode::rules_revision);
        assert_eq!(revisions.max(), Some(RULES_REVISION));
    }
}

//! Ways to choose bodies, and to ask about them. A world encodes them, and a tick carries them.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{BodyId, IntoKind, Target};

/// Chooses the bodies that meet all of its conditions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub(crate) disc: Option<(DVec2, f64)>,
    pub(crate) kind: Option<String>,
    pub(crate) family: Option<u8>,
}

impl Selection {
    /// Every body.
    pub fn all() -> Self {
        Self::default()
    }

    /// Only those whose centre is no further than `radius` from `at`.
    #[must_use]
    pub fn within(self, at: DVec2, radius: f64) -> Self {
        Self { disc: Some((at, radius)), ..self }
    }

    /// Only those of the kind with this name or number.
    #[must_use]
    pub fn of_kind<By>(self, kind: impl IntoKind<By>) -> Self {
        Self { kind: Some(kind.into_kind()), ..self }
    }

    /// Only those of this family.
    #[must_use]
    pub fn of_family(self, family: u8) -> Self {
        Self { family: Some(family), ..self }
    }
}

/// What the bodies of a [filter](crate::World::pass_through) pass through. They still meet the tank and obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PassThrough {
    /// Every body that is not of their own kind.
    OtherKinds,
    /// Every body that is not of their own family.
    OtherFamilies,
    /// Every body.
    AllBodies,
}

/// Matches an answer to its question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct QuestionId(pub(crate) u64);

/// Something to find out. Where bodies tie, the lowest id wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Question {
    /// The body that covers a point; of several, the one whose centre is nearest. Gives
    /// [`Answer::Body`](crate::Answer::Body).
    BodyAt(DVec2),
    /// One body's state, with its hits on the tank. Gives [`Answer::Body`](crate::Answer::Body).
    Body(BodyId),
    /// The first thing that a disc would hit, falling straight down. Gives [`Answer::Hit`](crate::Answer::Hit).
    FirstHit {
        /// The disc's centre.
        from: DVec2,
        /// The disc's radius.
        radius: f64,
    },
    /// As [`FirstHit`](Self::FirstHit), but passing through bodies that have not landed.
    Landing {
        /// The disc's centre.
        from: DVec2,
        /// The disc's radius.
        radius: f64,
    },
    /// How many bodies that have landed reach above this height. Gives [`Answer::Count`](crate::Answer::Count).
    LandedAbove(f64),
    /// How many bodies a selection chooses, such as those inside a ring. Gives [`Answer::Count`](crate::Answer::Count).
    Count(Selection),
    /// How many selected bodies have their centre in each cell of a grid. Gives
    /// [`Answer::Density`](crate::Answer::Density).
    Density {
        /// The bodies to count.
        selection: Selection,
        /// The grid's lower left corner.
        corner: DVec2,
        /// The side of a cell.
        cell: f64,
        /// Cells across.
        columns: u32,
        /// Cells up.
        rows: u32,
    },
    /// The first thing that a ray or a disc would hit on its way: a selected body, an obstacle or a
    /// side. What it overlaps at the start, it hits there. A body that collides with no other counts
    /// only if the selection names its kind. Gives [`Answer::Cast`](crate::Answer::Cast).
    Cast {
        /// Where it starts.
        from: DVec2,
        /// Where it ends, if it hits nothing.
        to: DVec2,
        /// 0 for a ray.
        radius: f64,
        /// The bodies that it can hit.
        selection: Selection,
    },
    /// The bodies that a selection chooses: all of them when asked, and up to 4,096 when watched.
    /// Gives [`Answer::Bodies`](crate::Answer::Bodies).
    Bodies(Selection),
    /// The force of the bodies on an obstacle, a side or the whole tank, in the last tick. Gives
    /// [`Answer::Load`](crate::Answer::Load).
    Load(Target),
}

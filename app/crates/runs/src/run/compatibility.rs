//! What this release can do with a record that was made under other revisions.

use orbstorm_engine::PHYSICS_REVISION;
use serde::{Deserialize, Serialize};

use super::{LAG, Replay};
use crate::rules::{RULES_REVISION, clock};

/// Before this physics revision, the checkpoints of every mode mixed in the world's hash.
const RULES_HASHED_ALONE_SINCE: u32 = 2;
/// Each earlier release, after its physics and rules revisions. `CHANGELOG.md` has their commits.
const RELEASES: [((u32, u32), &str); 1] = [((1, 1), "0.1.0")];

/// The first part of a run that was saved under other revisions, and went on from its keyframe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EarlierPart {
    pub physics_revision: u32,
    pub rules_revision: u32,
    /// The keyframe's tick.
    pub until: u64,
}

/// A term that touches a mode, and differs between a record and this release.
struct Difference {
    term: &'static str,
    then: u64,
    now: u64,
}

impl Replay {
    /// Why this release cannot play it out as it went, if that is so.
    pub fn why_unverifiable(&self) -> Option<String> {
        let revisions = (self.physics_revision, self.rules_revision);
        if let Some(Difference { term, then, now }) = self.difference(revisions) {
            let release = RELEASES.iter().find(|(its, _)| *its == revisions);
            let remedy = release.map(|(_, name)| format!(". Release {name} plays it"));
            return Some(format!(
                "it was recorded under {term} {then}, and this release has {now}, so it would \
                 play out differently{}",
                remedy.unwrap_or_default()
            ));
        }
        let EarlierPart { physics_revision, rules_revision, until } = self.earlier?;
        let Difference { term, then, now } = self.difference((physics_revision, rules_revision))?;
        Some(format!(
            "it was saved under {term} {then} at {}, and went on under {now}, so no release plays \
             it through",
            clock(until)
        ))
    }

    pub fn is_from_newer_release(&self) -> bool {
        self.physics_revision > PHYSICS_REVISION || self.rules_revision > RULES_REVISION
    }

    /// How many of its first checkpoints can be checked only by their points. In a mode with no
    /// physics, those are the ones whose hashes hold that of a world under an old revision.
    pub fn checkpoints_by_points(&self) -> usize {
        let mixes_in_world = |revision| revision < RULES_HASHED_ALONE_SINCE;
        match self.earlier {
            _ if self.setup.mode.has_physics() => 0,
            _ if mixes_in_world(self.physics_revision) => self.checkpoints.len(),
            Some(earlier) if mixes_in_world(earlier.physics_revision) => {
                self.checkpoints.partition_point(|checkpoint| checkpoint.tick <= earlier.until)
            }
            _ => 0,
        }
    }

    /// Makes it the record of a run that goes on from `tick` under today's revisions. Those that it
    /// had are noted, unless they make no difference.
    pub(super) fn carry_over(&mut self, tick: u64) {
        let Self { physics_revision, rules_revision, .. } = *self;
        if physics_revision < RULES_HASHED_ALONE_SINCE
            || self.difference((physics_revision, rules_revision)).is_some()
        {
            self.earlier = Some(EarlierPart { physics_revision, rules_revision, until: tick });
        }
        (self.physics_revision, self.rules_revision) = (PHYSICS_REVISION, RULES_REVISION);
    }

    fn difference(&self, (physics, rules): (u32, u32)) -> Option<Difference> {
        let mode = self.setup.mode;
        let (term, then, now) = if mode.has_physics() && physics != PHYSICS_REVISION {
            ("physics revision", physics.into(), PHYSICS_REVISION.into())
        } else if !(mode.rules_revision()..=RULES_REVISION).contains(&rules) {
            ("rules revision", rules.into(), RULES_REVISION.into())
        } else if mode.has_physics() && self.lag != LAG {
            ("a lag of", self.lag, LAG)
        } else {
            return None;
        };
        Some(Difference { term, then, now })
    }
}

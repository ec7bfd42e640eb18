//! Distance joints.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::SceneError;
use super::check::{check_pair, check_range};
use crate::{BodyId, limits};

/// Holds a body's centre at a distance from another's, or from a fixed point.
///
/// The two still collide, and turn freely. If either is removed, or is the one with the higher id in
/// a merge, the link ends. The child of a merge keeps the links of the lower id.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// One end.
    pub body: BodyId,
    /// The other.
    pub to: LinkEnd,
    /// By default, the distance between its ends when it first acts.
    pub length: Option<f64>,
    /// If true, it only pulls.
    pub rope: bool,
    /// 0 is rigid. Otherwise it is a spring on which its two ends, alone, swing this often a second.
    pub hertz: f64,
    /// Of a spring. At 1 it comes to rest without overshooting.
    pub damping_ratio: f64,
    /// The force at which it breaks, as a tick's mean, where mass is density × area. At 0 it never does.
    pub breaks_at: f64,
}

/// What a [`Link`] holds its body to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LinkEnd {
    /// Another body.
    Body(BodyId),
    /// A fixed point.
    Anchor(DVec2),
}

impl Link {
    /// A rigid link between two bodies.
    pub fn between(body: BodyId, other: BodyId) -> Self {
        Self::rigid(body, LinkEnd::Body(other))
    }

    /// A rigid link from a body to a fixed point.
    pub fn anchored(body: BodyId, anchor: DVec2) -> Self {
        Self::rigid(body, LinkEnd::Anchor(anchor))
    }

    fn rigid(body: BodyId, to: LinkEnd) -> Self {
        Self { body, to, length: None, rope: false, hertz: 0.0, damping_ratio: 0.0, breaks_at: 0.0 }
    }

    /// The same link, of a given length.
    #[must_use]
    pub fn with_length(self, length: f64) -> Self {
        Self { length: Some(length), ..self }
    }

    /// The same link, as a rope.
    #[must_use]
    pub fn as_rope(self) -> Self {
        Self { rope: true, ..self }
    }

    /// The same link, as a spring.
    #[must_use]
    pub fn as_spring(self, hertz: f64, damping_ratio: f64) -> Self {
        Self { hertz, damping_ratio, ..self }
    }

    /// The same link, which breaks at a force.
    #[must_use]
    pub fn breaking_at(self, force: f64) -> Self {
        Self { breaks_at: force, ..self }
    }

    /// `bodies` is how many there have been.
    pub(crate) fn check(&self, bodies: u64) -> Result<(), SceneError> {
        let (key, other) = match self.to {
            LinkEnd::Body(other) => ("bodies", Some(other)),
            LinkEnd::Anchor(at) => {
                check_pair("anchor", at, limits::COORDINATE).map(|()| ("body", None))?
            }
        };
        for id in [self.body].into_iter().chain(other) {
            check_body_id(key, id, bodies)?;
        }
        if other == Some(self.body) {
            return Err(SceneError::new(format!("links body {} to itself", self.body.0)).under(key));
        }
        self.length.map_or(Ok(()), |length| check_range("length", length, limits::LINK_LENGTH))?;
        check_range("hertz", self.hertz, limits::HERTZ)?;
        check_range("damping_ratio", self.damping_ratio, limits::DAMPING_RATIO)?;
        check_range("breaks_at", self.breaks_at, limits::FORCE)
    }
}

/// Refuses an id that no body has had, of `bodies` that there have been.
pub(crate) fn check_body_id(key: &str, BodyId(id): BodyId, bodies: u64) -> Result<(), SceneError> {
    if u64::from(id) < bodies {
        return Ok(());
    }
    let problem = format!("names body {id}, but there have been only {bodies}, numbered from 0");
    Err(SceneError::new(problem).under(key))
}

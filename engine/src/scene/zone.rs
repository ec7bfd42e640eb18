//! Sensors.

use glam::DVec2;
use serde::Serialize;

use super::check::{check_pair, check_range};
use super::{IntoKind, Scene, SceneError, write};
use crate::limits;

/// A part of the tank that counts the bodies whose centres are in it, and may remove them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Zone {
    /// No two zones of a world share one.
    pub name: String,
    /// Where it is.
    #[serde(flatten, serialize_with = "write::zone_shape")]
    pub shape: ZoneShape,
    /// The names of the kinds that it senses. If there are none, it senses all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<String>,
    /// The only family that it senses.
    pub family: Option<u8>,
    /// Whether it takes out each body that it senses, as the tick ends.
    pub removes: bool,
}

/// The outline of a [`Zone`], which is part of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ZoneShape {
    /// A box, by two opposite corners.
    Region([DVec2; 2]),
    /// A disc.
    Disc {
        /// Its centre.
        at: DVec2,
        /// Its radius.
        radius: f64,
    },
}

impl Zone {
    /// A box between two opposite corners, which senses every body and removes none.
    pub fn region(name: impl Into<String>, corner: DVec2, opposite: DVec2) -> Self {
        Self::of_shape(name.into(), ZoneShape::Region([corner, opposite]))
    }

    /// A disc, which senses every body and removes none.
    pub fn disc(name: impl Into<String>, at: DVec2, radius: f64) -> Self {
        Self::of_shape(name.into(), ZoneShape::Disc { at, radius })
    }

    /// The same zone, which senses this kind: only it, and any others that are named so.
    #[must_use]
    pub fn of_kind<By>(mut self, kind: impl IntoKind<By>) -> Self {
        self.kinds.push(kind.into_kind());
        self
    }

    /// The same zone, which takes out what it senses.
    #[must_use]
    pub fn removing(self) -> Self {
        Self { removes: true, ..self }
    }

    pub(super) fn of_shape(name: String, shape: ZoneShape) -> Self {
        Self { name, shape, kinds: Vec::new(), family: None, removes: false }
    }
}

impl Scene {
    /// `others` are the zones that it would be among.
    pub(crate) fn check_zone<'a>(
        &self,
        zone: &Zone,
        mut others: impl Iterator<Item = &'a Zone>,
    ) -> Result<(), SceneError> {
        if zone.name.is_empty() || others.any(|other| other.name == zone.name) {
            let problem = if zone.name.is_empty() { "is empty" } else { "is that of another zone" };
            return Err(SceneError::new(problem).under("name"));
        }
        match zone.shape {
            ZoneShape::Region(corners) => {
                corners.iter().try_for_each(|&at| check_pair("region", at, limits::COORDINATE))?;
            }
            ZoneShape::Disc { at, radius } => {
                check_pair("at", at, limits::COORDINATE)?;
                check_range("radius", radius, limits::REACH)?;
            }
        }
        self.check_kind_names(&zone.kinds).map_err(|error| error.under("kinds"))
    }
}

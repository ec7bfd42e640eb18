//! What a world starts from: the tank, the kinds of body, and what is in it.
//!
//! Lengths are in units of about a pixel, times in seconds and angles in radians. y points up, and
//! positive spin is anticlockwise.

mod birth;
#[cfg(feature = "scenes")]
mod built_in;
mod chain;
mod check;
mod error;
mod fill;
mod flow;
mod force;
mod ids;
mod kind_ref;
mod link;
mod load;
mod obstacle;
mod overrides;
mod read;
mod read_scenery;
mod table;
#[cfg(test)]
mod tests;
mod warnings;
mod write;
mod zone;

use std::collections::BTreeMap;

use glam::DVec2;
use serde::Serialize;

pub(crate) use birth::Birth;
#[cfg(feature = "scenes")]
pub use built_in::BuiltIn;
pub(crate) use chain::AnyObstacle;
pub use chain::Chain;
pub(crate) use check::{check_gravity, check_pair, check_range};
pub use error::SceneError;
pub(crate) use error::unknown;
pub(crate) use flow::{Flow, Progress};
pub use force::Force;
pub use ids::{BodyId, ObstacleId, Side, Target};
pub use kind_ref::{IntoKind, KindShares};
pub(crate) use link::check_body_id;
pub use link::{Link, LinkEnd};
pub use obstacle::{Obstacle, ObstacleType};
use write::is_default;
pub use zone::{Zone, ZoneShape};

/// The version of the scene files that are read and written.
const FORMAT: u64 = 1;

/// Everything that a [`World`](crate::World) starts from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// A title for people. It has no effect on the physics.
    pub name: String,
    /// Decides what fills and emitters make, and where.
    pub seed: u64,
    /// In units/s².
    pub gravity: DVec2,
    /// The most bodies alive at once. By default the world grows as it needs.
    pub capacity: Option<u32>,
    /// The floor and walls.
    pub tank: Tank,
    /// How contacts are solved.
    pub solver: Solver,
    /// The kinds of body, numbered in the order of their names.
    pub kinds: BTreeMap<String, Kind>,
    /// Bodies placed one by one. Their ids count from 0.
    pub bodies: Vec<Body>,
    /// Heaps of bodies.
    pub fills: Vec<Fill>,
    /// Sources of bodies over time.
    pub emitters: Vec<Emitter>,
    /// Capsules that bodies strike.
    pub obstacles: Vec<Obstacle>,
    /// Forces besides gravity.
    pub forces: Vec<Force>,
    /// Obstacles of many segments. A file lists them among its `obstacles`.
    pub chains: Vec<Chain>,
    /// Sensors.
    pub zones: Vec<Zone>,
    /// Distance joints between the bodies that it starts with.
    pub links: Vec<Link>,
}

impl Scene {
    /// An empty scene in `tank`.
    pub fn new(tank: Tank) -> Self {
        Self {
            name: String::new(),
            seed: 0,
            gravity: DVec2::new(0.0, -1500.0),
            capacity: None,
            tank,
            solver: Solver::default(),
            kinds: BTreeMap::new(),
            bodies: Vec::new(),
            fills: Vec::new(),
            emitters: Vec::new(),
            obstacles: Vec::new(),
            forces: Vec::new(),
            chains: Vec::new(),
            zones: Vec::new(),
            links: Vec::new(),
        }
    }

    pub(crate) fn heaviest_mass(&self) -> f64 {
        self.kinds.values().map(Kind::mass).fold(0.0, f64::max)
    }
}

/// The floor at y = 0, and walls at x = 0 and x = `width`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tank {
    /// The distance between the walls.
    pub width: f64,
    /// Where the lid is. Without one, the walls go on above this.
    pub height: f64,
    /// Whether the top is closed.
    pub lid: bool,
    /// The share of its approach speed that a body keeps in a bounce off the tank.
    pub restitution: f64,
    /// Coulomb friction against the tank.
    pub friction: f64,
}

impl Tank {
    /// An open tank of the default material.
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, lid: false, restitution: 0.16, friction: 0.2 }
    }

    /// The height that no body passes: the lid, or else the unseen ceiling.
    pub fn top(&self) -> f64 {
        if self.lid { self.height } else { crate::limits::CEILING }
    }
}

/// How contacts are solved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solver {
    /// Solver steps in a tick. Overlap falls with their square, and the cost grows with them.
    /// The engine may raise the default of 8 for a scene that needs more. Any other value is exact.
    pub substeps: u32,
    /// If false, 8 substeps are exact too.
    pub auto_substeps: bool,
    /// Approaches slower than this, in units/s, do not bounce.
    pub bounce_threshold: f64,
    /// No body moves faster than this, in units/s.
    pub max_speed: f64,
    /// Whether bodies at rest sleep, and so cost almost nothing until something reaches them.
    pub sleep: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            substeps: Self::SUBSTEPS,
            auto_substeps: true,
            bounce_threshold: 45.0,
            max_speed: 4800.0,
            sleep: true,
        }
    }
}

impl Solver {
    const SUBSTEPS: u32 = 8;

    /// Whether the engine chooses the substeps.
    pub(crate) fn is_automatic(&self) -> bool {
        self.auto_substeps && self.substeps == Self::SUBSTEPS
    }

    pub(crate) fn with_exact_substeps(self, substeps: u32) -> Self {
        Self { substeps, auto_substeps: substeps != Self::SUBSTEPS, ..self }
    }
}

/// The size, material and merge rule that bodies of one kind share.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Kind {
    /// The radius of the disc.
    pub radius: f64,
    /// Mass is density × area.
    pub density: f64,
    /// Two bodies bounce with the larger of their restitutions.
    pub restitution: f64,
    /// Two bodies rub with the geometric mean of their frictions.
    pub friction: f64,
    /// The most torque against rolling, as a share of normal force × radius.
    pub rolling_resistance: f64,
    /// The rate at which velocity and spin decay, a second.
    pub damping: f64,
    /// What a tractor tunes to.
    pub family: u8,
    /// If false, it meets forces, the tank and obstacles, but no other body.
    pub collides: bool,
    /// What happens when two of this kind touch.
    #[serde(flatten, serialize_with = "write::merge_rule")]
    pub merge: MergeRule,
    /// Seconds that a body of this kind, born of a merge, waits before it can merge.
    pub merge_delay: f64,
    /// Twins merge only on meeting at least this fast, in units/s. At 0 they merge on any touch.
    #[serde(skip_serializing_if = "is_default")]
    pub merge_speed: f64,
    /// The names of kinds that it passes through, and they through it. It may name itself.
    #[serde(skip_serializing_if = "is_default")]
    pub ignores: Vec<String>,
    /// Whether its touches are listed in the events.
    #[serde(skip_serializing_if = "is_default")]
    pub reports_touches: bool,
    /// Whether it is removed in the tick in which it first touches a body or an obstacle.
    #[serde(skip_serializing_if = "is_default")]
    pub vanishes_on_touch: bool,
    /// How it is drawn. This is outside the state hash.
    #[serde(skip_serializing_if = "is_default")]
    pub look: Look,
}

impl Kind {
    /// A kind of the default material that never merges.
    pub fn new(radius: f64) -> Self {
        Self {
            radius,
            density: 1.0,
            restitution: 0.2,
            friction: 0.2,
            rolling_resistance: 0.0,
            damping: 0.0,
            family: 0,
            collides: true,
            merge: MergeRule::Never,
            merge_delay: 0.0,
            merge_speed: 0.0,
            ignores: Vec::new(),
            reports_touches: false,
            vanishes_on_touch: false,
            look: Look::default(),
        }
    }

    /// The same kind, which also passes through `other`.
    #[must_use]
    pub fn ignoring<By>(mut self, other: impl IntoKind<By>) -> Self {
        self.ignores.push(other.into_kind());
        self
    }

    /// Density × area.
    pub fn mass(&self) -> f64 {
        self.density * std::f64::consts::PI * self.radius * self.radius
    }
}

/// What happens when two bodies of one kind touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MergeRule {
    /// They stay two.
    #[default]
    Never,
    /// They become one body of the named kind.
    Into(String),
    /// Both vanish.
    Annihilate,
}

impl MergeRule {
    /// [`Into`](Self::Into) the kind with this name or number.
    pub fn becomes<By>(kind: impl IntoKind<By>) -> Self {
        Self::Into(kind.into_kind())
    }
}

/// How a kind is drawn. What is left out follows from the kind's name, or else from its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Look {
    /// The main colour, in sRGB.
    #[serde(serialize_with = "write::color")]
    pub color: Option<[u8; 3]>,
    /// The surface.
    pub style: Option<Style>,
}

/// The surface that a body is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// A speck of glowing dust.
    Mote,
    /// Streaked ice.
    Comet,
    /// Cratered rock.
    Moon,
    /// Seas, land and cloud.
    Planet,
    /// Bands of gas and a storm.
    Giant,
    /// A boiling surface.
    Star,
    /// A white core and two beams.
    NeutronStar,
}

/// One body to place or spawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Body {
    /// The name of its kind, or what [`IntoKind`] makes of its number.
    pub kind: String,
    /// Its centre. A disc that pokes out of the tank is moved inside.
    pub at: DVec2,
    /// In units/s.
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: DVec2,
    /// In radians/s.
    #[serde(skip_serializing_if = "is_default")]
    pub spin: f64,
}

impl Body {
    /// A body at rest, of the kind with this name or number.
    pub fn new<By>(kind: impl IntoKind<By>, at: DVec2) -> Self {
        Self { kind: kind.into_kind(), at, velocity: DVec2::ZERO, spin: 0.0 }
    }

    /// The same body, moving.
    #[must_use]
    pub fn with_velocity(self, velocity: DVec2) -> Self {
        Self { velocity, ..self }
    }
}

/// A close heap without overlap, laid from the floor of its region up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fill {
    /// The [names or numbers](IntoKind) of kinds, and their relative shares.
    pub kinds: BTreeMap<String, f64>,
    /// How many bodies.
    pub count: u32,
    /// Two opposite corners. By default the whole tank.
    pub region: Option<[DVec2; 2]>,
    /// Whether a body that would touch its twin becomes another of the fill's kinds of the same
    /// radius, where one is free. So a heap of several families starts without merging.
    #[serde(skip_serializing_if = "is_default")]
    pub part_twins: bool,
}

impl Fill {
    /// `count` bodies in the whole tank, of `kinds` in the shares given.
    pub fn new<K>(
        kinds: impl IntoIterator<Item = (K, f64), IntoIter: KindShares<impl Sized>>,
        count: u32,
    ) -> Self {
        let kinds = kinds.into_iter().into_shares();
        Self { kinds, count, region: None, part_twins: false }
    }
}

/// A steady source of bodies along a segment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Emitter {
    /// The [names or numbers](IntoKind) of kinds, and their relative shares.
    pub kinds: BTreeMap<String, f64>,
    /// One end of the segment.
    pub from: DVec2,
    /// The other end.
    pub to: DVec2,
    /// Bodies a second.
    pub rate: f64,
    /// The velocity of each new body.
    pub velocity: DVec2,
    /// How many bodies it makes in all. By default it never stops.
    pub total: Option<u32>,
}

impl Emitter {
    /// An endless source of bodies at rest.
    pub fn new<K>(
        kinds: impl IntoIterator<Item = (K, f64), IntoIter: KindShares<impl Sized>>,
        from: DVec2,
        to: DVec2,
        rate: f64,
    ) -> Self {
        let kinds = kinds.into_iter().into_shares();
        Self { kinds, from, to, rate, velocity: DVec2::ZERO, total: None }
    }
}

//! The order and types of the fields in `Payload`, and in what it lists, are frozen in each format.
//! Format 1 had no `rest`. `Books` is JSON, so it may gain fields that have a default.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::encode::Sweep;
use crate::tick::CachedImpulse;
use crate::world::edits::Edit;
use crate::world::verbs::Verb;
use crate::{Answer, Events, Link, PassThrough, Question, QuestionId, Selection};

#[derive(Serialize, Deserialize)]
pub(crate) struct Payload<Rest = u32> {
    /// A scene file: the settings and kinds, and the obstacles, forces and emitters in play.
    pub(crate) scene: String,
    /// `Books`.
    pub(crate) metadata: String,
    /// In the order of their ids.
    pub(super) bodies: Vec<SavedBody<Vec<CachedImpulse>, Rest>>,
    /// Spawns that are not in yet, in the order of their ids.
    pub(super) waiting: Vec<Particulars>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Particulars {
    pub(super) id: u32,
    pub(super) kind: u8,
    /// In 2^-12 unit.
    pub(super) position: [i32; 2],
    /// In 2^-22 unit a substep, as is the speed of the rim.
    pub(super) velocity: [i32; 2],
    pub(super) rim_speed: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedBody<Impulses = Vec<CachedImpulse>, Rest = u32> {
    pub(super) particulars: Particulars,
    /// What is left over from the position, in 2^-22 unit.
    pub(super) remainder: [u16; 2],
    /// In 2^-16 turn.
    pub(super) angle: u16,
    /// Ticks before it may merge.
    pub(super) wait: u16,
    pub(super) landed: bool,
    /// From bit 0: whether it struck the floor, the left wall, the right wall and the top; and in
    /// bits 4 and 5, the countdown since a moving obstacle pushed it.
    pub(super) touches: u8,
    /// The other side's key, and the normal, tangent and rolling impulses, in the order of keys.
    pub(super) impulses: Impulses,
    /// Whether it sleeps, or how near it is to that: `Body.rest` in `types.wgsl`.
    pub(super) rest: Rest,
}

/// From format 1, in which every body is awake.
impl From<Payload<()>> for Payload {
    fn from(Payload { scene, metadata, bodies, waiting }: Payload<()>) -> Self {
        let awake = |body| {
            let SavedBody {
                particulars, remainder, angle, wait, landed, touches, impulses, ..
            } = body;
            SavedBody { particulars, remainder, angle, wait, landed, touches, impulses, rest: 0 }
        };
        Self { scene, metadata, bodies: bodies.into_iter().map(awake).collect(), waiting }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Metadata {
    pub(super) physics_revision: u32,
    pub(super) tick: u64,
    pub(super) merges: u64,
    pub(super) gravity: DVec2,
    pub(super) next_body: u32,
    /// Each with the tick that it was added at, in the scene's order.
    pub(super) obstacles: SavedRoster<u64>,
    /// Each with the sum of its rate over its ticks, in the scene's order.
    pub(super) emitters: SavedRoster<f64>,
    /// By id, for each emitter whose spawns wait for room: the part of that sum not yet made.
    #[serde(default)]
    pub(super) backlogs: BTreeMap<u32, f64>,
    pub(super) fields: SavedRoster<SavedField>,
    pub(super) removals: Vec<u32>,
    pub(super) verbs: Vec<Verb>,
    /// Whom the next tick wakes: the centre, radius and traits of each `Filter` in `types.wgsl`.
    #[serde(default)]
    pub(super) wakes: Vec<([i32; 2], u32, u32)>,
    #[serde(default)]
    pub(super) edits: Vec<Edit>,
    /// By id, for each obstacle that has been driven.
    #[serde(default)]
    pub(super) sweeps: BTreeMap<u32, Sweep>,
    /// By id, the number of each chain's first segment. The scene lists its chains last.
    #[serde(default)]
    pub(super) chains: BTreeMap<u32, u32>,
    #[serde(default)]
    pub(super) next_segment: u32,
    /// Each with its `Area` in `types.wgsl` as the last tick had it, in the scene's order.
    #[serde(default)]
    pub(super) zones: SavedRoster<Vec<u32>>,
    /// By id: the bodies that have entered each zone, and those that it has removed.
    #[serde(default)]
    pub(super) zone_history: BTreeMap<u32, [u64; 2]>,
    /// Those in play, and then those that the next tick adds.
    #[serde(default)]
    pub(super) links: SavedRoster<SavedLink>,
    #[serde(default)]
    pub(super) new_links: usize,
    #[serde(default)]
    pub(super) link_removals: Vec<u32>,
    pub(super) next_question: u64,
    pub(super) watches: Vec<(QuestionId, Question)>,
    pub(super) unread_events: Vec<Events>,
    pub(super) unread_answers: Vec<(QuestionId, Answer)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRoster<T> {
    pub(super) next_id: u32,
    pub(super) items: Vec<(u32, T)>,
}

impl<T> Default for SavedRoster<T> {
    fn default() -> Self {
        Self { next_id: 0, items: Vec::new() }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLink {
    pub(super) link: Link,
    /// In 2^-22 unit a substep.
    pub(super) impulse: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedField {
    pub(super) selection: Selection,
    pub(super) effect: SavedEffect,
    pub(super) until: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum SavedEffect {
    /// The next of the scene's forces.
    Force,
    Buoyancy {
        below_radius: f64,
        lift: DVec2,
    },
    Attraction {
        pull: f64,
        drag: f64,
    },
    Filter(PassThrough),
}

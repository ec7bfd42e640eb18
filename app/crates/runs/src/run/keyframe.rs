//! A moment from which a run can go on. A saved run is the last one, and the inputs since.

use std::collections::VecDeque;
use std::sync::Arc;

use orbstorm_engine::Later;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Replay;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedRun {
    /// All the inputs so far.
    pub replay: Replay,
    /// Without one, the run is played again from its start.
    pub keyframe: Option<Arc<Keyframe>>,
}

/// The state after a tick. One that was taken in a pause may hold inputs stamped with that tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframe {
    pub tick: u64,
    /// The host's half, as JSON.
    pub rules: String,
    /// A snapshot.
    pub world: Vec<u8>,
}

/// What [`Keyframe::rules`] holds.
#[derive(Serialize, Deserialize)]
pub(super) struct Metadata<State, Adapter, Report> {
    pub game: State,
    pub adapter: Adapter,
    /// Of the ticks that the rules have yet to see.
    pub reports: VecDeque<Report>,
    /// How many of the inputs that are stamped with its tick it holds.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub inputs_given: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// A keyframe whose snapshot, and last few reports, are still on their way.
pub(super) struct Draft<Report> {
    pub tick: u64,
    pub metadata: Metadata<Value, Value, Report>,
    pub world: Later<Vec<u8>>,
}

impl<Report: Serialize> Draft<Report> {
    pub fn complete(&mut self) -> Option<Keyframe> {
        let world = self.world.take()?;
        let rules = serde_json::to_string(&self.metadata).expect("a report has no maps");
        Some(Keyframe { tick: self.tick, rules, world })
    }
}

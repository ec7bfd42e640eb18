//! Touch events, and the things that a body can touch.

use glam::DVec2;
use orbstorm_shaders::layout::{self, FIRST_OBSTACLE_KEY, FIRST_SIDE_KEY};
use serde::{Deserialize, Serialize};

use super::host_state::HostState;
use super::state::halves;
use crate::encode::place;
use crate::{BodyId, ObstacleId, Side, Target};

/// A body that began to push on something, however briefly. Resting there is no new touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    /// Of a kind that reports touches. If both are, it is one that vanishes, or else the lower id.
    pub body: BodyId,
    /// Its kind.
    pub kind: u8,
    /// What it touched.
    pub other: Target,
    /// The kind of that, if it is a body.
    pub other_kind: Option<u8>,
    /// Where they met.
    pub at: DVec2,
    /// From the other towards the body.
    pub normal: DVec2,
    /// Along the normal, over this tick, where mass is density × area.
    pub impulse: f64,
    /// How fast they were closing along the normal, in units/s.
    pub speed: f64,
}

impl Touch {
    pub(super) fn decode(host_state: &HostState, touch: &layout::Touch) -> Self {
        let [kind, other_kind] = halves(touch.kinds).map(|kind| kind as u8);
        let (other, other_kind) = match touch.other {
            key @ FIRST_OBSTACLE_KEY.. => {
                (Target::Obstacle(ObstacleId(key - FIRST_OBSTACLE_KEY)), None)
            }
            key @ FIRST_SIDE_KEY.. => {
                (Target::Side(Side::ALL[(key - FIRST_SIDE_KEY) as usize]), None)
            }
            id => (Target::Body(BodyId(id)), Some(other_kind)),
        };
        let normal = DVec2::from(halves(touch.normal).map(|part| f64::from(part.cast_signed())));
        Self {
            body: BodyId(touch.body),
            kind,
            other,
            other_kind,
            at: place(touch.position),
            normal: normal.normalize_or_zero(),
            impulse: host_state.reduced_mass(kind, other_kind)
                * host_state.units.per_second(touch.impulse),
            speed: host_state.units.per_second(touch.speed),
        }
    }
}

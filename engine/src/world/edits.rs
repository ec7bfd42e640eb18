//! Commands to one body.

use glam::DVec2;
use orbstorm_shaders::layout::{self, SETS_POSITION, SETS_SPIN, SETS_VELOCITY};
use serde::{Deserialize, Serialize};

use super::host_state::HostState;
use crate::encode::positions;
use crate::scene::{check_body_id, check_pair, check_range};
use crate::{BodyId, Error, World, limits};

/// A command to one body that waits for the next tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub(crate) id: BodyId,
    /// Edits and verbs act in the order of their calls.
    pub(crate) verbs_before: u32,
    pub(crate) change: Change,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Change {
    Position(DVec2),
    Velocity(DVec2),
    Spin(f64),
    Impulse(DVec2),
}

/// One body at a time. Each wakes the body, and acts in the order of its call among the verbs.
///
/// An id that no body has had is refused. One whose body has gone, or still waits for room when the
/// tick comes, does nothing.
impl World {
    /// Puts a body at a place, or as near it as lies inside the tank. It keeps its velocity and its
    /// links, and strikes nothing on the way.
    pub fn set_position(&mut self, id: BodyId, at: DVec2) -> Result<(), Error> {
        self.edit(id, Change::Position(at))
    }

    /// In units/s, up to `max_speed`.
    pub fn set_velocity(&mut self, id: BodyId, velocity: DVec2) -> Result<(), Error> {
        self.edit(id, Change::Velocity(velocity))
    }

    /// In radians/s, anticlockwise.
    pub fn set_spin(&mut self, id: BodyId, spin: f64) -> Result<(), Error> {
        self.edit(id, Change::Spin(spin))
    }

    /// Adds `impulse` over its [mass](crate::Kind::mass) to a body's velocity.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: DVec2) -> Result<(), Error> {
        self.edit(id, Change::Impulse(impulse))
    }

    fn edit(&mut self, id: BodyId, change: Change) -> Result<(), Error> {
        let host_state = self.script_now();
        host_state.queue_edit(Edit { id, verbs_before: host_state.verbs.len() as u32, change })
    }
}

impl HostState {
    pub(crate) fn queue_edit(&mut self, edit: Edit) -> Result<(), Error> {
        check_body_id("id", edit.id, self.next_body.into())?;
        match edit.change {
            Change::Position(at) => check_pair("at", at, limits::COORDINATE),
            Change::Velocity(velocity) => check_pair("velocity", velocity, limits::VELOCITY),
            Change::Spin(spin) => check_range("spin", spin, limits::SPIN),
            Change::Impulse(impulse) => check_pair("impulse", impulse, limits::IMPULSE),
        }?;
        if self.edits.len() >= limits::EDITS {
            let most = limits::EDITS;
            return Err(Error::Limit(format!(
                "one tick takes at most {most} commands to single bodies"
            )));
        }
        self.edits.push(edit);
        Ok(())
    }

    /// The edits that wait, sorted, with those of one body between two verbs made into one. So the
    /// work of a body's thread is bounded.
    pub(super) fn encoded_edits(&self) -> Vec<layout::Edit> {
        let mut edits: Vec<_> = self.edits.iter().collect();
        edits.sort_by_key(|edit| edit.id);
        let runs = edits.chunk_by(|a, b| (a.id, a.verbs_before) == (b.id, b.verbs_before));
        runs.map(|run| self.encode_run(run)).collect()
    }

    fn encode_run(&self, run: &[&Edit]) -> layout::Edit {
        let &Edit { id: BodyId(id), verbs_before, .. } = run[0];
        let mut encoded = layout::Edit { id, verbs_before, ..Default::default() };
        let mut impulse = DVec2::ZERO;
        for edit in run {
            match edit.change {
                Change::Position(at) => {
                    encoded.changes |= SETS_POSITION;
                    encoded.position = positions(at);
                }
                Change::Velocity(velocity) => {
                    encoded.changes |= SETS_VELOCITY;
                    encoded.velocity =
                        self.units.velocity(velocity.clamp_length_max(self.scene.solver.max_speed));
                    impulse = DVec2::ZERO;
                }
                Change::Spin(spin) => {
                    encoded.changes |= SETS_SPIN;
                    encoded.spin = self.units.spin(spin);
                }
                Change::Impulse(more) => impulse += more,
            }
        }
        (encoded.impulse, encoded.heading) = self.units.impulse(impulse);
        encoded
    }
}

//! Changing what is in a world. Each command takes effect in the next tick asked for.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::encode::Effect;
use crate::scene::check_gravity;
use crate::{Body, BodyId, Emitter, Error, Force, Selection, World, limits};

/// Names a force. Ids count from 0, the scene's first, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ForceId(pub u32);

/// Names an emitter. Ids count from 0, the scene's first, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EmitterId(pub u32);

/// Commands. One that names something which has gone does nothing.
impl World {
    /// Adds a body. In a full world it waits its turn.
    pub fn spawn(&mut self, body: &Body) -> Result<BodyId, Error> {
        let birth = self.scene().birth(body)?;
        if self.script_now().spawns.len() + self.runner.spawns_outstanding()
            >= limits::WAITING_SPAWNS
        {
            let most = limits::WAITING_SPAWNS;
            return Err(Error::Limit(format!("{most} bodies are already waiting for room")));
        }
        self.host_state.spawn(&birth).map(BodyId)
    }

    /// Takes a body out, even one that is still waiting for room.
    pub fn remove(&mut self, id: BodyId) {
        let host_state = self.script_now();
        if id.0 < host_state.next_body {
            host_state.removals.push(id.0);
        }
    }

    /// In units/s².
    pub fn set_gravity(&mut self, gravity: DVec2) -> Result<(), Error> {
        check_gravity(gravity)?;
        let host_state = self.script_now();
        if std::mem::replace(&mut host_state.gravity, gravity) != gravity {
            host_state.wake_all();
        }
        Ok(())
    }

    /// The gravity that was last set.
    pub fn gravity(&self) -> DVec2 {
        self.host_state.gravity
    }

    /// Adds a force on all bodies, until it is removed.
    pub fn add_force(&mut self, force: Force) -> Result<ForceId, Error> {
        let host_state = self.script_now();
        host_state
            .add_field(host_state.field(&Selection::all(), Effect::Force(force), None)?)
            .map(ForceId)
    }

    /// Moves or changes a force. A timed one keeps its selection and its end.
    pub fn replace_force(&mut self, id: ForceId, force: Force) -> Result<(), Error> {
        force.check()?;
        let host_state = self.script_now();
        if let Some(old) = host_state.fields.items.get(&id.0) {
            let new = host_state.field(&old.selection, Effect::Force(force), old.until)?;
            if old.encoded != new.encoded {
                [old.encoded, new.encoded].iter().for_each(|field| host_state.wake_in_field(field));
            }
            host_state.fields.items.insert(id.0, new);
        }
        Ok(())
    }

    /// Ends a force, a buoyancy, an attraction or a filter.
    pub fn remove_force(&mut self, id: ForceId) {
        self.script_now().remove_field(id.0);
    }

    /// The forces in play, timed ones included.
    pub fn forces(&self) -> impl Iterator<Item = (ForceId, &Force)> {
        self.host_state.fields.items.iter().filter_map(|(&id, field)| match &field.effect {
            Effect::Force(force) => Some((ForceId(id), force)),
            _ => None,
        })
    }

    /// Adds an emitter, which starts in the next tick.
    pub fn add_emitter(&mut self, emitter: &Emitter) -> Result<EmitterId, Error> {
        self.script_now().add_emitter(emitter).map(EmitterId)
    }

    /// Moves or changes an emitter, which keeps its rhythm. What it has made counts towards its total.
    pub fn replace_emitter(&mut self, id: EmitterId, emitter: &Emitter) -> Result<(), Error> {
        let host_state = self.script_now();
        let progress = host_state.sources.items.get(&id.0).map(|source| source.progress);
        let source = host_state.source(id.0, emitter, progress.unwrap_or_default())?;
        if progress.is_some() {
            host_state.sources.items.insert(id.0, source);
        }
        Ok(())
    }

    /// Stops an emitter. Bodies that it has made stay, even those that wait for room.
    pub fn remove_emitter(&mut self, id: EmitterId) {
        self.script_now().sources.items.remove(&id.0);
    }

    /// The emitters in play, spent ones included.
    pub fn emitters(&self) -> impl Iterator<Item = (EmitterId, &Emitter)> {
        self.host_state.sources.items.iter().map(|(&id, source)| (EmitterId(id), &*source.emitter))
    }
}

//! The contacts of a world as it stands, for tools and tests.

use std::collections::HashMap;

use orbstorm_shaders::layout::{
    self, CONTACTS_SHIFT, FAR, FIRST_OBSTACLE, FIRST_SIDE, FIRST_SIDE_KEY, OTHER, WORKGROUP,
};

use super::state::{bundled, cache_places};
use crate::tick::{Buffers, Contents, Name};
use crate::{BodyId, Error, World};

/// Two things that are near enough to touch within a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Of two bodies, the one with the lower id.
    pub body: BodyId,
    /// The other body, or none for the tank or an obstacle.
    pub other: Option<BodyId>,
    /// Along the normal, in the last substep, where mass is density × area. It is 0 across a gap.
    pub force: f64,
}

impl World {
    /// Finishes the ticks asked for, and gives the contacts in order of ids. They follow from the
    /// state alone, so a restored world gives the same. It costs a copy of the world and a tick.
    pub async fn contacts(&mut self) -> Result<Vec<Contact>, Error> {
        self.finish().await?;
        let contents = Contents { links: Vec::new(), ..self.read_state().await? };
        let mut impulses = HashMap::new();
        for body in &contents.bodies {
            for place in cache_places(body) {
                let (key, [normal, ..]) = contents.cache[place];
                impulses.insert((body.id.min(key), body.id.max(key)), normal);
            }
        }
        let host_state = self.host_state.without_newcomers(contents.bodies.len() as u32);
        let mut copy = Self::start(self.gpu(), host_state, Buffers::usual_pool, &contents)?;
        copy.step(1);

        let contact = |Pair { id, kind, key, other_kind }| {
            let mass = self.host_state.reduced_mass(kind, other_kind);
            let impulse = impulses.get(&(id, key)).copied().unwrap_or(0);
            let force = mass * self.host_state.units.per_second_squared(impulse);
            Contact { body: BodyId(id), other: other_kind.map(|_| BodyId(key)), force }
        };
        let mut contacts: Vec<_> = copy.last_pairs().await?.into_iter().map(contact).collect();
        contacts.sort_by(|a, b| {
            (a.body, a.other).cmp(&(b.body, b.other)).then(a.force.total_cmp(&b.force))
        });
        Ok(contacts)
    }

    /// What the narrow phase found in the last tick.
    async fn last_pairs(&mut self) -> Result<Vec<Pair>, Error> {
        self.finish().await?;
        let (count, claimed) = self.runner.last_tick_extent();
        let bodies: Vec<layout::SolverBody> = self.read(Name::SolverBodies, count).await?;
        let tasks: Vec<layout::Task> = self.read(Name::Tasks, count).await?;
        let ends: Vec<layout::ContactConstraint> = self.read(Name::Constraints, claimed).await?;
        let obstacles = &self.runner.submitter.obstacles.obstacles;

        let mut pairs = Vec::new();
        for (thread, task) in (0..).zip(tasks) {
            let body = &bodies[(thread - thread % WORKGROUP + task.work % WORKGROUP) as usize];
            for index in bundled(task.first, task.work >> CONTACTS_SHIFT) {
                let (key, other_kind) = match ends[index].link & OTHER {
                    link @ FIRST_OBSTACLE.. => {
                        (obstacles[(link - FIRST_OBSTACLE) as usize].key, None)
                    }
                    link @ FIRST_SIDE.. => (FIRST_SIDE_KEY + link - FIRST_SIDE, None),
                    slot => (bodies[slot as usize].id, Some(bodies[slot as usize].tag as u8)),
                };
                if body.id < key && ends[index].link & FAR == 0 {
                    pairs.push(Pair { id: body.id, kind: body.tag as u8, key, other_kind });
                }
            }
        }
        Ok(pairs)
    }
}

/// A body, and a surface or a body with a higher id.
struct Pair {
    id: u32,
    kind: u8,
    key: u32,
    other_kind: Option<u8>,
}

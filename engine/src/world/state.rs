//! Reading a whole world back, for tools and tests. Play needs only events and questions.

use std::collections::BTreeMap;

use glam::DVec2;
use orbstorm_shaders::layout::{
    self, ALIVE, ASLEEP, BUNDLE, CACHE_SHIFT, COARSE_BITS, LANDED, TANK_HITS,
};
use serde::{Deserialize, Serialize};

use super::host_state::HostState;
use super::later::Draft;
use super::zones::ZoneTally;
use crate::encode::fine_place;
use crate::gpu::read;
use crate::tick::{Contents, ImpulseCache, Name, Outcome, Reading};
use crate::{BodyId, Error, Later, World};

/// One body at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BodyState {
    /// Its id.
    pub id: BodyId,
    /// The number of its kind: see [`World::kind_name`].
    pub kind: u8,
    /// Its centre.
    pub at: DVec2,
    /// In units/s.
    pub velocity: DVec2,
    /// In radians/s.
    pub spin: f64,
    /// Its radius.
    pub radius: f64,
    /// Whether it has ever touched the floor, an obstacle, or a body that had landed.
    pub landed: bool,
    /// How many sides of the tank it struck in the last tick. Resting on one is no hit.
    pub tank_hits: u8,
    /// Whether it sleeps. Its velocity and spin are then 0.
    #[serde(default)]
    pub asleep: bool,
}

impl BodyState {
    pub(super) fn decode(host_state: &HostState, body: &layout::Body) -> Self {
        let kind = body.tag as u8;
        let radius = host_state.radii[usize::from(kind)];
        Self {
            id: BodyId(body.id),
            kind,
            at: fine_place(body.position, halves(body.remainder)),
            velocity: body.velocity.map(|speed| host_state.units.per_second(speed)).into(),
            spin: host_state.units.per_second(body.spin) / radius,
            radius,
            landed: body.tag & LANDED != 0,
            tank_hits: (body.tag & TANK_HITS).count_ones() as u8,
            asleep: body.rest & ASLEEP != 0,
        }
    }
}

/// The live bodies among `slots`, in the order of their ids.
pub(crate) fn living(mut slots: Vec<layout::Body>) -> Vec<layout::Body> {
    slots.retain(|body| body.tag & ALIVE != 0);
    slots.sort_unstable_by_key(|body| body.id);
    slots
}

/// Where in the pool a body's contacts or cached impulses lie.
pub(crate) fn bundled(first: u32, count: u32) -> impl Iterator<Item = usize> {
    (0..count).map(move |index| (first + index * BUNDLE) as usize)
}

/// Where in the impulse cache a body's entries lie.
pub(crate) fn cache_places(body: &layout::Body) -> impl Iterator<Item = usize> + use<> {
    bundled(body.cache >> CACHE_SHIFT, body.cache % (1 << CACHE_SHIFT))
}

/// The two numbers of a packed pair.
pub(crate) fn halves(pair: u32) -> [u16; 2] {
    [pair as u16, (pair >> 16) as u16]
}

/// Counts and sizes, as of the last tick that came back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Bodies alive.
    pub bodies: u32,
    /// How many of those are awake.
    pub awake: u32,
    /// Links in play.
    pub links: u32,
    /// Merges since tick 0.
    pub merges: u64,
    /// Ends of contacts: two for a pair of bodies, and one against a surface. Sleepers have
    /// them only where an awake body is near.
    pub contact_ends: u32,
    /// The most bodies in one bucket of the grid.
    pub fullest_cell: u32,
    /// The height of the grid's smallest cells, which are half as wide. Each size level doubles it.
    pub cell_size: f64,
    /// All of the world's buffers.
    pub gpu_bytes: u64,
    /// Bytes that the stages read and wrote on the GPU, as counted from their layouts.
    pub bytes_moved: u64,
    /// Compute dispatches in the last tick submitted.
    pub dispatches_per_tick: u32,
}

/// What the host adds up from the ticks that come back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tallies {
    pub(crate) stats: Stats,
    pub(crate) zones: BTreeMap<u32, ZoneTally>,
}

impl Tallies {
    /// Takes over the counts since tick 0, which a world's state does not tell.
    pub(crate) fn resume(&mut self, merges: u64, zones: impl Iterator<Item = (u32, [u64; 2])>) {
        self.stats.merges = merges;
        for (id, [entered, removed]) in zones {
            if let Some(tally) = self.zones.get_mut(&id) {
                (tally.entered, tally.removed) = (entered, removed);
            }
        }
    }

    pub(crate) fn zone_history(&self) -> impl Iterator<Item = (u32, [u64; 2])> {
        self.zones.iter().map(|(&id, tally)| (id, [tally.entered, tally.removed]))
    }
}

impl Stats {
    pub(super) fn record(&mut self, outcome: &Outcome) {
        self.bodies = outcome.live;
        self.awake = outcome.workload.awake;
        self.links = outcome.links;
        self.merges = self.merges.saturating_add(outcome.report.merges.into());
        self.contact_ends = outcome.workload.contact_ends;
        self.bytes_moved = outcome.workload.bytes;
        self.fullest_cell = outcome.report.fullest_cell;
    }
}

impl World {
    /// Counts and sizes. It does not wait.
    pub fn stats(&self) -> Stats {
        Stats {
            cell_size: f64::from(1 << (self.runner.submitter.params.finest_cell - COARSE_BITS)),
            gpu_bytes: self.runner.gpu_bytes(),
            dispatches_per_tick: self.runner.submitter.dispatches,
            ..self.tallies.stats
        }
    }

    /// Finishes the ticks asked for, and reads back every body, in the order of their ids.
    pub async fn bodies(&mut self) -> Result<Vec<BodyState>, Error> {
        self.finish().await?;
        let bodies = living(self.read(Name::Bodies, self.runner.submitter.span).await?);
        Ok(bodies.iter().map(|body| BodyState::decode(&self.host_state, body)).collect())
    }

    /// The [`bodies`](Self::bodies) as the ticks asked for so far leave them, without waiting.
    pub fn bodies_later(&mut self) -> Later<Vec<BodyState>> {
        self.script_now();
        self.send_for(&[Reading::Bodies], Draft::Bodies)
    }

    /// The GPU's half of the state.
    pub(super) async fn read_state(&self) -> Result<Contents, Error> {
        let submitter = &self.runner.submitter;
        let bodies = living(self.read(Name::Bodies, submitter.span).await?);
        let words = submitter.buffers.get(Name::ImpulseCache).size() / size_of::<i32>() as u64;
        let words = self.read(Name::ImpulseCache, words as u32).await?;
        let cache = ImpulseCache::from_words(&submitter.params, words).entries();
        Ok(Contents { bodies, cache, links: self.read_links().await? })
    }

    pub(crate) async fn read<T: bytemuck::Pod>(
        &self,
        name: Name,
        count: u32,
    ) -> Result<Vec<T>, Error> {
        read(self.gpu(), self.runner.submitter.buffers.get(name), count).await
    }
}

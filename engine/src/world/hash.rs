//! The state hash: the GPU's sum over bodies, mixed with all that the host has been told.

use std::fmt;

use bytemuck::NoUninit;
use orbstorm_shaders::layout;

use super::host_state::HostState;
use super::later::Draft;
use crate::tick::Reading;
use crate::{Emitter, Error, Later, MergeRule, Scene, World};

/// A digest of all the state that decides a world's future. It prints as 16 hex digits.
///
/// Under one [`PHYSICS_REVISION`](crate::PHYSICS_REVISION), the same scene and commands give the
/// same hash on every GPU and driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl World {
    /// Finishes the ticks asked for, and hashes the state. Only two words of it are read back.
    pub async fn hash(&mut self) -> Result<StateHash, Error> {
        self.finish().await?;
        let later = self.hash_later();
        self.wait_for(later).await
    }

    /// The [`hash`](Self::hash) as the ticks and commands given so far leave it, without waiting.
    pub fn hash_later(&mut self) -> Later<StateHash> {
        let draft = HashDraft::new(self.script_now());
        self.send_for(&[Reading::Hash], |sender| Draft::Hash(draft, sender))
    }
}

/// The host's half of a hash. The spawns that wait come in the middle of it, and only the GPU
/// knows which those are.
pub(crate) struct HashDraft {
    counts: Digest,
    fresh_spawns: Vec<layout::Spawn>,
    lists: Digest,
}

impl HashDraft {
    fn new(host_state: &HostState) -> Self {
        let mut counts = Digest::default();
        counts.add_settings(&host_state.scene);
        counts.add(host_state.tick);
        counts.add(host_state.gravity.to_array());
        counts.add([
            host_state.next_body,
            host_state.obstacles().next_id,
            host_state.fields.next_id,
            host_state.sources.next_id,
            host_state.zones.next_id,
            host_state.next_segment,
            host_state.next_link,
        ]);
        let mut lists = Digest::default();
        lists.add_lists(host_state);
        Self { counts, fresh_spawns: host_state.spawns.clone(), lists }
    }

    pub(super) fn complete(self, body_sum: &[u32], waiting: &[layout::Spawn]) -> StateHash {
        let mut digest = Digest::default();
        digest.list(body_sum.iter().copied(), Digest::add);
        digest.words.extend(self.counts.words);
        digest.list(waiting.iter().chain(&self.fresh_spawns).copied(), Digest::add);
        digest.words.extend(self.lists.words);
        digest.mix()
    }
}

/// The words to be hashed, in order.
#[derive(Default)]
struct Digest {
    words: Vec<u32>,
}

impl Digest {
    fn add_lists(&mut self, host_state: &HostState) {
        self.list(host_state.removals.iter().copied(), Digest::add);
        self.list(host_state.verbs.iter().map(|&(_, encoded)| encoded), Digest::add);
        self.list(host_state.wakes.iter().copied(), Digest::add);
        self.list(host_state.encoded_edits(), Digest::add);
        self.list(host_state.new_links.iter().copied(), Digest::add);
        self.list(host_state.link_removals.iter().copied(), Digest::add);
        self.list(host_state.zones.items.values().map(|placed| placed.areas), Digest::add);
        let shapes = host_state.obstacles().items.iter();
        self.list(shapes.flat_map(|(&id, shape)| shape.encode(host_state.units, id)), Digest::add);
        self.list(&host_state.fields.items, |digest, (&id, field)| {
            digest.add([id.into(), field.until.unwrap_or(0)]);
            digest.add(field.encoded);
        });
        self.list(&host_state.sources.items, |digest, (&id, source)| {
            let Emitter { ref kinds, from, to, rate, velocity, total } = *source.emitter;
            digest.add([
                id.into(),
                source.progress.made.to_bits(),
                host_state.scene.seed,
                total.map_or(u64::MAX, u64::from),
            ]);
            if source.progress.backlog > 0.0 {
                digest.add(source.progress.backlog);
            }
            digest.add([from.x, from.y, to.x, to.y, velocity.x, velocity.y, rate]);
            let shares =
                host_state.scene.kinds.keys().map(|name| kinds.get(name).copied().unwrap_or(0.0));
            digest.list(shares, Digest::add);
        });
    }

    /// Capacity is left out: until a world is full, it is only the size of its buffers.
    fn add_settings(&mut self, scene: &Scene) {
        let Scene { tank, solver, kinds, .. } = scene;
        self.add([tank.width, tank.top(), tank.restitution, tank.friction]);
        self.add([solver.substeps.into(), solver.bounce_threshold, solver.max_speed]);
        // The maps of sleep are as high as the walls.
        self.add(if solver.sleep { tank.height } else { 0.0 });
        self.list(kinds.values(), |digest, kind| {
            digest.add([kind.radius, kind.density, kind.restitution, kind.friction]);
            digest.add([kind.rolling_resistance, kind.damping, kind.merge_delay, kind.merge_speed]);
            digest.add([kind.reports_touches, kind.vanishes_on_touch].map(u32::from));
            let ignored = kind.ignores.iter().filter_map(|name| scene.kind_index(name).ok());
            digest.list(ignored.map(u32::from), Digest::add);
            let becomes = match &kind.merge {
                MergeRule::Never => -1,
                MergeRule::Annihilate => -2,
                MergeRule::Into(name) => scene.kind_index(name).map_or(-1, i32::from),
            };
            digest.add([kind.family.into(), kind.collides.into(), becomes]);
        });
    }

    fn add(&mut self, value: impl NoUninit) {
        let (words, _) = bytemuck::bytes_of(&value).as_chunks();
        self.words.extend(words.iter().map(|&word| u32::from_le_bytes(word)));
    }

    fn mix(&self) -> StateHash {
        StateHash(self.words.iter().fold(0, |hash: u64, &word| {
            // The finaliser of SplitMix64.
            let mut mixed = (hash ^ u64::from(word)).wrapping_add(0x9e37_79b9_7f4a_7c15);
            mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ (mixed >> 31)
        }))
    }

    /// Its length follows it, so that no item can pass for one of the next list.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut add: impl FnMut(&mut Self, T)) {
        let length = items.into_iter().map(|item| add(self, item)).count();
        self.add(length as u64);
    }
}

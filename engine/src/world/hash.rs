//! The state hash: the GPU's sum over bodies, mixed with all that the host has been told.

use std::fmt;

use bytemuck::NoUninit;

use crate::encode::encode_obstacle;
use crate::{Emitter, Error, MergeRule, Scene, World};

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
    /// Finishes the ticks asked for, and hashes the state. Only two words are read back.
    pub async fn hash(&mut self) -> Result<StateHash, Error> {
        self.finish().await?;
        let mut digest = Digest(0);
        digest.list(self.runner.submitter.hash_bodies().await?, Digest::add);

        let script = &self.script;
        digest.add_settings(&script.scene);
        digest.add(script.tick);
        digest.add(script.gravity.to_array());
        let obstacles = script.obstacles();
        digest.add([
            script.next_body,
            obstacles.next_id,
            script.fields.next_id,
            script.sources.next_id,
        ]);
        digest.list(
            self.runner.submitter.spawns.waiting().chain(&script.spawns).copied(),
            Digest::add,
        );
        digest.list(script.removals.iter().copied(), Digest::add);
        digest.list(script.verbs.iter().map(|&(_, encoded)| encoded), Digest::add);
        digest.list(&obstacles.items, |digest, (&id, placed)| {
            digest.add(encode_obstacle(script.units, id, placed));
        });
        digest.list(&script.fields.items, |digest, (&id, field)| {
            digest.add([id.into(), field.until.unwrap_or(0)]);
            digest.add(field.encoded);
        });
        digest.list(&script.sources.items, |digest, (&id, source)| {
            let Emitter { ref kinds, from, to, rate, velocity, total } = source.emitter;
            digest.add([
                id.into(),
                source.progress.to_bits(),
                script.scene.seed,
                total.map_or(u64::MAX, u64::from),
            ]);
            digest.add([from.x, from.y, to.x, to.y, velocity.x, velocity.y, rate]);
            let shares =
                script.scene.kinds.keys().map(|name| kinds.get(name).copied().unwrap_or(0.0));
            digest.list(shares, Digest::add);
        });
        Ok(StateHash(digest.0))
    }
}

struct Digest(u64);

impl Digest {
    /// Capacity is left out: until a world is full, it is only the size of its buffers.
    fn add_settings(&mut self, scene: &Scene) {
        let Scene { tank, solver, kinds, .. } = scene;
        self.add([tank.width, tank.top(), tank.restitution, tank.friction]);
        self.add([solver.substeps.into(), solver.bounce_threshold, solver.max_speed]);
        self.list(kinds.values(), |digest, kind| {
            digest.add([kind.radius, kind.density, kind.restitution, kind.friction]);
            digest.add([kind.rolling_resistance, kind.damping, kind.merge_delay]);
            let becomes = match &kind.merge {
                MergeRule::Never => -1,
                MergeRule::Annihilate => -2,
                MergeRule::Into(name) => scene.kind_index(name).map_or(-1, i32::from),
            };
            digest.add([kind.family.into(), kind.collides.into(), becomes]);
        });
    }

    fn add(&mut self, value: impl NoUninit) {
        for &word in bytemuck::bytes_of(&value).as_chunks().0 {
            // The finaliser of SplitMix64.
            let mut mixed =
                (self.0 ^ u64::from(u32::from_le_bytes(word))).wrapping_add(0x9e37_79b9_7f4a_7c15);
            mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            self.0 = mixed ^ (mixed >> 31);
        }
    }

    /// Its length follows it, so that no item can pass for one of the next list.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut add: impl FnMut(&mut Self, T)) {
        let length = items.into_iter().map(|item| add(self, item)).count();
        self.add(length as u64);
    }
}

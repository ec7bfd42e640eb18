//! What a merge looks like.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Effect, Scene};

const BURST_SECONDS: f32 = 0.7;
const RING_SECONDS: f32 = 0.45;
const IMPLOSION_SECONDS: f32 = 0.4;
const TOP_TIER: usize = 6;

/// What effects need to know of a kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tier {
    /// From 0, for the smallest size in the scene, to 6.
    pub rank: u32,
    pub radius: f32,
    pub color: [u8; 3],
}

impl Tier {
    /// Of each kind, in the order of their names.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let mut sizes: Vec<_> = scene.kinds.values().map(|kind| kind.radius).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.dedup();
        let tier = |(kind, color): (&orbstorm_engine::Kind, _)| Self {
            rank: sizes.partition_point(|&size| size < kind.radius).min(TOP_TIER) as u32,
            radius: kind.radius as f32,
            color,
        };
        scene.kinds.values().zip(scene.colors()).map(tier).collect()
    }
}

pub fn burst(at: DVec2, tier: Tier, chain: u32) -> Effect {
    Effect::Burst {
        at,
        color: tier.color,
        count: 10 + 3 * chain,
        speed: 200.0 + 40.0 * chain as f32,
        size: 4.0 + tier.rank as f32,
        life: BURST_SECONDS,
    }
}

pub fn ring(at: DVec2, tier: Tier, chain: u32) -> Effect {
    Effect::Ring {
        at,
        color: tier.color,
        radius: 2.2 * tier.radius,
        width: 3.0 + chain as f32,
        life: RING_SECONDS,
    }
}

pub fn implosion(at: DVec2, tier: Tier) -> Effect {
    Effect::Implosion {
        at,
        color: tier.color,
        count: 16,
        radius: 160.0,
        size: 4.0 + tier.rank as f32,
        life: IMPLOSION_SECONDS,
    }
}

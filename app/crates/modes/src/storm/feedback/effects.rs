//! Particles that can be seen from afar.

use orbstorm_engine::Effect;
use orbstorm_engine::glam::DVec2;

use crate::kit::feedback::effects::{BURST_SECONDS, RING_SECONDS, Tier, WHITE};

/// Radii in dots. A smaller ring is only a blot, and a smaller Supernova is lost among the merges.
const SMALLEST_RING: f32 = 14.0;
const SMALLEST_BLAST: f32 = 32.0;

/// A merge in a crowd. From afar it keeps a size on screen, and only a large tier has a ring.
pub fn glint(at: DVec2, tier: Tier, dot: f32) -> impl Iterator<Item = Effect> {
    let (color, rank) = (tier.color, tier.rank as f32);
    let sparks = Effect::Burst {
        at,
        color,
        count: 6 + 2 * tier.rank,
        speed: f32::max(240.0, (60.0 + 18.0 * rank) * dot),
        size: f32::max(4.0 + rank, (2.6 + 0.4 * rank) * dot),
        life: BURST_SECONDS,
    };
    let radius = f32::max(2.2 * tier.radius, 4.0 * rank * dot);
    let ring =
        Effect::Ring { at, color, radius, width: f32::max(4.0, 2.0 * dot), life: RING_SECONDS };
    [sparks].into_iter().chain((radius >= SMALLEST_RING * dot).then_some(ring))
}

/// A Supernova in a crowd. Its white ring is as wide as what it clears, if that can be seen.
pub fn blast(at: DVec2, reach: f32, color: [u8; 3], dot: f32) -> [Effect; 4] {
    let (radius, size) = (reach.max(SMALLEST_BLAST * dot), f32::max(7.0, 4.0 * dot));
    [
        Effect::Ring { at, color: WHITE, radius, width: 1.5 * size, life: 0.6 },
        Effect::Ring { at, color, radius: 1.6 * radius, width: size, life: 0.9 },
        Effect::Burst { at, color: WHITE, count: 36, speed: 3.0 * radius, size, life: 1.0 },
        Effect::Burst { at, color, count: 24, speed: 1.8 * radius, size, life: 1.3 },
    ]
}

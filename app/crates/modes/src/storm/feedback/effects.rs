//! Particles that can be seen from afar. `dot` is the world's units in a dot of the screen.

use orbstorm_engine::Effect;
use orbstorm_engine::glam::DVec2;

use crate::kit::feedback::effects::{BURST_SECONDS, WHITE};

pub const FLAME: [u8; 3] = [255, 150, 50];
const RUBBLE: [u8; 3] = [255, 205, 140];

/// A fusion.
pub fn glint(at: DVec2, color: [u8; 3], dot: f32) -> Effect {
    Effect::Burst { at, color, count: 6, speed: 70.0 * dot, size: 2.6 * dot, life: BURST_SECONDS }
}

/// A birth, a meteor or a burst of fire.
pub fn puff(at: DVec2, reach: f32, color: [u8; 3], dot: f32) -> [Effect; 2] {
    [
        Effect::Ring { at, color, radius: reach, width: 3.0 * dot, life: 0.4 },
        Effect::Burst { at, color, count: 16, speed: 3.0 * reach, size: 4.0 * dot, life: 0.6 },
    ]
}

pub fn inrush(at: DVec2, radius: f32, color: [u8; 3], dot: f32, life: f32) -> Effect {
    Effect::Implosion { at, color, count: 70, radius, size: 4.0 * dot, life }
}

/// Its white ring is as wide as what it throws.
pub fn supernova(at: DVec2, reach: f32, color: [u8; 3], dot: f32) -> [Effect; 4] {
    let size = 5.0 * dot;
    [
        Effect::Ring { at, color: WHITE, radius: reach, width: 2.0 * size, life: 0.5 },
        Effect::Ring { at, color, radius: 1.7 * reach, width: size, life: 0.9 },
        Effect::Burst { at, color: WHITE, count: 90, speed: 2.6 * reach, size, life: 1.0 },
        Effect::Burst { at, color, count: 70, speed: 1.6 * reach, size, life: 1.5 },
    ]
}

/// Along a barrier that has broken.
pub fn rubble([from, to]: [DVec2; 2], dot: f32) -> impl Iterator<Item = Effect> {
    (0..=5).map(move |step| Effect::Burst {
        at: from.lerp(to, f64::from(step) / 5.0),
        color: RUBBLE,
        count: 14,
        speed: 160.0 * dot,
        size: 5.0 * dot,
        life: 1.1,
    })
}

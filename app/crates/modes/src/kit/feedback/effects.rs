//! The particles for each occasion.

use orbstorm_engine::glam::DVec2;
use orbstorm_engine::{Effect, Scene};

pub const BURST_SECONDS: f32 = 0.7;
pub const RING_SECONDS: f32 = 0.45;
const IMPLOSION_SECONDS: f32 = 0.4;
/// A scene's larger sizes all count as this tier.
const TOP_RANK: usize = 6;
pub const WHITE: [u8; 3] = [255; 3];
pub const GOLD: [u8; 3] = [255, 208, 96];
pub const ICE: [u8; 3] = [127, 212, 255];
/// With reduced motion, sparks keep this share of their speed, and no ring is wider than this, in
/// dots: a merge's still shows, and none sweeps the screen.
const CALM_SPEED: f32 = 0.35;
const CALM_RADIUS: f32 = 250.0;

/// What effects need to know of a kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tier {
    /// From 0, for the smallest.
    pub rank: u32,
    /// From 0, for the smallest, to 1, for the top of the ladder.
    pub weight: f32,
    pub radius: f32,
    pub color: [u8; 3],
}

impl Tier {
    /// Of each kind, in the order of their names.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let mut sizes: Vec<_> = scene.kinds.values().map(|kind| kind.radius).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.dedup();
        let tier = |(kind, color): (&orbstorm_engine::Kind, _)| {
            let rank = sizes.partition_point(|&size| size < kind.radius).min(TOP_RANK);
            Self::new(rank, TOP_RANK, kind.radius, color)
        };
        scene.kinds.values().zip(scene.colors()).map(tier).collect()
    }

    pub fn new(rank: usize, top: usize, radius: f64, color: [u8; 3]) -> Self {
        Self { rank: rank as u32, weight: rank as f32 / top as f32, radius: radius as f32, color }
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

/// `colors` are those of six tiers, from the top down.
pub fn supernova(at: DVec2, tank_width: f32, colors: [[u8; 3]; 6]) -> impl Iterator<Item = Effect> {
    let ring = |color, widths: f32, width, life| Effect::Ring {
        at,
        color,
        radius: widths * tank_width,
        width,
        life,
    };
    let blast = [
        ring(WHITE, 1.5, 20.0, 1.0),
        ring(colors[0], 1.2, 12.0, 1.2),
        ring(colors[1], 0.7, 8.0, 1.4),
        Effect::Burst { at, color: WHITE, count: 120, speed: 900.0, size: 8.0, life: 1.4 },
    ];
    blast.into_iter().chain(confetti(at, colors, 500.0))
}

/// What opens a run.
pub fn big_bang(at: DVec2, tank_width: f32, colors: [[u8; 3]; 6]) -> impl Iterator<Item = Effect> {
    let blast = [
        Effect::Ring { at, color: WHITE, radius: 1.2 * tank_width, width: 10.0, life: 1.1 },
        Effect::Ring { at, color: ICE, radius: 0.7 * tank_width, width: 6.0, life: 1.3 },
        Effect::Burst { at, color: WHITE, count: 50, speed: 750.0, size: 4.0, life: 1.2 },
    ];
    blast.into_iter().chain(confetti(at, colors, 450.0))
}

/// For Fever, and the top tier's bonus.
pub fn gold_rush(at: DVec2, tank_width: f32) -> [Effect; 2] {
    [
        Effect::Ring { at, color: GOLD, radius: 0.9 * tank_width, width: 9.0, life: 0.8 },
        Effect::Burst { at, color: GOLD, count: 48, speed: 650.0, size: 6.0, life: 1.1 },
    ]
}

/// Sixty sparks.
pub fn confetti(at: DVec2, colors: [[u8; 3]; 6], speed: f32) -> [Effect; 6] {
    colors.map(|color| Effect::Burst { at, color, count: 10, speed, size: 7.0, life: 1.6 })
}

/// Where a body is let go.
pub fn puff(at: DVec2, tier: Tier) -> Effect {
    Effect::Ring { at, color: tier.color, radius: tier.radius + 12.0, width: 2.0, life: 0.25 }
}

/// With sparks and lines that are as large on screen as at one unit to the dot.
pub fn magnified(mut effect: Effect, dot: f32) -> Effect {
    match &mut effect {
        Effect::Burst { speed, size, .. } => (*speed, *size) = (*speed * dot, *size * dot),
        Effect::Ring { width, .. } => *width *= dot,
        _ => {}
    }
    effect
}

/// What is left of an effect when motion is reduced.
pub fn calmed(mut effect: Effect, dot: f32) -> Option<Effect> {
    match &mut effect {
        Effect::Burst { speed, .. } => *speed *= CALM_SPEED,
        Effect::Ring { radius, .. } if *radius <= CALM_RADIUS * dot => {}
        Effect::Trail { .. } => {}
        _ => return None,
    }
    Some(effect)
}

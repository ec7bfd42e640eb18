//! What the renderer draws of a level beside its world, on screen and in a clip.

use orbstorm_engine::{Force, Prop};

use super::StormGame;
use crate::kit::tank::rules::{Plan, TankRules};

/// The tier whose look a star takes.
const STAR_TIER: usize = 5;
/// It is drawn a little larger than the obstacle that it hides.
const STAR_SIZE: f64 = 1.04;
/// How far a colour goes towards white for each tier, so that what has fused stands out.
const PALING: f32 = 0.2;

/// By kind.
pub fn palette(plan: &Plan, color_blind: bool) -> Vec<[u8; 3]> {
    let pale = |(kind, color): (u8, [u8; 3])| {
        // Motes and Comets make up a fresh stratum, which should be of one colour.
        let tier = plan.tier_of(kind);
        let share =
            if tier == STAR_TIER { 0.0 } else { (PALING * tier.saturating_sub(1) as f32).min(0.5) };
        color.map(|it| it + (f32::from(255 - it) * share) as u8)
    };
    (0..).zip(plan.colors(color_blind)).map(pale).collect()
}

pub fn props(game: &StormGame) -> impl Iterator<Item = Prop> {
    let (star, scale) = (game.star(), game.scale());
    let holes = game.design().holes.iter().map(move |hole| {
        let (at, core) = (scale.to_world(hole.at), 0.6 * hole.radius * scale.length);
        let force = Force::Well { at, strength: 2000.0 * core * core, min_distance: core };
        Prop::Force { force, opacity: 1.0 }
    });
    let star = star.is_solid().then(|| Prop::Body {
        kind: game.plan().kind_in(star.family, STAR_TIER),
        at: scale.to_world(star.at),
        radius: STAR_SIZE * star.radius * scale.length,
        opacity: 1.0,
    });
    holes.chain(star)
}

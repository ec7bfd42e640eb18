//! From a kind of body to how it is drawn.

use orbstorm_shaders::layout::KindLook;

use super::Shot;
use super::theme::{RECIPES, Recipe, tile};
use crate::{Scene, TICKS_PER_SECOND};

/// How many shapes `shaders/wgsl/draw/emblems.wgsl` has.
const EMBLEMS: u8 = 12;
/// The brightness of a lit family, and of the others.
const LIT: f32 = 1.2;
const DIMMED: f32 = 0.3;

pub(super) fn looks(shot: &Shot) -> impl Iterator<Item = KindLook> {
    shot.world.scene().kinds.iter().zip(shot.kind_colors()).map(|((name, kind), color)| {
        let tile = tile(name, kind);
        let Recipe { glow, haze, halo, tail, gloss, .. } = RECIPES[tile];
        let exposure = |lit| if lit == kind.family { LIT } else { DIMMED };
        KindLook {
            color: fractions(color),
            tile: tile as u32,
            glow,
            haze,
            halo,
            tail,
            gloss,
            wait: (kind.merge_delay * f64::from(TICKS_PER_SECOND)).round() as f32,
            emblem: (kind.family % EMBLEMS).into(),
            exposure: shot.lit_family.map_or(1.0, exposure),
        }
    })
}

/// Whether there is more than one to tell apart.
pub(super) fn has_families(scene: &Scene) -> bool {
    let mut families = scene.kinds.values().map(|kind| kind.family);
    families.next().is_some_and(|first| families.any(|family| family != first))
}

/// The nearest number from 0 to 1, and 0 for what is not a number.
pub(super) fn share(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

pub(super) fn fractions(color: [u8; 3]) -> [f32; 3] {
    color.map(|channel| f32::from(channel) / 255.0)
}

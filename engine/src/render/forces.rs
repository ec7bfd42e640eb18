//! From a force to how it is drawn.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use orbstorm_shaders::layout;

use super::looks::{fractions, share};
use super::{Shot, fixed_point};
use crate::Force;
use crate::instances::attributes;

/// Six for the emblem, and six for each streak.
pub(super) const VERTICES: u32 = 6 * (1 + 72);
/// A well is drawn out to where it pulls this hard, in units/s².
const FAINT_PULL: f64 = 300.0;

const WIND_COLOR: [u8; 3] = [105, 140, 165];
const WELL_COLOR: [u8; 3] = [255, 160, 80];
const VORTEX_COLOR: [u8; 3] = [130, 170, 255];
/// Of a tractor that is tuned to no kind.
const IDLE_COLOR: [u8; 3] = [150, 150, 150];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ForceLook {
    at: [i32; 2],
    flow: [f32; 2],
    color: [f32; 3],
    reach: f32,
    pattern: u32,
    opacity: f32,
}

pub(super) const LAYOUT: wgpu::VertexBufferLayout = attributes!(ForceLook:
    0 => at: Sint32x2,
    1 => flow: Float32x2,
    2 => color: Float32x3,
    3 => reach: Float32,
    4 => pattern: Uint32,
    5 => opacity: Float32,
);

/// Nothing for a wind that does not blow, or a force with no place or reach.
pub(super) fn look(force: &Force, opacity: f32, shot: &Shot) -> Option<ForceLook> {
    let scene = shot.world.scene();
    let (pattern, at, flow, reach, color) = match *force {
        Force::Wind { acceleration } => {
            (layout::WIND, DVec2::ZERO, acceleration.try_normalize()?, 1.0, WIND_COLOR)
        }
        Force::Well { at, strength, .. } => {
            let reach =
                (strength.abs() / FAINT_PULL).sqrt().min(scene.tank.width.max(scene.tank.height));
            (layout::WELL, at, DVec2::new(strength, 0.0), reach.max(1.0), WELL_COLOR)
        }
        Force::Vortex { at, radius, pull, swirl } => {
            (layout::VORTEX, at, DVec2::new(pull, swirl), radius, VORTEX_COLOR)
        }
        Force::Tractor { at, radius, pull, family, .. } => {
            let tuned = scene
                .kinds
                .values()
                .zip(shot.kind_colors())
                .find(|(kind, _)| kind.family == family);
            let color = tuned.map_or(IDLE_COLOR, |(_, color)| color);
            (layout::TRACTOR, at, DVec2::new(pull, 0.0), radius, color)
        }
    };
    (at.is_finite() && reach.is_finite() && reach > 0.0).then(|| ForceLook {
        at: fixed_point(at),
        flow: flow.normalize_or_zero().as_vec2().into(),
        color: fractions(color),
        reach: reach as f32,
        pattern,
        opacity: share(opacity),
    })
}

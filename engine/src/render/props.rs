//! Things that are drawn but not simulated.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use orbstorm_shaders::layout::{Pose, SHARE_BITS};

use super::looks::share;
use super::{Shot, fixed_point};
use crate::encode::{Placed, Units, encode_obstacle};
use crate::instances::attributes;
use crate::{Force, Obstacle, ObstacleType};

/// The opacity of the ghost at the far end of an obstacle's travel, as a share of the first's.
const ECHO: f32 = 0.3;

/// Something to draw that is not in the world. `opacity` runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prop {
    /// A body of any size, anywhere, in front of the world and its particles.
    Body {
        /// The place of its kind in the order of their names. An unknown kind draws nothing.
        kind: u8,
        /// Its centre.
        at: DVec2,
        /// In units.
        radius: f64,
        /// 1 looks like a body of the world.
        opacity: f32,
    },
    /// The ghost of an obstacle, where it would start. One that slides has a fainter ghost where
    /// it would turn back.
    Obstacle {
        /// What is to come.
        obstacle: Obstacle,
        /// Of the ghost.
        opacity: f32,
    },
    /// A force that acts on nothing.
    Force {
        /// What is to come.
        force: Force,
        /// 1 looks like a force of the world.
        opacity: f32,
    },
}

/// As in `shaders/wgsl/draw/figure.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BodyProp {
    centre: [f32; 2],
    radius: f32,
    opacity: f32,
    kind: u32,
}

pub(super) const BODY_LAYOUT: wgpu::VertexBufferLayout = attributes!(BodyProp:
    0 => centre: Float32x2,
    1 => radius: Float32,
    2 => opacity: Float32,
    3 => kind: Uint32,
);

/// A pose whose `grown` is its opacity.
pub(super) type Ghost = Pose;

impl Prop {
    pub(super) fn body(&self, shot: &Shot) -> Option<BodyProp> {
        let Self::Body { kind, at, radius, opacity } = *self else { return None };
        let centre = shot.camera.to_pixels(at).as_vec2();
        let radius = (radius * shot.camera.zoom) as f32;
        let is_known = usize::from(kind) < shot.world.scene().kinds.len();
        (is_known && centre.is_finite() && radius.is_finite()).then(|| BodyProp {
            centre: centre.into(),
            radius,
            opacity: share(opacity),
            kind: kind.into(),
        })
    }

    pub(super) fn force(&self) -> Option<(&Force, f32)> {
        if let Self::Force { force, opacity } = self { Some((force, *opacity)) } else { None }
    }

    pub(super) fn ghosts(&self, shot: &Shot) -> impl Iterator<Item = Ghost> + use<> {
        let ghosts = match *self {
            Self::Obstacle { obstacle, opacity } => {
                let echo = match obstacle.r#type {
                    ObstacleType::Pole { travel, .. } | ObstacleType::Platform { travel, .. } => {
                        ghost(obstacle, travel, ECHO * share(opacity), shot)
                    }
                    _ => None,
                };
                [echo, ghost(obstacle, DVec2::ZERO, share(opacity), shot)]
            }
            _ => [None; 2],
        };
        ghosts.into_iter().flatten()
    }
}

fn ghost(obstacle: Obstacle, offset: DVec2, opacity: f32, shot: &Shot) -> Option<Ghost> {
    let (from, to) = (obstacle.from + offset, obstacle.to + offset);
    let units = Units::new(shot.world.scene().solver.substeps);
    let encoded = encode_obstacle(units, 0, &Placed { obstacle, born: 0, sweep: None });
    let ends = bytemuck::cast([fixed_point(from), fixed_point(to)]);
    (from.is_finite() && to.is_finite()).then(|| Ghost {
        ends,
        ends_before: ends,
        radius: encoded.radius,
        belt: encoded.belt,
        look: encoded.look,
        since_struck: u32::MAX,
        grown: (opacity * (1 << SHARE_BITS) as f32) as i32,
        ..Default::default()
    })
}

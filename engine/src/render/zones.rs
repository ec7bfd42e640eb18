//! From a zone to how it is drawn.

use bytemuck::{Pod, Zeroable};

use super::fixed_point;
use crate::instances::attributes;
use crate::{Zone, ZoneShape};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ZoneLook {
    bounds: [[i32; 2]; 2],
    is_disc: u32,
    removes: u32,
}

pub(super) const LAYOUT: wgpu::VertexBufferLayout = attributes!(ZoneLook:
    0 => bounds: Sint32x4,
    1 => is_disc: Uint32,
    2 => removes: Uint32,
);

pub(super) fn look(zone: &Zone) -> ZoneLook {
    let (bounds, is_disc) = match zone.shape {
        ZoneShape::Region([a, b]) => ([a.min(b), a.max(b)], false),
        ZoneShape::Disc { at, radius } => ([at - radius, at + radius], true),
    };
    ZoneLook {
        bounds: bounds.map(fixed_point),
        is_disc: is_disc.into(),
        removes: zone.removes.into(),
    }
}

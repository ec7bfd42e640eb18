//! Zones as the shaders read them.

use glam::{DVec2, I64Vec2, IVec2};
use orbstorm_shaders::layout::{Area, Body, KIND, REMOVES, SENSES};

use super::units::{position, positions};
use crate::{Scene, Zone, ZoneShape};

/// The zone must have passed its check.
pub(crate) fn encode_zone(scene: &Scene, id: u32, zone: &Zone) -> Area {
    let named: Vec<_> = zone.kinds.iter().filter_map(|name| scene.kind_index(name).ok()).collect();
    let mut kinds = [[0; 4]; 2];
    for (number, kind) in (0..=u8::MAX).zip(scene.kinds.values()) {
        let is_named = named.is_empty() || named.contains(&number);
        if is_named && zone.family.is_none_or(|family| family == kind.family) {
            kinds.as_flattened_mut()[usize::from(number / 32)] |= 1 << (number % 32);
        }
    }
    let (low, high, centre, radius) = match zone.shape {
        ZoneShape::Region([a, b]) => (a.min(b), a.max(b), DVec2::ZERO, 0.0),
        // The box only saves work, so it errs wide.
        ZoneShape::Disc { at, radius } => (at - radius - 1.0, at + radius + 1.0, at, radius),
    };
    Area {
        low_kinds: kinds[0],
        high_kinds: kinds[1],
        low: positions(low),
        high: positions(high),
        centre: positions(centre),
        radius: position(radius) as u32,
        role: if zone.removes { REMOVES } else { SENSES },
        id,
        ..Default::default()
    }
}

/// As `is_inside` in `crossing_zones.wgsl`, for a zone that counts what is in it.
pub(crate) fn senses(area: &Area, body: &Body) -> bool {
    let (kind, at) = ((body.tag & KIND) as usize, IVec2::from(body.position));
    let kinds = [area.low_kinds, area.high_kinds].as_flattened()[kind / 32];
    let is_in_box = at.cmpge(area.low.into()).all() && at.cmple(area.high.into()).all();
    let offset = at.as_i64vec2() - I64Vec2::from(IVec2::from(area.centre));
    let squared = offset.to_array().map(|part| i128::from(part).pow(2));
    let is_in_disc = area.radius == 0 || squared[0] + squared[1] <= i128::from(area.radius).pow(2);
    area.role == SENSES && kinds >> (kind % 32) & 1 != 0 && is_in_box && is_in_disc
}

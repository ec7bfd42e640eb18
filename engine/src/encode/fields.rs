//! Forces and selections, as the shaders read them.

use glam::DVec2;
use orbstorm_shaders::layout::{self, FAMILY, FAMILY_SHIFT, KIND};

use super::units::{Units, position, positions};
use crate::scene::{check_pair, check_range};
use crate::{Force, PassThrough, Scene, SceneError, Selection, limits};

/// What a field does to the bodies that it selects.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Force(Force),
    Buoyancy { below_radius: f64, lift: DVec2 },
    Attraction { pull: f64, drag: f64 },
    Filter(PassThrough),
}

pub(crate) fn encode_filter(
    scene: &Scene,
    selection: &Selection,
) -> Result<layout::Filter, SceneError> {
    let mut filter = layout::Filter::default();
    if let Some((at, radius)) = selection.disc {
        check_pair("at", at, limits::COORDINATE)?;
        check_range("radius", radius, limits::REACH)?;
        filter.centre = positions(at);
        filter.radius = position(radius) as u32;
    }
    if let Some(name) = &selection.kind {
        filter.wanted |= (KIND << 16) | u32::from(scene.kind_index(name)?);
    }
    Ok(selection.family.map_or(filter, |family| of_family(filter, family)))
}

fn of_family(filter: layout::Filter, family: u8) -> layout::Filter {
    let wanted = (filter.wanted & !FAMILY) | (FAMILY << 16) | (u32::from(family) << FAMILY_SHIFT);
    layout::Filter { wanted, ..filter }
}

pub(crate) fn encode_field(
    scene: &Scene,
    selection: &Selection,
    effect: Effect,
) -> Result<layout::Field, SceneError> {
    check_effect(effect)?;
    let units = Units::new(scene.solver.substeps);
    let push = |acceleration| units.acceleration(acceleration);
    let mut filter = encode_filter(scene, selection)?;
    let (shape, at, radius, strength) = match effect {
        Effect::Force(Force::Wind { acceleration }) => {
            (layout::WIND, DVec2::ZERO, 0.0, acceleration.to_array().map(push))
        }
        Effect::Force(Force::Well { at, strength, min_distance }) => {
            (layout::WELL, at, min_distance, [units.well_strength(strength), 0])
        }
        Effect::Force(Force::Vortex { at, radius, pull, swirl }) => {
            (layout::VORTEX, at, radius, [push(pull), push(swirl)])
        }
        Effect::Force(Force::Tractor { at, radius, pull, drag, family }) => {
            filter = of_family(filter, family);
            (layout::TRACTOR, at, radius, [push(pull), units.decay(drag)])
        }
        Effect::Buoyancy { below_radius, lift } => {
            (layout::BUOYANCY, DVec2::ZERO, below_radius, lift.to_array().map(push))
        }
        Effect::Attraction { pull, drag } => {
            (layout::ATTRACTION, DVec2::ZERO, 0.0, [push(pull), units.decay(drag)])
        }
        Effect::Filter(through) => {
            let radius = match through {
                PassThrough::OtherKinds => layout::PASSES_OTHER_KINDS,
                PassThrough::OtherFamilies => layout::PASSES_OTHER_FAMILIES,
                PassThrough::AllBodies => layout::GHOST,
            };
            return Ok(layout::Field {
                selection: filter,
                shape: layout::FILTER,
                radius,
                ..Default::default()
            });
        }
    };
    let (centre, radius) = (positions(at), position(radius) as u32);
    Ok(layout::Field { selection: filter, centre, strength, shape, radius, ..Default::default() })
}

fn check_effect(effect: Effect) -> Result<(), SceneError> {
    match effect {
        Effect::Force(force) => force.check(),
        Effect::Filter(_) => Ok(()),
        Effect::Buoyancy { below_radius, lift } => {
            check_range("below_radius", below_radius, limits::REACH)?;
            check_pair("lift", lift, limits::ACCELERATION)
        }
        Effect::Attraction { pull, drag } => {
            check_range("pull", pull, limits::ACCELERATION)?;
            check_range("drag", drag, limits::DECAY_RATE)
        }
    }
}

// Gravity, damping and the fields, as one substep's change of velocity.

import package::math::fixed::{
    MAX_CHANGE, ONE, accelerate, decay, fraction, inverse_square, length_of, perpendicular, polar,
    scale_vector, within,
};
import package::math::formats::{Fine2, Magnitude, Motion, Normal, Position2};
import package::world::body::{kind_of, selects};
import package::world::read::{params, state, tick};
import package::world::types::{
    ATTRACTION, BUOYANCY, FILTER, FLOATS, Field, PASSES_OTHER_FAMILIES, PASSES_OTHER_KINDS, TRACTOR,
    VORTEX, WELL, WIND,
};

fn forces_on(motion: Motion, position: Position2, tag: u32) -> Motion {
    var change = vec2i();
    var lifted = 0u;
    // Lavapipe 26 can crash if a uniform buffer is first read within a loop that some threads skip.
    let fields = tick.field_count;
    for (var index = 0u; index < fields; index++) {
        if tick.fields[index].shape != FILTER && acts_on(index, position, tag) {
            let limit = vec2(i32(MAX_CHANGE));
            change = clamp(change + field_change(index, position, motion.xy), -limit, limit);
            lifted |= passage(tick.fields[index]);
        }
    }
    if lifted == 0u {
        change += tick.gravity;
    }
    if params.any_damping == 0u {
        return vec3(change, 0);
    }
    let rate = kind_of(tag).damping;
    return vec3(change - drag(motion.xy, rate), -decay(motion.z, rate, tick.dither));
}

fn acts_on(index: u32, position: Position2, tag: u32) -> bool {
    let field = tick.fields[index];
    if !selects(field.selection, position, tag) {
        return false;
    }
    switch field.shape {
        case WELL: { return !within(field.centre - position, field.radius); }
        case VORTEX, TRACTOR: { return within(field.centre - position, field.radius); }
        case BUOYANCY: { return u32(kind_of(tag).radius) < field.radius; }
        default: { return true; }
    }
}

/// The trait that lets a body in a field through the pile. A force that gives one also bears its weight.
fn passage(field: Field) -> u32 {
    switch field.shape {
        case FILTER: { return field.radius; }
        case TRACTOR: { return PASSES_OTHER_FAMILIES; }
        case ATTRACTION: { return PASSES_OTHER_KINDS; }
        case BUOYANCY: { return FLOATS; }
        default: { return 0u; }
    }
}

fn field_change(index: u32, position: Position2, velocity: Fine2) -> Fine2 {
    let field = tick.fields[index];
    if field.shape == WIND || field.shape == BUOYANCY {
        return push(field.strength.x, vec2(ONE, 0)) + push(field.strength.y, vec2(0, ONE));
    }
    let centre = select(field.centre, state.centroids[index].xy, field.shape == ATTRACTION);
    let inward = polar(centre - position);
    var strength = field.strength.x;
    var direction = inward.normal;
    if field.shape == WELL {
        strength = inverse_square(strength, inward);
    } else if field.shape != ATTRACTION {
        let distance = min(length_of(inward), field.radius);
        direction = scale_vector(direction, ONE - fraction(distance, field.radius));
    }
    let pull = push(strength, direction);
    if field.shape == VORTEX {
        return pull - push(field.strength.y, perpendicular(direction));
    }
    return pull - drag(velocity, field.strength.y);
}

fn push(magnitude: Magnitude, shares: Normal) -> Fine2 {
    return accelerate(magnitude, shares, tick.dither);
}

fn drag(velocity: Fine2, rate: Magnitude) -> Fine2 {
    return vec2(decay(velocity.x, rate, tick.dither), decay(velocity.y, rate, tick.dither));
}

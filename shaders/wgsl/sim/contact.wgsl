// One end of a contact, as the solver's passes see it.
//
// The solver is Jacobi: each body reads the last pass's velocities and writes only its own. So
// that they cannot all overshoot at once, each body splits its mass among its contacts, which
// scales what a contact may do in one pass by its *gain*.

import package::sim::body::pair_of;
import package::sim::fixed::{
    HALF, ONE, along, compose, grip, perpendicular, scale, square_root, unpack_pair,
    unpack_unsigned_pair,
};
import package::sim::read::{kinds, rules};
import package::sim::types::{
    Contact, FIRST_SIDE, FRICTION_SHIFT, GAIN_SHIFT, Geometry, KIND, Motion, OTHER, SHARE,
};

/// Splitting masses is overcautious, so gains are raised by 1.8. Anything below 2 is stable; at
/// 2 heaps still look fine, but single columns explode.
const OVER_RELAXATION = 58982u;
/// A disc's rim yields three times as readily as its centre: once by moving, twice by turning.
const THIRD = ONE / 3;
const MAX_IMPULSE = 1i << 30u;

struct End {
    normal: vec2i,
    gain: i32,
    /// What this body takes of the impulses.
    share: i32,
    friction: i32,
    /// The speed at which the two draw apart, and at which their rims slide.
    parting: i32,
    slip: i32,
    rolling_resistance: i32,
    lever: i32,
    /// How fast one turns against the other, as the speed of the smaller rim.
    roll: i32,
}

/// Normal, tangent and rolling.
alias Impulse = vec3i;

fn other_of(link: u32) -> u32 {
    return link & OTHER;
}

fn is_surface(link: u32) -> bool {
    return other_of(link) >= FIRST_SIDE;
}

/// For a surface, this is its place along the axis instead.
fn share_in(material: u32) -> i32 {
    return i32(material & SHARE);
}

fn impulse_of(contact: Contact) -> Impulse {
    return vec3(contact.normal, contact.tangent, select(0, contact.rolling, rules.any_rolling_resistance != 0u));
}

/// The byte that holds the gain for the two bodies' loads: its square root, rounded down.
fn encode_gain(loads: u32) -> u32 {
    let root = square_root((OVER_RELAXATION << 16u) / max(loads, OVER_RELAXATION));
    return (max(root, 2u) - 1u) << GAIN_SHIFT;
}

fn gain_in(link: u32) -> i32 {
    let root = i32(link >> GAIN_SHIFT) + 1;
    return (root * root) >> 1u;
}

fn end_of(link: u32, geometry: Geometry, own: Motion, other: Motion) -> End {
    var end: End;
    end.normal = unpack_pair(geometry.normal);
    end.gain = gain_in(link);
    end.share = select(share_in(geometry.material), ONE, is_surface(link));
    end.friction = i32(geometry.material >> FRICTION_SHIFT);
    let relative = own.velocity - other.velocity;
    end.parting = along(relative, end.normal);
    end.slip = along(relative, perpendicular(end.normal)) - own.spin - other.spin;
    if rules.any_rolling_resistance != 0u {
        var levers = vec2(ONE, 0);
        end.rolling_resistance = kinds[own.tag & KIND].rolling_resistance;
        if !is_surface(link) {
            let pair = pair_of(own.tag, other.tag);
            levers = unpack_unsigned_pair(pair.levers);
            end.rolling_resistance = pair.rolling_resistance;
        }
        end.lever = levers.x;
        end.roll = scale(own.spin, levers.x) - scale(other.spin, levers.y);
    }
    return end;
}

/// The impulses after a pass that adds `push` along the normal.
fn resolve(end: End, held: Impulse, push: i32) -> Impulse {
    let normal = clamp(held.x + push, 0, MAX_IMPULSE);
    var gain = end.gain;
    var rolling = 0;
    if rules.any_rolling_resistance != 0u && end.rolling_resistance != 0 {
        // Sliding and rolling both act through the spin, so they split the gain.
        gain = gain >> 1u;
        let most = grip(normal, end.rolling_resistance);
        rolling = clamp(held.z - scale(end.roll, gain >> 1u), -most, most);
    }
    let most = grip(normal, end.friction);
    let tangent = clamp(held.y - scale(end.slip, scale(gain, THIRD)), -most, most);
    return vec3(normal, tangent, rolling);
}

/// The change of velocity, in xy, and of spin, in z, that an impulse gives this end's body.
fn effect_of(end: End, impulse: Impulse) -> vec3i {
    let taken = vec2(scale(impulse.x, end.share), scale(impulse.y, end.share));
    var turning = -taken.y;
    if rules.any_rolling_resistance != 0u {
        turning += scale(scale(impulse.z, end.share), end.lever);
    }
    return vec3(compose(taken, end.normal), 2 * turning);
}

fn changed_by(motion: Motion, effect: vec3i) -> Motion {
    return Motion(motion.velocity + effect.xy, motion.spin + effect.z, motion.tag);
}

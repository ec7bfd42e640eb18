// One end of a contact, as the solver's passes see it.
//
// The solver is Jacobi: each body reads the last pass's velocities and writes only its own. So
// that they cannot all overshoot at once, each body splits its mass among its contacts, which
// scales what a contact may do in one pass by its *gain*.

import package::sim::body::{kind_of, pair_of};
import package::sim::fixed::{
    ONE, along, compose, grip, perpendicular, scale, scale_vector, square_root, unpack_pair,
    unpack_unsigned_pair,
};
import package::sim::scratch::{
    FIRST_SIDE, FRICTION_SHIFT, GAIN_SHIFT, Geometry, Motion, Mover, OTHER, SHARE,
};

/// Splitting masses is overcautious, so gains are raised by 1.8. Anything below 2 is stable; at
/// 2 heaps still look fine, but single columns explode.
const OVER_RELAXATION = u32(ONE * 9 / 5);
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
    rolling: Rolling,
}

/// All zero where there is no rolling resistance.
struct Rolling {
    resistance: i32,
    /// The smaller radius over this body's.
    lever: i32,
    /// How fast one turns against the other, as the speed of the smaller rim.
    speed: i32,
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
    end.parting = along(own.xy - other.xy, end.normal);
    end.slip = along(own.xy - other.xy, perpendicular(end.normal)) - own.z - other.z;
    return end;
}

fn rolling_of(link: u32, own: Mover, other: Mover) -> Rolling {
    if is_surface(link) {
        return Rolling(kind_of(own.tag).rolling_resistance, ONE, own.motion.z);
    }
    let pair = pair_of(own.tag, other.tag);
    let levers = unpack_unsigned_pair(pair.levers);
    let speed = scale(own.motion.z, levers.x) - scale(other.motion.z, levers.y);
    return Rolling(pair.rolling_resistance, levers.x, speed);
}

/// What would let the two close by no more than `gap` in a substep.
fn rigid_push(end: End, gap: i32) -> i32 {
    return scale(-end.parting - max(gap, 0), end.gain);
}

/// The impulses after a pass that adds `push` along the normal.
fn resolve(end: End, held: Impulse, push: i32) -> Impulse {
    let normal = clamp(held.x + push, 0, MAX_IMPULSE);
    var gain = end.gain;
    var rolling = 0;
    if end.rolling.resistance != 0 {
        // Sliding and rolling both act through the spin, so they split the gain.
        gain = gain >> 1u;
        let most = grip(normal, end.rolling.resistance);
        rolling = clamp(held.z - scale(end.rolling.speed, gain >> 1u), -most, most);
    }
    let most = grip(normal, end.friction);
    let tangent = clamp(held.y - scale(end.slip, scale(gain, THIRD)), -most, most);
    return vec3(normal, tangent, rolling);
}

/// What an impulse adds to the motion of this end's body.
fn effect_of(end: End, impulse: Impulse) -> Motion {
    let taken = scale_vector(impulse.xy, end.share);
    let rolled = scale(scale(impulse.z, end.share), end.rolling.lever);
    return vec3(compose(taken, end.normal), 2 * (rolled - taken.y));
}

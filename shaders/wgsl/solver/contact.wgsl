// One end of a contact: a spring and a dashpot along the normal, with Coulomb friction across it.
//
// With w the predicted relative velocity, k the gain, g the gap and λ the impulse, a substep does
//
//     λ += −k w·n + min((κ k (−g) − λ) / τ, k v_max / 8)      (the second term only where g ≤ 0)
//
// The first term is a Jacobi step of a rigid contact. The second leaks λ towards the force of a
// softer spring, which pushes overlaps out and damps a deep pile's slow modes. docs/solver.md
// derives it, and names the papers that it rests on.

import package::math::fixed::{
    ONE, compose, dot_q15, friction_limit, perpendicular, scale, scale_vector, unpack_pair,
    unpack_unsigned_pair,
};
import package::math::formats::{Fine, Fine2, Friction, Motion, Normal, Q15, SHARE_BITS};
import package::solver::mass_splitting::gain_in;
import package::world::body::{kind_of, pair_of};
import package::world::read::params;
import package::world::scratch::{
    ContactConstraint, FIRST_OBSTACLE, FIRST_SIDE, FRICTION_SHIFT, OTHER, SHARE,
};

/// κ: the stiffness at rest, over that in motion.
const REST_STIFFNESS = ONE * 55 / 100;
/// A disc's rim yields three times as readily as its centre: once by moving, twice by turning.
const THIRD = ONE / 3;
const MAX_IMPULSE = 1i << 29u;

/// A `ContactConstraint`, unpacked.
struct Contact {
    normal: Normal,
    gain: Q15,
    /// What this body takes of the impulses: the other's mass over the sum of the two.
    share: Q15,
    friction: Friction,
    gap: Fine,
}

/// All zero where there is no rolling resistance.
struct Rolling {
    resistance: Friction,
    /// The smaller radius over this body's.
    lever: Q15,
    /// How fast one turns against the other, as the speed of the smaller rim.
    speed: Fine,
}

fn other_of(link: u32) -> u32 {
    return link & OTHER;
}

fn is_surface(link: u32) -> bool {
    return other_of(link) >= FIRST_SIDE;
}

fn is_obstacle(link: u32) -> bool {
    return other_of(link) >= FIRST_OBSTACLE;
}

/// For a surface, this is its place along the axis instead.
fn share_in(material: u32) -> Q15 {
    return i32(material & SHARE);
}

fn unpack_contact(constraint: ContactConstraint) -> Contact {
    return Contact(
        unpack_pair(constraint.normal),
        gain_in(constraint.link),
        select(share_in(constraint.material), ONE, is_surface(constraint.link)),
        i32(constraint.material >> FRICTION_SHIFT),
        constraint.gap,
    );
}

/// The speed at which the two draw apart, in x, and at which their rims slide, in y.
fn contact_velocity(contact: Contact, own: Motion, other: Motion) -> Fine2 {
    let relative = own.xy - other.xy;
    let slip = dot_q15(relative, perpendicular(contact.normal)) - own.z - other.z;
    return vec2(dot_q15(relative, contact.normal), slip);
}

fn rolling_of(link: u32, tags: vec2u, spins: Fine2) -> Rolling {
    if is_surface(link) {
        return Rolling(kind_of(tags.x).rolling_resistance, ONE, spins.x);
    }
    let pair = pair_of(tags.x, tags.y);
    let levers = unpack_unsigned_pair(pair.levers);
    let speed = scale(spins.x, levers.x) - scale(spins.y, levers.y);
    return Rolling(pair.rolling_resistance, levers.x, speed);
}

/// τ = 128 / 3 substeps.
fn leak_towards(spring: Fine, impulse: Fine) -> Fine {
    return 3 * ((spring - impulse + 64) >> 7u);
}

/// The second term above, in x. What an overlap calls for beyond that is in y, and moves the two
/// apart without speeding them up: else a newborn under a pile would throw its neighbours out.
fn push_out(contact: Contact, normal_impulse: Fine) -> Fine2 {
    let spring = scale(-contact.gap, (contact.gain * REST_STIFFNESS) >> SHARE_BITS);
    let leak = select(0, leak_towards(spring, normal_impulse), contact.gap <= 0);
    let most = (params.max_push_out >> SHARE_BITS) * contact.gain;
    let pushed = min(leak, most >> 3u);
    // The gap holds for a whole tick, so with more substeps a faster rate would overshoot.
    let moved = min(leak - pushed, most) << select(0u, 2u, params.substeps <= 8);
    return vec2(pushed, min(moved, most - max(pushed, 0)));
}

/// The tangent and rolling impulses that go with `normal_impulse`, a substep after `last`.
fn friction_impulses(
    contact: Contact,
    rolling: Rolling,
    slip: Fine,
    normal_impulse: Fine,
    last: Fine2,
) -> Fine2 {
    var gain = contact.gain;
    var torque = 0;
    if rolling.resistance != 0 {
        // Sliding and rolling both act through the spin, so they split the gain.
        gain = gain >> 1u;
        let most = friction_limit(normal_impulse, rolling.resistance);
        torque = clamp(last.y - scale(rolling.speed, gain >> 1u), -most, most);
    }
    let most = friction_limit(normal_impulse, contact.friction);
    return vec2(clamp(last.x - scale(slip, (gain * THIRD) >> SHARE_BITS), -most, most), torque);
}

/// What normal and tangent impulses add to the motion of this end's body.
fn effect_of(contact: Contact, impulse: Fine2) -> Motion {
    let taken = scale_vector(impulse, contact.share);
    return vec3(compose(taken, contact.normal), -2 * taken.y);
}

fn rolling_effect(contact: Contact, rolling: Rolling, torque: Fine) -> Fine {
    return 2 * scale(scale(torque, contact.share), rolling.lever);
}

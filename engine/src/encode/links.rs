//! Links as the shaders read them, and back.

use std::f64::consts::TAU;

use orbstorm_shaders::layout::{self, ANCHORED, AS_FOUND, AXIS_BITS, IN_USE, ROPE, SPRING};

use super::units::{Units, fixed, length, place, position, positions};
use crate::{BodyId, Link, LinkEnd};

pub(crate) fn encode_link(units: Units, id: u32, link: &Link) -> layout::Link {
    // The GPU keeps these for snapshots, so all else must follow from them as it keeps them.
    let [hertz, damping_ratio, breaks_at] =
        [link.hertz, link.damping_ratio, link.breaks_at].map(|value| value as f32);
    let turn = units.per_substep(TAU * f64::from(hertz));
    let (other, anchor, anchored) = match link.to {
        LinkEnd::Body(BodyId(other)) => (other, [0; 2], 0),
        LinkEnd::Anchor(at) => (0, positions(at), ANCHORED),
    };
    layout::Link {
        bodies: [link.body.0, other],
        anchor,
        id,
        flags: IN_USE
            | anchored
            | (u32::from(link.rope) * ROPE)
            | (u32::from(hertz > 0.0) * SPRING),
        length: link.length.map_or(AS_FOUND, position),
        stiffness: fixed(turn * turn, AXIS_BITS),
        damping: fixed(2.0 * f64::from(damping_ratio) * turn, AXIS_BITS),
        strength: units.acceleration(breaks_at.into()),
        hertz,
        damping_ratio,
        breaks_at,
        ..Default::default()
    }
}

pub(crate) fn decode_link(link: &layout::Link) -> Link {
    Link {
        body: BodyId(link.bodies[0]),
        to: match link.flags & ANCHORED {
            0 => LinkEnd::Body(BodyId(link.bodies[1])),
            _ => LinkEnd::Anchor(place(link.anchor)),
        },
        length: (link.length != AS_FOUND).then(|| length(link.length)),
        rope: link.flags & ROPE != 0,
        hertz: link.hertz.into(),
        damping_ratio: link.damping_ratio.into(),
        breaks_at: link.breaks_at.into(),
    }
}

/// Gives a link ends to be drawn with before its first tick. `bodies` are in the order of their ids.
pub(crate) fn with_ends(link: layout::Link, bodies: &[layout::Body]) -> layout::Link {
    let at = |id| Some(bodies[bodies.binary_search_by_key(&id, |body| body.id).ok()?].position);
    let second = if link.flags & ANCHORED == 0 { at(link.bodies[1]) } else { Some(link.anchor) };
    let ends = at(link.bodies[0]).zip(second).map_or([0; 4], |(a, b)| [a[0], a[1], b[0], b[1]]);
    layout::Link { ends, ends_before: ends, ..link }
}

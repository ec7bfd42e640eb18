// What the solver's passes share: reading an end of a contact, and recording what they did to it.
//
// `rolls` says whether any kind has rolling resistance. It is a literal at each call, so a scene
// without any pays for none of its loads.

import package::sim::contact::{End, Impulse, end_of, is_surface, other_of, rolling_of, share_in};
import package::sim::scratch::{Contact, FIRST_OBSTACLE, Motion, Mover};
import package::sim::surface::surface_motion;
import package::sim::write::{contacts, geometry};

struct Touch {
    end: End,
    gap: i32,
    held: Impulse,
}

/// The slot to read the other body from. At a surface it is this body's, and goes unused.
fn other_slot(link: u32, own_slot: u32) -> u32 {
    return select(other_of(link), own_slot, is_surface(link));
}

fn touch_at(index: u32, contact: Contact, own: Mover, other: Mover, rolls: bool) -> Touch {
    let shape = geometry[index];
    var motion = select(other.motion, Motion(), is_surface(contact.link));
    if other_of(contact.link) >= FIRST_OBSTACLE {
        motion = surface_motion(other_of(contact.link), share_in(shape.material));
    }
    var end = end_of(contact.link, shape, own.motion, motion);
    var held = vec3(contact.normal, contact.tangent, 0);
    if rolls {
        end.rolling = rolling_of(contact.link, own, other);
        held.z = contact.rolling;
    }
    return Touch(end, shape.gap, held);
}

fn store_impulse(index: u32, touch: Touch, impulse: Impulse, rolls: bool) {
    contacts[index].normal = impulse.x;
    contacts[index].tangent = impulse.y;
    if rolls {
        contacts[index].rolling = impulse.z;
    }
    if (touch.held.x == 0) & (impulse.x > 0) {
        if geometry[index].approach == 0 {
            geometry[index].approach = max(-touch.end.parting, 1);
        }
    }
}

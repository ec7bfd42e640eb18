// Records what a pass of the solver did at one end of a contact.

import package::sim::contact::{End, Impulse};
import package::sim::read::rules;
import package::sim::write::{contacts, geometry};

fn store_impulse(index: u32, end: End, held: Impulse, impulse: Impulse) {
    contacts[index].normal = impulse.x;
    contacts[index].tangent = impulse.y;
    if rules.any_rolling_resistance != 0u {
        contacts[index].rolling = impulse.z;
    }
    if held.x == 0 && impulse.x > 0 && geometry[index].approach == 0 {
        geometry[index].approach = max(-end.parting, 1);
    }
}

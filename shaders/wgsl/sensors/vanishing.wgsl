// A body that names itself as its twin is taken out when the others merge.

import package::world::read::tick;
import package::world::write::{report, solver_bodies};

fn vanish(slot: u32) {
    solver_bodies[slot].twin = slot;
    report.leaves_holes = tick.sleeps;
}

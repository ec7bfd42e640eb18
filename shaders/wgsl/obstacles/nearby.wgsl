// The obstacles' broad phase: a grid in which the host lists each by all that it can ever sweep.

import package::math::formats::Position2;
import package::world::read::{nearby, tick};

/// Where in `nearby` the list for a place starts and ends.
fn nearby_list(position: Position2) -> vec2u {
    let cell = bitcast<vec2u>((position - tick.nearby_origin) >> vec2(tick.nearby_cell_bits));
    if any(cell >= tick.nearby_cells) {
        return vec2u();
    }
    let list = cell.y * tick.nearby_cells.x + cell.x;
    return vec2(nearby[list], nearby[list + 1u]);
}

// Commands to one body.

import package::math::fixed::{product_of, stretch, to_coarse, unpack_pair};
import package::sleep::maps::cells_around;
import package::world::body::{clamp_speed, inside_tank, kind_of};
import package::world::read::{edits, params, tick};
import package::world::types::{Body, Edit, HAS_LEFT, SETS_POSITION, SETS_SPIN, SETS_VELOCITY, UNCACHED};

/// The first edit of this body or of a later one. They are sorted.
fn first_edit(id: u32) -> u32 {
    var low = 0u;
    var high = tick.edit_count;
    while low < high {
        let middle = (low + high) / 2u;
        if edits[middle].id < id {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

fn apply_edit(before: Body, edit: Edit) -> Body {
    var body = before;
    if (edit.changes & SETS_POSITION) != 0u {
        if body.left == 0u {
            let cell = cells_around(to_coarse(body.position), 0);
            body.left = HAS_LEFT | cell.x | (cell.y << 16u);
        }
        body.position = inside_tank(edit.position, kind_of(body.tag).radius);
        body.remainder = 0u;
        body.cache = UNCACHED;
    }
    if (edit.changes & SETS_SPIN) != 0u {
        body.spin = clamp(product_of(edit.spin, kind_of(body.tag).rim), -params.max_speed, params.max_speed);
    }
    let velocity = select(body.velocity, edit.velocity, (edit.changes & SETS_VELOCITY) != 0u);
    let gained = stretch(unpack_pair(edit.heading), product_of(edit.impulse, kind_of(body.tag).lightness));
    body.velocity = clamp_speed(velocity + gained, params.max_speed);
    return body;
}

// Four maps of the tank, with a bit for each cell. Awake bodies mark them, and so act on sleepers
// by region. They are cleared for each tick, and marks follow from the state alone.

import package::broad_phase::sweep::{Sweep, swept_radius};
import package::math::fixed::approx_length;
import package::math::formats::{Coarse, Coarse2};
import package::world::read::{params, sleep_maps};
import package::world::write::sleep_marks;

/// Where a disturbance may arrive within the tick. Sleepers whose centres are there wake.
const WAKING = 0u;
/// Where awake bodies are. Sleepers that reach there are held.
const OCCUPIED = 1u;
/// Where a slow push may soon arrive. Loose sleepers whose centres are there wake as the tick ends.
const NUDGING = 2u;
/// Where something drifts, or a machine may push. No body that reaches there falls asleep.
const DRIFTING = 3u;

/// In cells. It bounds the loops below.
const WIDEST_HALO = 64;

/// The first and last cells of a box, in xy and zw. All above the map counts as its top row.
fn cells_between(low: Coarse2, high: Coarse2) -> vec4u {
    let cells = vec4u(max(vec4(low, high), vec4i())) >> vec4(params.sleep_cell);
    return min(cells, params.sleep_cells.xyxy - 1u);
}

fn cells_around(centre: Coarse2, radius: Coarse) -> vec4u {
    return cells_between(centre - radius, centre + radius);
}

/// A push crosses one contact in a substep at most, so this is as far as a body's can go in a tick.
fn halo_of(sweep: Sweep) -> vec4u {
    let pushed = min(2 * params.substeps * sweep.radius, WIDEST_HALO << params.sleep_cell);
    let struck = swept_radius(sweep) + 4 * approx_length(sweep.half_travel);
    return cells_around(sweep.centre, pushed + struck + params.largest_radius);
}

/// In `NUDGING`, whose cells are four times as wide, since it need not be exact.
fn nudging_cells(cells: vec4u) -> vec4u {
    return cells >> vec4(2u);
}

/// What a nudge wakes is a tick late, so it looks twice as far as `halo_of`.
fn nudge_of(sweep: Sweep) -> vec4u {
    let pushed = min(4 * params.substeps * sweep.radius, (4 * WIDEST_HALO) << params.sleep_cell);
    return nudging_cells(cells_around(sweep.centre, pushed + sweep.radius + params.largest_radius));
}

fn is_nudged(centre: Coarse2) -> bool {
    return any_marked(NUDGING, nudging_cells(cells_around(centre, 0)));
}

fn word_index(map: u32, row: u32, word: u32) -> u32 {
    return (map * params.sleep_cells.y + row) * (params.sleep_cells.x / 32u) + word;
}

/// Those bits of a word of a row that lie in `cells`.
fn bits_in(cells: vec4u, word: u32) -> u32 {
    let from_first = ~0u << select(0u, cells.x % 32u, word == cells.x / 32u);
    return from_first & (~0u >> select(0u, 31u - cells.z % 32u, word == cells.z / 32u));
}

fn mark_cells(map: u32, cells: vec4u) {
    for (var word = cells.x / 32u; word <= cells.z / 32u; word++) {
        let bits = bits_in(cells, word);
        for (var row = cells.y; row <= cells.w; row++) {
            // Looking first keeps a million threads from queueing at a few addresses.
            if (atomicLoad(&sleep_marks[word_index(map, row, word)]) & bits) != bits {
                atomicOr(&sleep_marks[word_index(map, row, word)], bits);
            }
        }
    }
}

fn any_marked(map: u32, cells: vec4u) -> bool {
    var marks = 0u;
    for (var word = cells.x / 32u; word <= cells.z / 32u; word++) {
        let bits = bits_in(cells, word);
        for (var row = cells.y; row <= cells.w; row++) {
            marks |= sleep_maps[word_index(map, row, word)] & bits;
        }
    }
    return marks != 0u;
}

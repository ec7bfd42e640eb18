// The hashed grid. It has a level for each doubling of reach, so that small bodies never wade
// through cells sized for large ones.

import package::broad_phase::sweep::{Sweep, swept_radius};
import package::math::fixed::to_coarse;
import package::math::formats::Coarse2;
import package::world::read::params;
import package::world::types::MAX_LEVELS;

/// log2 of the columns and rows of cells in a tile.
const TILE_BITS = vec2(5u, 4u);

/// The first level whose cells are as high as the swept circle.
fn level_of(sweep: Sweep) -> u32 {
    let bits = firstLeadingBit(u32(2 * swept_radius(sweep) - 1)) + 1u;
    return min(max(bits, params.finest_cell) - params.finest_cell, MAX_LEVELS - 1u);
}

/// Cells are half as wide as they are high. A row of them is one run of entries however many there
/// are, so narrow cells fit a search more closely, while each further row costs a look-up.
fn cell_of(point: Coarse2, level: u32) -> vec2i {
    return point >> (params.finest_cell + level - vec2(1u, 0u));
}

/// Cells lie in the table a tile at a time, so a workgroup's bodies are close together, and sleep
/// or wake together. Within a tile a row of cells has buckets in a row, and is one run of entries.
///
/// Each level starts at its own place, which keeps bodies of like size, and so with like numbers of
/// contacts, in the same warp. A sparse scene wraps round the whole table, a row further each time.
fn bucket_of(cell: vec2i, level: u32) -> u32 {
    let across = ((cell_of(to_coarse(params.tank), level).x >> TILE_BITS.x) + 1) | 1;
    let tile = cell >> TILE_BITS;
    let within = cell - (tile << TILE_BITS);
    let row = bitcast<u32>(((tile.y * across + tile.x) << TILE_BITS.y) + within.y);
    let rows = params.buckets >> TILE_BITS.x;
    let wraps = row >> firstTrailingBit(rows);
    return (((rows - (rows >> level) + row + wraps) & (rows - 1u)) << TILE_BITS.x) + u32(within.x);
}

/// Bodies that collide with no other lie past the table, where no search goes.
fn ghost_bucket() -> u32 {
    return params.buckets;
}

// The buffers, for stages that only read them. The engine binds them by these names.

import package::math::formats::Fine;
import package::world::scratch::{
    ContactConstraint, GridSummary, IdleChunks, Placement, Proxy, SolverBody, Substep, Task,
};
import package::world::types::{
    Body, Edit, Ignored, Kind, Link, MAX_KINDS, Obstacle, Pair, Pose, Question, SimState, Spawn, Tick,
    Verb, WorldParams, Zones,
};

@group(0) @binding(0) var<uniform> params: WorldParams;
@group(0) @binding(1) var<uniform> tick: Tick;
@group(0) @binding(2) var<uniform> kinds: array<Kind, MAX_KINDS>;
@group(0) @binding(3) var<uniform> state: SimState;
/// Indexed by this body's kind × `kind_count` + the other's.
@group(0) @binding(4) var<storage, read> pairs: array<Pair>;
/// A ring of the bodies that wait to be let in.
@group(0) @binding(5) var<storage, read> spawns: array<Spawn>;
@group(0) @binding(6) var<storage, read> verbs: array<Verb>;
/// Ids, sorted.
@group(0) @binding(7) var<storage, read> removals: array<u32>;
@group(0) @binding(8) var<storage, read> obstacles: array<Obstacle>;
/// Where each cell's list starts in this same array, and then the lists of obstacles.
@group(0) @binding(9) var<storage, read> nearby: array<u32>;
@group(0) @binding(10) var<storage, read> questions: array<Question>;
/// The state between ticks. It may have vacant slots.
@group(0) @binding(11) var<storage, read> bodies: array<Body>;
@group(0) @binding(12) var<storage, read> solver_bodies: array<SolverBody>;
/// Each bucket's first entry, and then the entries, which are slots in cell order.
@group(0) @binding(13) var<storage, read> grid: array<u32>;
@group(0) @binding(14) var<storage, read> cell_totals: array<u32>;
@group(0) @binding(15) var<storage, read> placements: array<Placement>;
@group(0) @binding(16) var<storage, read> proxies: array<Proxy>;
@group(0) @binding(17) var<uniform> grid_summary: GridSummary;
@group(0) @binding(20) var<storage, read> tasks: array<Task>;
@group(0) @binding(21) var<storage, read> constraints: array<ContactConstraint>;
/// A plane as long as the pool for each of the normal, tangent and rolling impulses, and
/// then those of `solver/impulses.wgsl`.
@group(0) @binding(22) var<storage, read> impulses: array<Fine>;
@group(0) @binding(23) var<storage, read> impulse_cache: array<i32>;
@group(0) @binding(24) var<storage, read> poses: array<Pose>;
@group(0) @binding(25) var<uniform> substep: Substep;
@group(0) @binding(32) var<storage, read> sleep_maps: array<u32>;
@group(0) @binding(34) var<uniform> idle_chunks: IdleChunks;
@group(0) @binding(36) var<uniform> ignored: Ignored;
@group(0) @binding(37) var<uniform> zones: Zones;
/// By id, and then in the order of their calls.
@group(0) @binding(38) var<storage, read> edits: array<Edit>;
@group(0) @binding(39) var<storage, read> new_links: array<Link>;
/// Ids, sorted.
@group(0) @binding(40) var<storage, read> link_removals: array<u32>;

// The buffers, for stages that only read them. The engine binds them by these names.

import package::sim::scratch::{Contact, Geometry, Mover, Placement, Reach, Verdict, Work};
import package::sim::types::{
    Body, Kind, Ledger, MAX_KINDS, Memory, Obstacle, Pair, Pose, Question, Rules, Spawn, Tick, Verb,
};

@group(0) @binding(0) var<uniform> rules: Rules;
@group(0) @binding(1) var<uniform> tick: Tick;
@group(0) @binding(2) var<uniform> kinds: array<Kind, MAX_KINDS>;
@group(0) @binding(3) var<uniform> ledger: Ledger;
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
/// The same bodies within a tick, packed in cell order.
@group(0) @binding(12) var<storage, read> sorted: array<Body>;
/// The first slot of each bucket of the grid.
@group(0) @binding(13) var<storage, read> cells: array<u32>;
@group(0) @binding(14) var<storage, read> cell_totals: array<u32>;
@group(0) @binding(15) var<storage, read> placements: array<Placement>;
@group(0) @binding(16) var<storage, read> reaches: array<Reach>;
/// Velocities with forces and the warm start applied.
@group(0) @binding(17) var<storage, read> driven: array<Mover>;
/// Velocities that the bodies move with.
@group(0) @binding(18) var<storage, read> solved: array<Mover>;
@group(0) @binding(19) var<storage, read> verdicts: array<Verdict>;
@group(0) @binding(20) var<storage, read> work: array<Work>;
@group(0) @binding(21) var<storage, read> contacts: array<Contact>;
@group(0) @binding(22) var<storage, read> geometry: array<Geometry>;
@group(0) @binding(23) var<storage, read> memories: array<Memory>;
@group(0) @binding(24) var<storage, read> poses: array<Pose>;
/// For each bumper, one more than the tick in which it last kicked.
@group(0) @binding(25) var<storage, read> strikes: array<u32>;

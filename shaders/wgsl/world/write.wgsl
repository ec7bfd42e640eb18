// The buffers, for stages that write them. Numbers are shared with `read.wgsl`.

import package::math::formats::Fine;
import package::world::events::{Crossings, LinkBreaks, Touches};
import package::world::scratch::{
    Chunk, ContactConstraint, GridTotals, LinkConstraint, LinkSum, Placement, Prediction, Proxy,
    SolverBody, Task,
};
import package::world::types::{Body, Link, Merge, Population, Pose, Report, SimState};

@group(0) @binding(3) var<storage, read_write> state: SimState;
@group(0) @binding(11) var<storage, read_write> bodies: array<Body>;
@group(0) @binding(12) var<storage, read_write> solver_bodies: array<SolverBody>;
@group(0) @binding(13) var<storage, read_write> grid: array<u32>;
@group(0) @binding(14) var<storage, read_write> cell_totals: array<u32>;
@group(0) @binding(15) var<storage, read_write> placements: array<Placement>;
@group(0) @binding(16) var<storage, read_write> proxies: array<Proxy>;
@group(0) @binding(17) var<storage, read_write> grid_totals: GridTotals;
/// By workgroup.
@group(0) @binding(18) var<storage, read_write> chunks: array<Chunk>;
/// Those for even substeps, by slot, and then those for odd ones.
@group(0) @binding(19) var<storage, read_write> predictions: array<Prediction>;
@group(0) @binding(20) var<storage, read_write> tasks: array<Task>;
@group(0) @binding(21) var<storage, read_write> constraints: array<ContactConstraint>;
@group(0) @binding(22) var<storage, read_write> impulses: array<Fine>;
@group(0) @binding(23) var<storage, read_write> impulse_cache: array<i32>;
@group(0) @binding(24) var<storage, read_write> poses: array<Pose>;
@group(0) @binding(26) var<storage, read_write> report: Report;
/// Those that the host reads, and after room for `merges_listed` of them, all of the tick's.
@group(0) @binding(27) var<storage, read_write> merges: array<Merge>;
@group(0) @binding(28) var<storage, read_write> answers: array<atomic<u32>>;
/// `grid` while bodies are counted into it, and while it is scanned.
@group(0) @binding(29) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(30) var<storage, read_write> cell_runs: array<vec4u>;
@group(0) @binding(31) var<storage, read_write> population: Population;
/// `sleep_maps` while bodies mark them.
@group(0) @binding(33) var<storage, read_write> sleep_marks: array<atomic<u32>>;
@group(0) @binding(35) var<storage, read_write> idle_chunk_words: array<u32>;
/// State, as `bodies` is. It may have vacant places.
@group(0) @binding(41) var<storage, read_write> links: array<Link>;
@group(0) @binding(42) var<storage, read_write> link_constraints: array<LinkConstraint>;
/// The end of `predictions`, by slot.
@group(0) @binding(43) var<storage, read_write> link_sums: array<LinkSum>;
@group(0) @binding(44) var<storage, read_write> directory: array<atomic<u32>>;
@group(0) @binding(45) var<storage, read_write> touches: Touches;
@group(0) @binding(46) var<storage, read_write> crossings: Crossings;
@group(0) @binding(47) var<storage, read_write> link_breaks: LinkBreaks;
/// `bodies` and `solver_bodies`, for the stages that store them whole.
@group(0) @binding(48) var<storage, read_write> body_pairs: array<array<vec2u, 7>>;
@group(0) @binding(49) var<storage, read_write> solver_body_pairs: array<array<vec2u, 7>>;

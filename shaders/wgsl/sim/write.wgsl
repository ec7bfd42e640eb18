// The buffers, for stages that write them. Numbers are shared with `read.wgsl`.

import package::sim::scratch::{Contact, Geometry, Mover, Placement, Reach, Verdict, Work};
import package::sim::types::{Body, Ledger, Merge, Pose, Report};

@group(0) @binding(3) var<storage, read_write> ledger: Ledger;
@group(0) @binding(11) var<storage, read_write> bodies: array<Body>;
@group(0) @binding(12) var<storage, read_write> sorted: array<Body>;
@group(0) @binding(14) var<storage, read_write> cell_totals: array<u32>;
@group(0) @binding(15) var<storage, read_write> placements: array<Placement>;
@group(0) @binding(16) var<storage, read_write> reaches: array<Reach>;
@group(0) @binding(17) var<storage, read_write> driven: array<Mover>;
@group(0) @binding(18) var<storage, read_write> solved: array<Mover>;
@group(0) @binding(19) var<storage, read_write> verdicts: array<Verdict>;
@group(0) @binding(20) var<storage, read_write> work: array<Work>;
@group(0) @binding(21) var<storage, read_write> contacts: array<Contact>;
@group(0) @binding(22) var<storage, read_write> geometry: array<Geometry>;
@group(0) @binding(24) var<storage, read_write> poses: array<Pose>;
@group(0) @binding(25) var<storage, read_write> strikes: array<u32>;
@group(0) @binding(26) var<storage, read_write> report: Report;
@group(0) @binding(27) var<storage, read_write> merges: array<Merge>;
@group(0) @binding(28) var<storage, read_write> answers: array<atomic<u32>>;
/// `cells` while bodies are counted into it, and while it is scanned.
@group(0) @binding(29) var<storage, read_write> cell_counts: array<atomic<u32>>;
@group(0) @binding(30) var<storage, read_write> cell_runs: array<vec4u>;

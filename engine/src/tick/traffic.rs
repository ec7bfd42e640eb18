//! The bytes that a tick moves, counted from the layouts and the tick's own counters.
//!
//! A stage moves each record that it reads as a rule, whole, and again if it writes it. What a body
//! gathers from its neighbours is in records that are counted already.

use orbstorm_shaders::layout::{
    Body, Chunk, ContactConstraint, Link, LinkConstraint, LinkSum, Placement, Prediction, Proxy,
    Report, SimState, SolverBody, Task, WORKGROUP,
};

use super::buffers::bytes_of;
use super::impulse_cache::entry_words;
use super::{Job, Stage, Submitter};
use crate::Counters;

/// How much a tick had to do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Workload {
    /// At its end.
    pub(crate) awake: u32,
    /// Two for a pair of bodies, and one against a surface.
    pub(crate) contact_ends: u32,
    pub(crate) bytes: u64,
}

impl Workload {
    pub(super) fn new(submitter: &Submitter, job: &Job, state: &SimState, report: &Report) -> Self {
        let bytes =
            job.stages.iter().map(|&stage| stage_bytes(stage, submitter, job, state, report));
        let awake = state.live - state.asleep;
        Self { awake, contact_ends: report.contacts.iter().sum(), bytes: bytes.sum() }
    }
}

pub(super) fn stage_bytes(
    stage: Stage,
    submitter: &Submitter,
    job: &Job,
    state: &SimState,
    report: &Report,
) -> u64 {
    let params = &submitter.params;
    // The first stages take in each workgroup that runs, and the rest pass over its dormant bodies.
    let visited = state.count.saturating_sub(report.idle_chunks * WORKGROUP);
    let dormant = state.asleep.saturating_sub(report.held);
    let slots = match stage {
        Stage::Commands | Stage::ScoreAnswers | Stage::BreakTies | Stage::CopyWinners => {
            state.count
        }
        Stage::Bin | Stage::Scatter => visited,
        _ => state.count.saturating_sub(dormant),
    };
    // The holes in the pool's bundles count too, since they share cache lines with the rest.
    let places = u64::from(state.pool_used) * u64::from(slots) / u64::from(state.count.max(1));
    let places = places as u32;
    let [bodies, solver_bodies, proxies, placements, predictions, tasks, entries] = [
        bytes_of::<Body>,
        bytes_of::<SolverBody>,
        bytes_of::<Proxy>,
        bytes_of::<Placement>,
        bytes_of::<Prediction>,
        bytes_of::<Task>,
        bytes_of::<u32>,
    ]
    .map(|bytes| bytes(slots));
    let table = bytes_of::<u32>(params.first_entry);
    let constraints = bytes_of::<ContactConstraint>(places);
    let impulses = bytes_of::<i32>(submitter.buffers.features.impulse_planes() * places);
    // One end of each contact caches it.
    let cache = bytes_of::<i32>(entry_words(params) * places) / 2;
    let searched = |bytes: u64| bytes * u64::from(report.searchers) / u64::from(slots.max(1));

    let substep = 2 * tasks + 2 * predictions + constraints + 2 * impulses;
    // The first substep also reads each body's load, and writes each contact's gain.
    let substeps = params.substeps as u64 * substep + solver_bodies + constraints;
    let (links, link_constraints) =
        (bytes_of::<Link>(job.link_span), bytes_of::<LinkConstraint>(job.link_span));
    let link_sums = bytes_of::<LinkSum>(slots.min(2 * job.link_span));
    match stage {
        Stage::ChangeLinks | Stage::HashLinks => links,
        Stage::IndexBodies => u64::from(state.has_reordered) * (solver_bodies + 3 * entries),
        Stage::PrepareLinks => links + 2 * (link_constraints + link_sums),
        // `solve` reads and clears the sums.
        Stage::SolveLinks => 2 * link_constraints + 4 * link_sums,
        Stage::FinishLinks => link_constraints + 2 * links,
        Stage::ReportTouches => tasks + solver_bodies,
        Stage::RemoveInZones | Stage::SenseZones => solver_bodies + bodies,
        Stage::Commands | Stage::JudgeRest => 2 * bodies,
        Stage::MarkAwake => bodies * u64::from(state.asleep > 0),
        Stage::SelectChunks => 2 * bytes_of::<Chunk>(state.count.div_ceil(WORKGROUP)),
        Stage::FallAsleep => bodies,
        // The table is cleared first.
        Stage::Bin => bodies + 2 * proxies + placements + 3 * table,
        Stage::TotalCells => table,
        Stage::ScanCells | Stage::ScanAllCells => 2 * table,
        Stage::Scatter => {
            bodies + placements + table + entries + proxies + solver_bodies + predictions
        }
        Stage::FindNeighbours => {
            searched(table + entries + proxies + solver_bodies + tasks + constraints)
        }
        Stage::PrepareContacts => {
            2 * (tasks + solver_bodies + predictions + constraints + impulses) + searched(cache)
        }
        Stage::Solve => substeps / params.substeps as u64,
        Stage::SolveAll => substeps,
        Stage::FinishContacts => tasks + solver_bodies + constraints + impulses + cache + bodies,
        Stage::Merge => solver_bodies,
        Stage::ScoreAnswers | Stage::BreakTies | Stage::CopyWinners | Stage::Hash => bodies,
        Stage::MoveObstacles | Stage::CheckOverflow | Stage::SampleMerges => 0,
    }
}

impl Counters {
    pub(super) fn fill_in(&mut self, state: &SimState, report: &Report, workload: &Workload) {
        self.bodies = state.live;
        self.awake = workload.awake;
        self.held = report.held;
        self.candidates = report.candidates;
        self.contact_ends = workload.contact_ends;
        self.searchers = report.searchers;
        self.bytes_moved = workload.bytes;
        self.fullest_cell = report.fullest_cell;
        self.merges = report.merges;
    }
}

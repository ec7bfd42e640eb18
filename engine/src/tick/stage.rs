//! Each compute stage: its shader, how many threads it takes, and its pipeline.

use std::sync::OnceLock;

use orbstorm_shaders::layout::{FOLD, WORKGROUP};
use orbstorm_shaders::{self as shaders, Shader};

use crate::Gpu;
use crate::encode::Features;
use crate::gpu::{Compiled, Slot};

/// What a stage has one thread for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Domain {
    Bodies,
    Chunks,
    Links,
    Obstacles,
    /// And the sides of the tank.
    BodiesAndObstacles,
    CellRuns,
    OneGroup,
}

macro_rules! stages {
    ($($stage:ident: $shader:ident, $entry:literal, $domain:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Stage { $($stage),* }

        impl Stage {
            pub(super) const ALL: &[Self] = &[$(Self::$stage),*];
        }

        /// In the order of [`Stage`].
        static STAGES: &[(&Shader, &str, Domain)] =
            &[$((&shaders::$shader, $entry, Domain::$domain)),*];
    };
}

stages! {
    MoveObstacles: OBSTACLES_MOVE_OBSTACLES, "move_obstacles", Obstacles;
    Commands: WORLD_COMMANDS, "apply_commands", Bodies;
    MarkAwake: SLEEP_MARK_AWAKE, "mark_awake", Bodies;
    SelectChunks: SLEEP_SELECT_CHUNKS, "select_chunks", Chunks;
    Bin: BROAD_PHASE_BIN, "bin", Bodies;
    TotalCells: BROAD_PHASE_SCAN, "total_cells", CellRuns;
    ScanCells: BROAD_PHASE_SCAN, "scan_cells", CellRuns;
    ScanAllCells: BROAD_PHASE_SCAN, "scan_all_cells", OneGroup;
    Scatter: BROAD_PHASE_SCATTER, "scatter", Bodies;
    FindNeighbours: BROAD_PHASE_FIND_NEIGHBOURS, "find_neighbours", Bodies;
    CheckOverflow: WORLD_BOOKKEEPING, "check_overflow", OneGroup;
    ChangeLinks: LINKS_CHANGE_LINKS, "change_links", Links;
    IndexBodies: LINKS_INDEX_BODIES, "index_bodies", Bodies;
    PrepareLinks: LINKS_PREPARE_LINKS, "prepare_links", Links;
    PrepareContacts: NARROW_PHASE_PREPARE_CONTACTS, "prepare_contacts", Bodies;
    SolveLinks: LINKS_SOLVE_LINKS, "solve_links", Links;
    Solve: SOLVER_SOLVE, "solve", Bodies;
    SolveAll: SOLVER_SOLVE, "solve_all", OneGroup;
    FinishContacts: SOLVER_FINISH_CONTACTS, "finish_contacts", Bodies;
    ReportTouches: SENSORS_REPORT_TOUCHES, "report_touches", Bodies;
    RemoveInZones: SENSORS_ZONES, "remove_in_zones", Bodies;
    Merge: MERGE_MERGE, "merge", Bodies;
    SampleMerges: MERGE_SAMPLE_MERGES, "sample_merges", OneGroup;
    SenseZones: SENSORS_ZONES, "sense_zones", Bodies;
    FinishLinks: LINKS_FINISH_LINKS, "finish_links", Links;
    JudgeRest: SLEEP_FALL_ASLEEP, "judge_rest", Bodies;
    FallAsleep: SLEEP_FALL_ASLEEP, "fall_asleep", Bodies;
    ScoreAnswers: QUERY_QUESTIONS, "score_answers", BodiesAndObstacles;
    BreakTies: QUERY_QUESTIONS, "break_ties", BodiesAndObstacles;
    CopyWinners: QUERY_QUESTIONS, "copy_winners", BodiesAndObstacles;
    Hash: QUERY_HASH, "hash_bodies", Bodies;
    HashLinks: QUERY_HASH, "hash_links", Links;
}

impl Stage {
    /// The name of its entry point.
    pub(super) fn name(self) -> &'static str {
        STAGES[self as usize].1
    }

    pub(super) fn domain(self) -> Domain {
        STAGES[self as usize].2
    }

    /// Those of `features` that its shader has a constant for.
    fn variant(self, features: Features) -> Features {
        match self {
            Self::PrepareContacts | Self::Solve | Self::SolveAll => features,
            Self::FinishContacts => Features { tracks_touches: false, ..features },
            Self::ReportTouches => Features { rolls: features.rolls, ..Features::default() },
            _ => Features::default(),
        }
    }

    /// Whether few enough worlds need it that it is compiled only when one does.
    fn is_rare(self) -> bool {
        matches!(self.domain(), Domain::Links)
            || matches!(
                self,
                Self::IndexBodies | Self::ReportTouches | Self::RemoveInZones | Self::SenseZones
            )
    }

    /// The variable name and binding number of each buffer that it uses.
    pub(super) fn bindings(self, gpu: &Gpu) -> &'static [(&'static str, u32)] {
        let entries = gpu.shader(STAGES[self as usize].0).entries;
        entries.iter().find(|entry| entry.name == self.name()).map_or(&[], |entry| entry.bindings)
    }
}

/// Workgroups in x and y. A row holds 65,535 at most, so a longer dispatch is folded.
pub(super) fn workgroups(threads: u32) -> [u32; 2] {
    match threads.div_ceil(WORKGROUP) {
        groups @ ..=0xffff => [groups, 1],
        groups => [FOLD, groups.div_ceil(FOLD)],
    }
}

/// Each stage's, for each choice of its three features.
#[derive(Debug)]
pub(super) struct Pipelines(Vec<[OnceLock<wgpu::ComputePipeline>; 8]>);

impl Compiled for Pipelines {}

impl Pipelines {
    pub(super) fn of(gpu: &Gpu) -> &Self {
        gpu.compiled(Slot::Tick, Self::new)
    }

    /// Compiles those that a plain world needs.
    fn new(gpu: &Gpu) -> Self {
        let pipelines = Self(Stage::ALL.iter().map(|_| Default::default()).collect());
        for &stage in Stage::ALL.iter().filter(|stage| !stage.is_rare()) {
            pipelines.get(gpu, stage, Features::default());
        }
        pipelines
    }

    pub(super) fn get(
        &self,
        gpu: &Gpu,
        stage: Stage,
        features: Features,
    ) -> &wgpu::ComputePipeline {
        let variant = stage.variant(features);
        let index =
            constants(variant).iter().fold(0, |index, &(_, is_on)| 2 * index + usize::from(is_on));
        self.0[stage as usize][index].get_or_init(|| compile(gpu, stage, variant))
    }
}

fn constants(
    Features { rolls, tracks_speeds, tracks_touches }: Features,
) -> [(&'static str, bool); 3] {
    [("ROLLS", rolls), ("TRACKS_SPEEDS", tracks_speeds), ("TRACKS_TOUCHES", tracks_touches)]
}

fn compile(gpu: &Gpu, stage: Stage, features: Features) -> wgpu::ComputePipeline {
    let all = Features { rolls: true, tracks_speeds: true, tracks_touches: true };
    let declared = constants(features).into_iter().zip(constants(stage.variant(all)));
    let constants: Vec<_> = declared
        .filter_map(|((name, is_on), (_, is_there))| is_there.then_some((name, is_on.into())))
        .collect();
    gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(stage.name()),
        layout: None,
        module: &without_loop_counters(gpu, STAGES[stage as usize].0),
        entry_point: Some(stage.name()),
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &constants,
            // No stage reads workgroup memory that it has not written.
            zero_initialize_workgroup_memory: false,
        },
        cache: gpu.pipeline_cache(),
    })
}

/// wgpu guards against endless loops with a 64-bit counter in each. The stages' loops turn about
/// four times, so those cost about 6% of a tick on lavapipe 26. All other checks stay on.
#[allow(unsafe_code)]
fn without_loop_counters(gpu: &Gpu, built_in: &'static Shader) -> wgpu::ShaderModule {
    if !std::ptr::eq(gpu.shader(built_in), built_in) {
        return gpu.shader_module(built_in);
    }
    let descriptor = wgpu::ShaderModuleDescriptor {
        label: Some(built_in.name),
        source: wgpu::ShaderSource::Wgsl(built_in.source.into()),
    };
    let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..Default::default() };
    // SAFETY: this is a shader as it was built, not one reloaded. Each of its loops counts towards
    // a bound that does not move and that lies well short of wrapping.
    unsafe { gpu.device().create_shader_module_trusted(descriptor, checks) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dispatch_folds_only_when_one_row_cannot_hold_it() {
        assert_eq!(workgroups(65_535 * WORKGROUP), [65_535, 1]);
        for threads in [65_535 * WORKGROUP + 1, crate::limits::BODIES] {
            let [x, y] = workgroups(threads);
            assert!(
                x == FOLD && (threads..threads + FOLD * WORKGROUP).contains(&(x * y * WORKGROUP))
            );
        }
    }
}

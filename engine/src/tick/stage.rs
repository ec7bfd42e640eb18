//! Each compute stage: its shader, how many threads it takes, and its pipeline.

use orbstorm_shaders::layout::{FOLD, WORKGROUP};
use orbstorm_shaders::{self as shaders, Shader};

use crate::Gpu;

/// What a stage has one thread for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Domain {
    Bodies,
    Obstacles,
    BodiesAndObstacles,
    CellRuns,
    OneGroup,
}

macro_rules! stages {
    ($($stage:ident: $shader:ident, $entry:literal, $domain:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    MoveObstacles: TICK_MOVE_OBSTACLES, "move_obstacles", Obstacles;
    Commands: TICK_COMMANDS, "apply_commands", Bodies;
    Bin: TICK_BIN, "bin", Bodies;
    TotalCells: TICK_SCAN, "total_cells", CellRuns;
    ScanCells: TICK_SCAN, "scan_cells", CellRuns;
    Scatter: TICK_SCATTER, "scatter", Bodies;
    FindContacts: TICK_FIND_CONTACTS, "find_contacts", Bodies;
    TakeStock: TICK_LEDGER, "take_stock", OneGroup;
    Recall: TICK_RECALL, "recall", Bodies;
    Prepare: TICK_PREPARE, "prepare", Bodies;
    Solve: TICK_SOLVE, "solve", Bodies;
    Relax: TICK_RELAX, "relax", Bodies;
    RelaxLast: TICK_RELAX, "relax_last", Bodies;
    Bounce: TICK_BOUNCE, "bounce", Bodies;
    Review: TICK_REVIEW, "review", Bodies;
    Fuse: TICK_FUSE, "fuse", Bodies;
    CloseTick: TICK_LEDGER, "close_tick", OneGroup;
    ScoreAnswers: INSPECT_QUESTIONS, "score_answers", BodiesAndObstacles;
    BreakTies: INSPECT_QUESTIONS, "break_ties", BodiesAndObstacles;
    CopyWinners: INSPECT_QUESTIONS, "copy_winners", Bodies;
    Hash: INSPECT_HASH, "hash_bodies", Bodies;
}

impl Stage {
    /// The name of its entry point.
    pub(super) fn name(self) -> &'static str {
        STAGES[self as usize].1
    }

    pub(super) fn domain(self) -> Domain {
        STAGES[self as usize].2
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

#[derive(Debug)]
pub(crate) struct Pipelines(Vec<wgpu::ComputePipeline>);

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let compile = |&(shader, entry, _): &(&'static Shader, &str, Domain)| {
            gpu.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: None,
                module: &gpu.shader_module(shader),
                entry_point: Some(entry),
                // No stage reads workgroup memory that it has not written.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        };
        Self(STAGES.iter().map(compile).collect())
    }

    pub(super) fn get(&self, stage: Stage) -> &wgpu::ComputePipeline {
        &self.0[stage as usize]
    }
}

//! The tick on the GPU: its stages, their buffers, and the jobs in flight.

mod buffers;
mod impulse_cache;
mod job;
mod narrowing;
mod readback;
mod runner;
mod spawn_queue;
mod stage;
mod submitter;
mod traffic;

use orbstorm_shaders::layout::WorldParams;

pub(crate) use buffers::{Buffers, Name};
pub(crate) use impulse_cache::{CachedImpulse, ImpulseCache};
pub(crate) use job::{Commands, Job, Outcome, Questions, Reading, Sleepers};
pub(crate) use narrowing::Narrowing;
pub(crate) use readback::{Mapped, read};
#[cfg(all(feature = "render", feature = "scenes"))]
pub(crate) use runner::MAX_IN_FLIGHT;
pub(crate) use runner::Runner;
pub(crate) use stage::{Pipelines, Stage};
pub(crate) use submitter::Submitter;
pub(crate) use traffic::Workload;

/// The stages that a job runs, in order. A small world has stages that do the work of several
/// dispatches in one workgroup, to the same bits.
fn schedule(job: &Job, params: &WorldParams, narrowing: Narrowing) -> Vec<Stage> {
    let mut stages = Vec::new();
    if !job.obstacles.obstacles.is_empty() {
        stages.push(Stage::MoveObstacles);
    }
    if let Some(commands) = job.work() {
        if commands.has_work(job.spawns_waiting) {
            stages.push(Stage::Commands);
        }
        let ends_window = params.sleeps != 0 && job.ends_window();
        if ends_window || job.sleepers != Sleepers::None {
            stages.extend([Stage::MarkAwake, Stage::SelectChunks]);
        }
        stages.push(Stage::Bin);
        if narrowing.scan {
            stages.push(Stage::ScanAllCells);
        } else {
            stages.extend([Stage::TotalCells, Stage::ScanCells]);
        }
        stages.extend([Stage::Scatter, Stage::FindNeighbours, Stage::CheckOverflow]);
        stages.push(Stage::PrepareContacts);
        if narrowing.solve {
            stages.push(Stage::SolveAll);
        } else {
            stages.extend((0..params.substeps).map(|_| Stage::Solve));
        }
        stages.extend([Stage::FinishContacts, Stage::Merge]);
        if (1..job.span / 2).contains(&params.merges_listed) {
            stages.push(Stage::SampleMerges);
        }
        if ends_window {
            stages.extend([Stage::JudgeRest, Stage::FallAsleep]);
        }
    }
    if !job.questions.encoded.is_empty() {
        stages.push(Stage::ScoreAnswers);
    }
    if job.questions.any_picks() {
        stages.extend([Stage::BreakTies, Stage::CopyWinners]);
    }
    if job.reading == Some(Reading::Hash) {
        stages.push(Stage::Hash);
    }
    stages
}

/// Whether every stage compiles, and binds only buffers that there are.
#[cfg(feature = "reload")]
pub(crate) fn check_stages(gpu: &crate::Gpu) -> Result<(), crate::Error> {
    let bind_all = || {
        let mut buffers = Buffers::new(gpu, &Default::default(), 0)?;
        for &stage in Stage::ALL {
            buffers.bind_group(stage, 0);
        }
        Ok(())
    };
    gpu.catching(wgpu::ErrorFilter::Validation, bind_all)
        .map_err(|error| crate::Error::Shader(error.to_string()))?
}

//! The tick on the GPU: its stages, their buffers, and the jobs in flight.

mod buffers;
mod job;
mod readback;
mod runner;
mod spawn_queue;
mod stage;
mod submitter;

pub(crate) use buffers::{Buffers, Name};
pub(crate) use job::{Commands, Job, Outcome, Questions, Reading};
pub(crate) use readback::read;
pub(crate) use runner::Runner;
pub(crate) use stage::{Pipelines, Stage};
pub(crate) use submitter::Submitter;

/// The stages that a job runs, in order.
fn schedule(job: &Job, substeps: u32) -> Vec<Stage> {
    let mut stages = Vec::new();
    if !job.obstacles.obstacles.is_empty() {
        stages.push(Stage::MoveObstacles);
    }
    if let Some(commands) = &job.commands {
        if commands.has_work(job.spawns_waiting) {
            stages.push(Stage::Commands);
        }
        stages.extend([Stage::Bin, Stage::TotalCells, Stage::ScanCells, Stage::Scatter]);
        stages.extend([Stage::FindContacts, Stage::TakeStock, Stage::Recall, Stage::Prepare]);
        for _ in 1..substeps {
            stages.extend([Stage::Solve, Stage::Relax]);
        }
        stages.extend([Stage::Solve, Stage::RelaxLast]);
        stages.extend([Stage::Bounce, Stage::Review, Stage::Fuse, Stage::CloseTick]);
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
            buffers.bind_group(stage);
        }
        Ok(())
    };
    gpu.catching(wgpu::ErrorFilter::Validation, bind_all)
        .map_err(|error| crate::Error::Shader(error.to_string()))?
}

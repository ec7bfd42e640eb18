//! The tick on the GPU: its stages, their buffers, and the jobs in flight.

mod buffers;
mod job;
mod readback;
mod runner;
mod spawn_queue;
mod stage;

pub(crate) use buffers::{Buffers, Name};
pub(crate) use job::{Commands, Job, Outcome, Questions};
pub(crate) use readback::read;
pub(crate) use runner::Runner;
pub(crate) use stage::{Pipelines, Stage};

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
    stages
}

//! The tick on the GPU: its stages, their buffers, and the jobs in flight.

mod buffers;
mod checkpoint;
mod impulse_cache;
mod job;
mod listing;
mod narrowing;
#[cfg(feature = "reload")]
mod reload;
mod runner;
mod spawn_queue;
mod stage;
mod submitter;
mod traffic;

use orbstorm_shaders::layout::{REMOVES, SENSES, WorldParams};

use crate::encode::Features;

pub(crate) use buffers::{Buffers, Name};
pub(crate) use checkpoint::{Store, Transfer};
pub(crate) use impulse_cache::{CachedImpulse, ImpulseCache};
pub(crate) use job::{Commands, Job, Outcome, Questions, Reading, Sleepers};
pub(crate) use listing::{Listing, whole_tiers};
pub(crate) use narrowing::Narrowing;
#[cfg(all(feature = "render", feature = "scenes"))]
pub(crate) use runner::MAX_IN_FLIGHT;
pub(crate) use runner::Runner;
pub(crate) use stage::Stage;
pub(crate) use submitter::{Contents, Submitter};
pub(crate) use traffic::Workload;

/// The stages that a job runs, in order. A small world has stages that do the work of several
/// dispatches in one workgroup, to the same bits.
fn schedule(
    job: &Job,
    params: &WorldParams,
    features: Features,
    narrowing: Narrowing,
) -> Vec<Stage> {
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
        let mut run_if =
            |is_needed: bool, more: &[Stage]| stages.extend(more.iter().filter(|_| is_needed));
        let has_links = job.link_span > 0;
        let has_zone = |role| commands.zones.iter().any(|[_, area]| area.role == role);
        run_if(has_links && commands.changes_links(), &[Stage::ChangeLinks]);
        run_if(has_links, &[Stage::IndexBodies, Stage::PrepareLinks]);
        run_if(true, &[Stage::PrepareContacts]);
        let is_narrow = narrowing.solve && !has_links;
        run_if(is_narrow, &[Stage::SolveAll]);
        for _ in 0..params.substeps {
            run_if(has_links, &[Stage::SolveLinks]);
            run_if(!is_narrow, &[Stage::Solve]);
        }
        run_if(true, &[Stage::FinishContacts]);
        run_if(features.tracks_touches, &[Stage::ReportTouches]);
        run_if(has_zone(REMOVES), &[Stage::RemoveInZones]);
        run_if(true, &[Stage::Merge]);
        run_if((1..job.span / 2).contains(&params.merges_listed), &[Stage::SampleMerges]);
        run_if(has_zone(SENSES), &[Stage::SenseZones]);
        run_if(has_links, &[Stage::FinishLinks]);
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
        stages.extend(
            [Stage::Hash, Stage::HashLinks].iter().take(1 + usize::from(job.link_span > 0)),
        );
    }
    stages
}

//! Where a tick's time goes, on the GPU and on the host.

mod breakdown;
mod hint;
mod recorder;
mod roofline;
mod timer;
mod trace;

use std::ops::Range;
use std::time::Duration;

use web_time::Instant;

#[cfg(feature = "scenes")]
pub(crate) use breakdown::median;
pub use breakdown::{Breakdown, Limit, StageCost};
pub use hint::Hint;
pub(crate) use recorder::Recorder;
pub use roofline::Roofline;
pub use timer::{PassTimer, Stamps};
pub use trace::write_trace;

/// The times and counts of one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// As in the tick's [`Events`](crate::Events).
    pub tick: u64,
    /// Each dispatch, in order.
    pub stages: Vec<StageSpan>,
    /// What the host did for it: `encode`, `submit`, `wait` if it had to, and `readback`.
    pub host: Vec<HostSpan>,
    /// How much work it was.
    pub counters: Counters,
}

/// One dispatch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StageSpan {
    /// The shader's entry point.
    pub name: &'static str,
    /// Seconds on the GPU's own clock. None if the timestamps were missing, zero or reversed.
    pub time: Option<Range<f64>>,
    /// Read and written, as counted from the buffers' layouts.
    pub bytes: u64,
}

/// One stretch of the host's time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HostSpan {
    /// What it was doing.
    pub name: &'static str,
    /// From when to when.
    pub time: Range<Instant>,
}

/// How much work a tick was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Bodies alive at its end.
    pub bodies: u32,
    /// How many of those are awake.
    pub awake: u32,
    /// Sleepers whose contacts were solved, because an awake body was near.
    pub held: u32,
    /// Bodies that searched for their neighbours. The rest kept those that they had.
    pub searchers: u32,
    /// Bodies that the broad phase looked at, summed over the bodies that searched.
    pub candidates: u32,
    /// Ends of contacts: two for a pair of bodies, and one against a surface.
    pub contact_ends: u32,
    /// The most bodies in one bucket of the grid.
    pub fullest_cell: u32,
    /// Obstacles in the world.
    pub obstacles: u32,
    /// Forces and timed verbs at work. Every body tries each of them in every substep.
    pub forces: u32,
    /// Pairs that merged or annihilated.
    pub merges: u32,
    /// Bytes that the stages read and wrote on the GPU, as counted from their layouts.
    pub bytes_moved: u64,
    /// Bytes sent to the GPU.
    pub bytes_up: u64,
    /// Bytes read back.
    pub bytes_down: u64,
}

impl Counters {
    /// Each counter, with the name of its field.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        [
            ("bodies", self.bodies.into()),
            ("awake", self.awake.into()),
            ("held", self.held.into()),
            ("searchers", self.searchers.into()),
            ("candidates", self.candidates.into()),
            ("contact_ends", self.contact_ends.into()),
            ("fullest_cell", self.fullest_cell.into()),
            ("obstacles", self.obstacles.into()),
            ("forces", self.forces.into()),
            ("merges", self.merges.into()),
            ("bytes_moved", self.bytes_moved),
            ("bytes_up", self.bytes_up),
            ("bytes_down", self.bytes_down),
        ]
        .into_iter()
    }
}

impl StageSpan {
    /// How long it took, if that is known.
    pub fn duration(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.time.as_ref().map(|time| time.end - time.start)?).ok()
    }
}

impl Profile {
    /// The sum over all dispatches, if every one was timed.
    pub fn gpu_time(&self) -> Option<Duration> {
        self.stages.iter().map(StageSpan::duration).sum()
    }

    /// Each stage once, in the order that they first ran, with the sum over its dispatches.
    pub fn by_stage(&self) -> Vec<(&'static str, Option<Duration>)> {
        let mut totals = Vec::new();
        for StageSpan { name, .. } in &self.stages {
            if totals.iter().all(|(seen, _)| seen != name) {
                let dispatches = self.stages.iter().filter(|span| span.name == *name);
                totals.push((*name, dispatches.map(StageSpan::duration).sum()));
            }
        }
        totals
    }

    /// Notes that the host has been at `name` since `start`.
    pub(crate) fn spent(&mut self, name: &'static str, start: Instant) {
        self.host.push(HostSpan { name, time: start..Instant::now() });
    }
}

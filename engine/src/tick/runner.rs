//! Keeps jobs in order, collects what they report, and runs them again when the pool overflows.

use std::collections::VecDeque;
use std::mem::offset_of;

use orbstorm_shaders::layout::{self, MAX_CANDIDATES, MAX_CONTACTS};
use web_time::Instant;

use super::traffic::stage_bytes;
use super::{
    Buffers, Commands, Job, Listing, Name, Outcome, Reading, Sleepers, Store, Submitter, Transfer,
    Workload,
};
use crate::encode::place;
use crate::gpu::{Readback, lost};
use crate::profile::Recorder;
use crate::{Error, Profile};

/// Enough to hide a readback's delay behind a lockstep lag of a tenth of a second.
pub(crate) const MAX_IN_FLIGHT: usize = 16;

pub(crate) struct Runner {
    pub(crate) submitter: Submitter,
    queued: VecDeque<Job>,
    in_flight: VecDeque<(Job, Readback)>,
    spawns_issued: u64,
    /// Whether the capacity gives way to spawns, which otherwise wait.
    may_grow: bool,
    /// Whether the next tick to come back has carried out its commands, and then halted.
    has_halted: bool,
    /// After the last job that came back.
    confirmed_live: u32,
    /// No slot from here on held a body after the last job that came back.
    confirmed_span: u32,
    /// Nor did the pool hold a cached impulse from here on.
    confirmed_cache_span: u32,
    /// After the last tick that came back.
    confirmed_sleepers: Sleepers,
    confirmed_links: u32,
    last_tick_extent: (u32, u32),
}

impl Runner {
    pub(crate) fn new(submitter: Submitter, may_grow: bool) -> Self {
        Self {
            may_grow,
            has_halted: false,
            confirmed_live: submitter.span,
            confirmed_span: submitter.span,
            confirmed_cache_span: submitter.first_cached,
            confirmed_sleepers: if submitter.first_asleep == 0 {
                Sleepers::None
            } else {
                Sleepers::Some
            },
            confirmed_links: submitter.link_span,
            submitter,
            queued: VecDeque::new(),
            in_flight: VecDeque::new(),
            spawns_issued: 0,
            last_tick_extent: (0, 0),
        }
    }

    pub(crate) fn gpu_bytes(&self) -> u64 {
        let in_use = self.in_flight.iter().map(|(_, readback)| readback.staging_bytes());
        let spare = self.submitter.spare_staging.iter().map(wgpu::Buffer::size);
        self.submitter.buffers.bytes() + in_use.chain(spare).sum::<u64>()
    }

    /// Spawns that are not yet known to be in.
    pub(crate) fn spawns_outstanding(&self) -> usize {
        (self.spawns_issued - self.submitter.spawns.admitted()) as usize
    }

    pub(crate) fn is_rewinding(&self) -> bool {
        let mut jobs = self.in_flight.iter().map(|(job, _)| job).chain(&self.queued);
        jobs.any(|job| matches!(job.transfer, Some(Transfer::Load(_))))
    }

    /// As many as there may be, once the ticks asked for are done.
    pub(crate) fn most_links(&self) -> usize {
        let jobs = self.in_flight.iter().map(|(job, _)| job).chain(&self.queued);
        self.confirmed_links as usize + jobs.map(|job| job.new_links() as usize).sum::<usize>()
    }

    /// The slots that took part in the last tick that came back, and the pool that they claimed.
    pub(crate) fn last_tick_extent(&self) -> (u32, u32) {
        self.last_tick_extent
    }

    /// Whether a job pushed now would be submitted at once.
    pub(crate) fn has_room(&self) -> bool {
        self.queued.len() + self.in_flight.len() < MAX_IN_FLIGHT
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.queued.is_empty() && self.in_flight.is_empty()
    }

    pub(crate) fn push(&mut self, mut job: Job) {
        self.spawns_issued += job.commands.as_ref().map_or(0, |given| given.spawns.len() as u64);
        job.spawns_issued = self.spawns_issued;
        self.queued.push_back(job);
    }

    pub(crate) fn submit_queued(&mut self) -> Result<(), Error> {
        while self.in_flight.len() < MAX_IN_FLIGHT
            && self.make_room()?
            && let Some(mut job) = self.queued.pop_front()
        {
            // A tick that runs again has let its spawns in already.
            let waiting = job.spawns_issued - self.submitter.spawns.admitted();
            job.spawns_waiting = if job.commanded.is_some() { 0 } else { waiting as u32 };
            let capacity = self.submitter.params.capacity;
            job.span = self.confirmed_span.saturating_add(job.spawns_waiting).min(capacity);
            let is_settled = self.in_flight.iter().all(|(ahead, _)| ahead.commands.is_none());
            job.cache_span = is_settled.then_some(self.confirmed_cache_span);
            let links = self.confirmed_links
                + self.in_flight.iter().map(|(it, _)| it.new_links()).sum::<u32>();
            // Links keep their places, so the span falls only when none is left.
            let in_use = if links == 0 { 0 } else { self.submitter.link_span };
            job.link_span = in_use.max(links + job.new_links());
            job.sleepers = self.sleepers_in(&job);
            let readback = self.submitter.submit(&mut job)?;
            self.in_flight.push_back((job, readback));
        }
        Ok(())
    }

    /// Bodies fall asleep only at the end of a window, and in a still world only a command wakes any.
    fn sleepers_in(&self, job: &Job) -> Sleepers {
        let mut ahead = self.in_flight.iter().map(|(ahead, _)| ahead);
        match self.confirmed_sleepers {
            _ if self.submitter.params.sleeps == 0 => Sleepers::None,
            Sleepers::None if !ahead.any(Job::ends_window) => Sleepers::None,
            Sleepers::All if !ahead.chain([job]).any(Job::has_commands) => Sleepers::All,
            _ => Sleepers::Some,
        }
    }

    /// Deals with a next tick whose spawns may not all fit, and says whether it can go now. What
    /// needs the exact count waits for the ticks in flight.
    fn make_room(&mut self) -> Result<bool, Error> {
        if let Some(Job { transfer: Some(Transfer::Load(store)), .. }) = self.queued.front() {
            let is_clear = self.in_flight.is_empty();
            return if is_clear {
                self.go_back_to(&store.clone()).map(|()| true)
            } else {
                Ok(false)
            };
        }
        let Some(Job { commands: Some(commands), spawns_issued, tick, .. }) =
            self.queued.front_mut()
        else {
            return Ok(true);
        };
        let submitter = &mut self.submitter;
        let needed = u64::from(self.confirmed_live) + *spawns_issued - submitter.spawns.admitted();
        let most = Buffers::most_bodies(&submitter.gpu);
        if needed <= submitter.params.capacity.into() {
            return Ok(true);
        }
        if self.may_grow {
            if needed <= most.into() {
                return submitter.grow(needed as u32).map(|()| true);
            }
            let problem = format!(
                "in tick {tick}, the world outgrows the {most} bodies that this adapter holds. \
                 Give its emitters a `total`, or set `capacity`, at which spawns wait"
            );
            return if self.in_flight.is_empty() { Err(Error::Limit(problem)) } else { Ok(false) };
        }
        // The tick itself removes only bodies that are in.
        let is_removed = |spawn: &layout::Spawn| commands.removals.binary_search(&spawn.id).is_ok();
        if !submitter.spawns.holds_any(&commands.removals)
            && !commands.spawns.iter().any(is_removed)
        {
            return Ok(true);
        }
        if !self.in_flight.is_empty() {
            return Ok(false);
        }
        let cancelled = commands.spawns.extract_if(.., |spawn| is_removed(spawn)).count()
            + submitter.spawns.cancel(&mut submitter.buffers, &commands.removals);
        self.spawns_issued -= cancelled as u64;
        self.queued.iter_mut().for_each(|job| job.spawns_issued -= cancelled as u64);
        Ok(true)
    }

    /// The host's part in loading a checkpoint, which is the next job.
    fn go_back_to(&mut self, store: &Store) -> Result<(), Error> {
        let (saved, Submitter { spawns, buffers, link_span, .. }) =
            (store.saved(), &mut self.submitter);
        let Job { tick, spawns_issued, .. } = self.queued[0];
        spawns.replace(buffers, &saved.waiting, tick)?;
        let issued = spawns.admitted() + saved.waiting.len() as u64;
        for count in self
            .queued
            .iter_mut()
            .map(|job| &mut job.spawns_issued)
            .chain([&mut self.spawns_issued])
        {
            *count = *count - spawns_issued + issued;
        }
        *link_span = saved.link_span;
        (self.confirmed_live, self.confirmed_links) = (saved.live, saved.links);
        (self.confirmed_span, self.confirmed_cache_span) = (saved.span, saved.cache_span);
        self.confirmed_sleepers = Sleepers::Some;
        Ok(())
    }

    pub(crate) fn has_halted(&self) -> bool {
        self.has_halted
    }

    /// After a fault: waits for the next job that was in flight, until one halts or none is left.
    pub(crate) async fn drain(&mut self) -> Result<Option<Outcome>, Error> {
        if self.has_halted {
            return Ok(None);
        }
        self.wait_for_oldest().await?;
        self.collect()
            .or_else(|error| matches!(error, Error::Limit(_)).then_some(None).ok_or(error))
    }

    /// Lets the device deliver what is ready, without blocking.
    pub(crate) fn poll_device(&self) -> Result<(), Error> {
        self.submitter.gpu.device().poll(wgpu::PollType::Poll).map(drop).map_err(lost)
    }

    pub(crate) async fn wait_for_oldest(&mut self) -> Result<(), Error> {
        if let Some((job, readback)) = self.in_flight.front_mut() {
            let profiled = job.profile.as_mut().map(|profile| (profile, Instant::now()));
            readback.arrival(&self.submitter.gpu).await?;
            if let Some((profile, start)) = profiled {
                profile.spent("wait", start);
            }
        }
        Ok(())
    }

    /// The outcome of the oldest job, if it has come back and ran to its end.
    pub(crate) fn collect(&mut self) -> Result<Option<Outcome>, Error> {
        let has_arrived = self.in_flight.front_mut().map(|(_, readback)| readback.has_arrived());
        let has_arrived = has_arrived.transpose()? == Some(true);
        let Some((mut job, readback)) = self.in_flight.pop_front_if(|_| has_arrived) else {
            return Ok(None);
        };
        // Copying these is itself too slow for a frame.
        let is_bulky =
            matches!(job.reading, Some(Reading::Bodies | Reading::ImpulseCache | Reading::Links));
        let bulk = is_bulky.then(|| readback.mapped(3));
        let (state, mut report, mut merges, answers) =
            job.timing("readback", || unpack(&readback, is_bulky))?;
        let touches = Listing::read(readback.mapped(4))?;
        let mut crossings = Listing::read(readback.mapped(5))?;
        let link_breaks: Listing<_> = Listing::read(readback.mapped(6))?;
        // A reading's buffer may be as large as the world, and is seldom needed.
        if job.reading.is_none() {
            self.submitter.spare_staging.push(readback.recycle());
        }
        self.submitter.spawns.confirm(state.admitted);
        (self.confirmed_live, self.has_halted) = (state.live, state.halted != layout::RUNNING);
        if let Some((cleared, crossed)) = job.commanded.take() {
            report.cleared_by_kind.copy_from_slice(&cleared);
            crossings.absorb(crossed);
        }
        match state.halted {
            layout::POOL_OVERFLOWED => {
                job.commanded = Some((report.cleared_by_kind.to_vec(), crossings));
                return self.run_again(job, &state, &report).map(|()| None);
            }
            layout::TOO_CROWDED => {
                let problem = format!(
                    "one body is among too many others, or too many obstacles: at most \
                     {MAX_CONTACTS} may touch it, and {MAX_CANDIDATES} lie near it"
                );
                return Err(crushed(job.tick, &report, problem));
            }
            _ => {}
        }
        if job.commands.is_some() {
            self.confirmed_span = state.count;
            self.confirmed_cache_span = state.pool_used;
            self.last_tick_extent = (state.count, state.pool_used);
            let ended = link_breaks.count() + link_breaks.totals.first().unwrap_or(&0);
            self.confirmed_links = self.confirmed_links + job.new_links() - ended;
            // A hole may have stirred a sleeper, which the next tick wakes.
            self.confirmed_sleepers = match state.asleep {
                asleep if asleep == state.live && report.leaves_holes == 0 => Sleepers::All,
                0 => Sleepers::None,
                _ => Sleepers::Some,
            };
        }
        let workload = Workload::new(&self.submitter, &job, &state, &report);
        if let Some(mut profile) = job.profile.take() {
            profile.counters.fill_in(&state, &report, &workload);
            for (span, &stage) in profile.stages.iter_mut().zip(&job.stages) {
                span.bytes = stage_bytes(stage, &self.submitter, &job, &state, &report);
            }
            if let Some(recorder) = &mut self.submitter.recorder {
                recorder.came_back(Some(profile));
            }
        }
        merges.truncate(report.merges as usize);
        let waiting = (job.spawns_issued - self.submitter.spawns.admitted()) as u32;
        if let Some(Transfer::Save(store)) = &job.transfer {
            let mut saved = store.saved();
            (saved.live, saved.asleep) = (state.live, state.asleep);
            (saved.links, saved.cache_span) = (self.confirmed_links, self.confirmed_cache_span);
            saved.waiting =
                self.submitter.spawns.waiting().take(waiting as usize).copied().collect();
        }
        Ok(Some(Outcome {
            touches,
            crossings,
            link_breaks,
            links: self.confirmed_links,
            job,
            live: state.live,
            waiting,
            report,
            workload,
            merges,
            answers,
            bulk,
        }))
    }

    pub(crate) fn set_profiling(&mut self, on: bool) {
        if on != self.submitter.recorder.is_some() {
            self.submitter.recorder = on.then(|| Recorder::new(&self.submitter.gpu));
            self.in_flight.iter_mut().for_each(|(job, _)| job.profile = None);
        }
    }

    pub(crate) fn next_profile(&mut self) -> Option<Profile> {
        self.submitter.recorder.as_mut()?.next_profile()
    }

    /// The jobs behind the one that overflowed did nothing, and it did only its commands.
    fn run_again(
        &mut self,
        mut job: Job,
        state: &layout::SimState,
        report: &layout::Report,
    ) -> Result<(), Error> {
        let Submitter { buffers, recorder, lists_are_void, .. } = &mut self.submitter;
        // Otherwise the pool holds lists that were outgrown, and new ones may fit as it is.
        if state.has_reordered != 0 {
            buffers.grow_pool(state.pool_used).map_err(|error| match error {
                Error::Limit(problem) => crushed(job.tick, report, problem),
                other => other,
            })?;
        }
        *lists_are_void = true;
        buffers.write(Name::State, offset_of!(layout::SimState, halted) / 4, &[layout::RUNNING]);
        self.confirmed_span = job.span;
        job.commands.iter_mut().for_each(Commands::forget_those_done);
        for mut job in self.in_flight.drain(..).rev().map(|(void, _)| void).chain([job]) {
            if let (Some(recorder), Some(_)) = (&mut *recorder, job.profile.take()) {
                recorder.came_back(None);
            }
            self.queued.push_front(job);
        }
        Ok(())
    }
}

/// Why a world stops when its bodies lie too deep in each other, where, and what to do about it.
fn crushed(tick: u64, report: &layout::Report, problem: String) -> Error {
    let at = place(report.crowded_at).round();
    Error::Limit(format!(
        "in tick {tick}, near ({}, {}), {problem}. Put fewer bodies or obstacles there, weaken \
         what presses them together, or raise `solver.substeps`",
        at.x, at.y
    ))
}

fn unpack(
    readback: &Readback,
    is_bulky: bool,
) -> Result<(layout::SimState, layout::Report, Vec<layout::Merge>, Vec<u32>), Error> {
    Ok((
        padded(&readback.part(0)?),
        padded(&readback.part(1)?),
        readback.part(2)?,
        if is_bulky { Vec::new() } else { readback.part(3)? },
    ))
}

/// A struct of which only the start was read back.
fn padded<T: bytemuck::Pod>(start: &[u8]) -> T {
    let mut whole = T::zeroed();
    bytemuck::bytes_of_mut(&mut whole)[..start.len()].copy_from_slice(start);
    whole
}

//! Turns one job into one submission: its uploads, its dispatches and its readback.

use std::mem::{offset_of, take};
use std::sync::Arc;

use orbstorm_shaders::layout::{self, Field, TOUCH_TOTALS, ZONE_TOTALS};
use web_time::Instant;

use super::buffers::{bytes_of, report_bytes};
use super::impulse_cache::entry_words;
use super::spawn_queue::SpawnQueue;
use super::stage::{Domain, workgroups};
use super::{
    Buffers, CachedImpulse, ImpulseCache, Job, Listing, Name, Narrowing, Reading, Sleepers, Stage,
    schedule,
};
use crate::encode::{ObstacleTable, Tables, with_capacity};
use crate::gpu::Readback;
use crate::profile::Recorder;
use crate::{Error, Gpu, PassTimer, Profile, Side, StageSpan, Stamps};

/// 2^32 over the golden ratio. Its multiples are as even a dither as there is.
const GOLDEN_STEP: u32 = 0x9e37_79b9;
/// The hash stage's sum.
const HASH_BYTES: u64 = 8;

/// The state that lies on the GPU.
#[derive(Default)]
pub(crate) struct Contents {
    /// In the order of their ids.
    pub(crate) bodies: Vec<layout::Body>,
    /// The entries that they point into.
    pub(crate) cache: Vec<CachedImpulse>,
    pub(crate) links: Vec<layout::Link>,
}

pub(crate) struct Submitter {
    pub(crate) gpu: Gpu,
    pub(crate) params: layout::WorldParams,
    pub(crate) buffers: Buffers,
    pub(crate) spawns: SpawnQueue,
    /// The slots that may hold a body once the jobs submitted are done.
    pub(crate) span: u32,
    /// The same for links.
    pub(crate) link_span: u32,
    /// The cached impulses that the world began with.
    pub(super) first_cached: u32,
    /// The sleepers that it began with.
    pub(crate) first_asleep: u32,
    /// As the last job had them.
    pub(crate) obstacles: Arc<ObstacleTable>,
    /// In the last tick.
    has_zones: bool,
    pub(crate) dispatches: u32,
    /// Whether the next tick must make every neighbour list anew.
    pub(crate) lists_are_void: bool,
    /// Overrides the choice of stages.
    #[cfg(test)]
    pub(crate) narrowing: Option<Narrowing>,
    pub(super) spare_staging: Vec<wgpu::Buffer>,
    pub(crate) recorder: Option<Recorder>,
    /// Samples whole ticks, while there is no recorder.
    pub(crate) timer: PassTimer,
}

impl Submitter {
    pub(crate) fn new(
        gpu: &Gpu,
        tables: &Tables,
        pool: u32,
        Contents { bodies, cache, links }: &Contents,
    ) -> Result<Self, Error> {
        let live = bodies.len() as u32;
        let asleep = bodies.iter().filter(|body| body.rest & layout::ASLEEP != 0).count() as u32;
        let mut buffers =
            Buffers::new(gpu, &tables.params, tables.features, pool.max(cache.len() as u32))?;
        buffers.upload(Name::Params, &[tables.params])?;
        buffers.upload(Name::Kinds, &tables.kinds)?;
        buffers.upload(Name::Ignored, std::slice::from_ref(&*tables.ignored))?;
        buffers.extend(Name::Links, bytes_of::<layout::Link>(links.len() as u32))?;
        buffers.write(Name::Links, 0, links);
        buffers.upload(Name::Pairs, &tables.pairs)?;
        buffers.upload(
            Name::State,
            &[layout::SimState { live, asleep, slots: live, reorders: 1, ..Default::default() }],
        )?;
        buffers.upload(Name::Bodies, bodies)?;
        buffers
            .upload(Name::ImpulseCache, &ImpulseCache::from_entries(&tables.params, cache).words)?;
        Ok(Self {
            gpu: gpu.clone(),
            params: tables.params,
            buffers,
            spawns: SpawnQueue::default(),
            span: live,
            link_span: links.len() as u32,
            first_cached: cache.len() as u32,
            first_asleep: asleep,
            obstacles: Arc::default(),
            has_zones: false,
            dispatches: 0,
            lists_are_void: false,
            #[cfg(test)]
            narrowing: None,
            spare_staging: Vec::new(),
            recorder: None,
            timer: PassTimer::new(gpu),
        })
    }

    /// Makes room for `needed` bodies at least.
    pub(super) fn grow(&mut self, needed: u32) -> Result<(), Error> {
        let capacity = (needed + needed / 2).min(Buffers::most_bodies(&self.gpu));
        self.params = with_capacity(self.params, capacity);
        self.lists_are_void = true;
        self.buffers.grow_capacity(&self.params)
    }

    /// The readback's parts are the start of the state and of the report, merges, answers, touches,
    /// crossings and broken links.
    pub(super) fn submit(&mut self, job: &mut Job) -> Result<Readback, Error> {
        let is_profiled = self.recorder.is_some() && job.commands.is_some();
        let began = is_profiled.then(|| (Instant::now(), self.buffers.bytes_written));
        job.profile = is_profiled.then(|| Profile { tick: job.tick, ..Default::default() });
        let mut encoder = self.gpu.encoder("tick");
        self.upload(&mut encoder, job)?;
        self.transfer(&mut encoder, job)?;

        let narrowing =
            Narrowing::choose(&self.params, job.span, self.buffers.pool(), self.gpu.is_software());
        #[cfg(test)]
        let narrowing = self.narrowing.unwrap_or(narrowing);
        let stages = schedule(job, &self.params, self.buffers.features, narrowing);
        let answers = self.answer_source(job);
        let mut merge_bytes = 0;
        if let (Name::Answers, bytes) = answers {
            encoder.clear_buffer(self.buffers.get(Name::Answers), 0, Some(bytes));
        }
        if job.work().is_some() {
            for name in [Name::GridSummary, Name::SleepMaps, Name::IdleChunks] {
                encoder.clear_buffer(self.buffers.get(name), 0, None);
            }
            let table = bytes_of::<u32>(self.params.first_entry);
            encoder.clear_buffer(self.buffers.get(Name::Grid), 0, Some(table));
            if job.link_span > 0 {
                let sums = bytes_of::<layout::Prediction>(self.buffers.first_link_sum());
                encoder.clear_buffer(self.buffers.get(Name::Predictions), sums, None);
                encoder.clear_buffer(self.buffers.get(Name::Directory), 0, None);
            }
            merge_bytes = u64::from(self.params.merges_listed) * size_of::<layout::Merge>() as u64;
        }
        if job.commands.is_some() {
            encoder.clear_buffer(self.buffers.get(Name::Report), 0, None);
            self.dispatches = stages.len() as u32;
            job.stages.clone_from(&stages);
        }
        let zones = job.work().map_or(0, |commands| commands.zones.len() as u32);
        let [touched, links] = [self.buffers.features.tracks_touches, job.link_span > 0]
            .map(|it| u32::from(it && job.work().is_some()));
        let kinds = self.params.kind_count;
        let touches = self.listing::<layout::Touch>(
            &mut encoder,
            Name::Touches,
            touched * kinds * TOUCH_TOTALS,
        )?;
        let crossings = self.listing::<layout::Crossing>(
            &mut encoder,
            Name::Crossings,
            zones * kinds * ZONE_TOTALS,
        )?;
        let link_breaks =
            self.listing::<layout::LinkBreak>(&mut encoder, Name::LinkBreaks, links)?;
        let mut recorder = self.recorder.take_if(|_| is_profiled);
        let stamps =
            (job.commands.is_some() && !is_profiled).then(|| self.timer.stamps()).flatten();
        self.record(&mut encoder, &stages, recorder.as_mut(), stamps.as_ref());

        let sources = [
            (Name::State, offset_of!(layout::SimState, centroids) as u64),
            (Name::Report, offset_of!(layout::Report, centroids) as u64),
            (Name::Merges, merge_bytes),
            answers,
            touches,
            crossings,
            link_breaks,
        ];
        let sources = sources.map(|(name, bytes)| (self.buffers.get(name), bytes));
        if let (Some(profile), Some((start, written))) = (&mut job.profile, began) {
            let span = |stage: &Stage| StageSpan { name: stage.name(), time: None, bytes: 0 };
            profile.stages = stages.iter().map(span).collect();
            profile.counters.obstacles = job.obstacles.obstacles.len() as u32;
            profile.counters.forces = job.commands.as_ref().map_or(0, |it| it.fields.len() as u32);
            profile.counters.bytes_up = self.buffers.bytes_written - written;
            profile.counters.bytes_down = sources.iter().map(|(_, bytes)| bytes).sum();
            profile.spent("encode", start);
        }
        let spare = self.spare_staging.pop_if(|_| job.reading.is_none());
        let readback =
            job.timing("submit", || Readback::submit(&self.gpu, encoder, &sources, spare));
        if stamps.is_some() {
            self.timer.submitted();
        }
        if let Some(mut recorder) = recorder {
            recorder.after_submit();
            self.recorder = Some(recorder);
        }
        Ok(readback)
    }

    /// Readies a list of events with so many `totals`, and gives what to read back. With none, the
    /// job does not use it.
    fn listing<T: bytemuck::Pod>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        name: Name,
        totals: u32,
    ) -> Result<(Name, u64), Error> {
        if totals == 0 {
            return Ok((name, 0));
        }
        let bytes = Listing::<T>::TOTALS_AT + bytes_of::<u32>(totals);
        self.buffers.extend(name, bytes)?;
        encoder.clear_buffer(self.buffers.get(name), 0, Some(bytes_of::<u32>(layout::TIERS)));
        encoder.clear_buffer(self.buffers.get(name), Listing::<T>::TOTALS_AT, None);
        Ok((name, bytes))
    }

    /// Of the impulse cache, those that may be in use.
    pub(super) fn cache_bytes(&self, job: &Job) -> u64 {
        let whole = self.buffers.get(Name::ImpulseCache).size();
        job.cache_span.map_or(whole, |entries| bytes_of::<i32>(entry_words(&self.params) * entries))
    }

    /// The buffer that holds what a job was asked for, and how many bytes of it.
    fn answer_source(&self, job: &Job) -> (Name, u64) {
        match job.reading {
            None => (Name::Answers, bytes_of::<u32>(job.questions.words)),
            Some(Reading::Hash) => (Name::Answers, HASH_BYTES),
            Some(Reading::Bodies) => (Name::Bodies, bytes_of::<layout::Body>(job.span)),
            Some(Reading::ImpulseCache) => (Name::ImpulseCache, self.cache_bytes(job)),
            Some(Reading::Links) => (Name::Links, bytes_of::<layout::Link>(job.link_span)),
        }
    }

    fn upload(&mut self, encoder: &mut wgpu::CommandEncoder, job: &mut Job) -> Result<(), Error> {
        (self.span, self.link_span) = (job.span, job.link_span);
        let buffers = &mut self.buffers;
        let table = &job.obstacles;
        if !Arc::ptr_eq(table, &self.obstacles) {
            let count = table.obstacles.len();
            buffers.upload(Name::Obstacles, &table.obstacles)?;
            if !table.has_keys_of(&self.obstacles) {
                buffers.upload(Name::Poses, &vec![layout::Pose::default(); count])?;
                buffers.extend(Name::Report, report_bytes(count as u32))?;
                let blows = offset_of!(layout::Report, blows) as u64;
                encoder.clear_buffer(buffers.get(Name::Report), blows, None);
                self.lists_are_void = true;
            }
            if !Arc::ptr_eq(&table.nearby, &self.obstacles.nearby) {
                buffers.upload(Name::Nearby, &table.nearby.lists)?;
                self.lists_are_void |= !table.nearby.lists_the_same(&self.obstacles.nearby);
            }
            self.obstacles = table.clone();
        }
        if job.link_span > 0 {
            buffers.reserve_links(job.link_span, self.params.capacity)?;
        }
        buffers.upload(Name::Questions, &job.questions.encoded)?;
        buffers.reserve::<u32>(Name::Answers, job.questions.words as usize)?;

        let number = (job.tick as u32).wrapping_sub(1);
        let mut tick = layout::Tick {
            number,
            dither: number.wrapping_mul(GOLDEN_STEP),
            span: job.span,
            pool: buffers.pool(),
            spawns_issued: (self.spawns.admitted() as u32).wrapping_add(job.spawns_waiting),
            question_count: job.questions.encoded.len() as u32,
            nearby_origin: table.nearby.origin,
            nearby_cells: table.nearby.cells,
            nearby_cell_bits: table.nearby.cell_bits,
            obstacle_count: table.obstacles.len() as u32,
            spawns_queued: job.spawns_issued as u32,
            link_span: job.link_span,
            first_link_sum: buffers.first_link_sum(),
            sleeps: self.params.sleeps,
            counts_candidates: u32::from(job.profile.is_some()),
            ..Default::default()
        };
        if let Some(commands) = &mut job.commands {
            self.spawns.push(buffers, take(&mut commands.spawns), job.tick)?;
            buffers.upload(Name::Removals, &commands.removals)?;
            buffers.upload(Name::Verbs, &commands.verbs)?;
            buffers.upload(Name::Edits, &commands.edits)?;
            buffers.upload(Name::NewLinks, &commands.new_links)?;
            buffers.upload(Name::LinkRemovals, &commands.link_removals)?;
            let zones = commands.zones.len() as u32;
            if zones != 0 || self.has_zones {
                let counts = [zones, self.params.kind_count, 0, 0];
                buffers.write(
                    Name::Zones,
                    0,
                    &[&counts, bytemuck::cast_slice(&commands.zones)].concat(),
                );
            }
            self.has_zones = zones != 0;
            tick.edit_count = commands.edits.len() as u32;
            tick.zones_have_changed = commands.changes_zones().into();
            tick.new_link_count = commands.new_links.len() as u32;
            tick.link_removal_count = commands.link_removals.len() as u32;
            tick.has_newcomers = (job.spawns_waiting > 0 || tick.new_link_count > 0).into();
            tick.reorders =
                (job.sleepers != Sleepers::All && take(&mut self.lists_are_void)).into();
            tick.has_gravity = commands.has_gravity.into();
            tick.gravity = commands.gravity;
            tick.spawn_ring_mask = SpawnQueue::ring_mask(buffers);
            tick.removal_count = commands.removals.len() as u32;
            tick.verb_count = commands.verbs.len() as u32;
            tick.field_count = commands.fields.len() as u32;
            tick.fields[..commands.fields.len()].copy_from_slice(&commands.fields);
        }
        let used =
            offset_of!(layout::Tick, fields) + tick.field_count as usize * size_of::<Field>();
        buffers.upload(Name::Tick, &bytemuck::bytes_of(&tick)[..used])
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stages: &[Stage],
        recorder: Option<&mut Recorder>,
        stamps: Option<&Stamps>,
    ) {
        // A stage that runs several times over takes a substep in each.
        let earlier =
            |index: usize| stages[..index].iter().filter(|&&it| it == stages[index]).count();
        let runs = stages.iter().enumerate().map(|(index, &stage)| (stage, earlier(index) as u32));
        if let Some(recorder) = recorder {
            recorder.begin_tick(encoder, stages.len());
            // Most adapters can time only whole passes.
            for (stage, step) in runs {
                recorder.timed_pass(encoder, stage.name(), |pass| self.dispatch(pass, stage, step));
            }
            return;
        }
        let timestamp_writes = stamps.map(Stamps::for_compute);
        let descriptor = wgpu::ComputePassDescriptor { label: Some("tick"), timestamp_writes };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        for (stage, step) in runs {
            self.dispatch(&mut pass, stage, step);
        }
    }

    fn dispatch(&mut self, pass: &mut wgpu::ComputePass<'_>, stage: Stage, substep: u32) {
        let obstacles = self.obstacles.obstacles.len() as u32;
        let [x, y] = workgroups(match stage.domain() {
            Domain::Bodies => self.span,
            Domain::Chunks => self.span.div_ceil(layout::WORKGROUP),
            Domain::Obstacles => obstacles,
            Domain::BodiesAndObstacles => self.span + obstacles + Side::ALL.len() as u32,
            Domain::Links => self.link_span,
            Domain::CellRuns => self.params.first_entry / layout::SCAN_RUN,
            Domain::OneGroup => 1,
        });
        // Browsers warn of an empty dispatch.
        if x == 0 {
            return;
        }
        pass.set_pipeline(self.buffers.pipeline(stage));
        pass.set_bind_group(0, self.buffers.bind_group(stage, substep), &[]);
        pass.dispatch_workgroups(x, y, 1);
    }
}

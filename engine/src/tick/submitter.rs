//! Turns one job into one submission: its uploads, its dispatches and its readback.

use std::mem::{offset_of, take};
use std::sync::Arc;

use orbstorm_shaders::layout::{self, Field};
use web_time::Instant;

use super::buffers::bytes_of;
use super::impulse_cache::entry_words;
use super::readback::Readback;
use super::spawn_queue::SpawnQueue;
use super::stage::{Domain, workgroups};
use super::{
    Buffers, CachedImpulse, ImpulseCache, Job, Name, Narrowing, Reading, Sleepers, Stage, schedule,
};
use crate::encode::{ObstacleTable, Tables, with_capacity};
use crate::profile::Recorder;
use crate::{Error, Gpu, PassTimer, Profile, StageSpan, Stamps};

/// 2^32 over the golden ratio. Its multiples are as even a dither as there is.
const GOLDEN_STEP: u32 = 0x9e37_79b9;
/// The hash stage's sum.
const HASH_BYTES: u64 = 8;

pub(crate) struct Submitter {
    pub(crate) gpu: Gpu,
    pub(crate) params: layout::WorldParams,
    pub(crate) buffers: Buffers,
    pub(crate) spawns: SpawnQueue,
    /// The slots that may hold a body once the jobs submitted are done.
    pub(crate) span: u32,
    /// The cached impulses that the world began with.
    pub(super) first_cached: u32,
    /// The sleepers that it began with.
    pub(crate) first_asleep: u32,
    /// As the last job had them.
    pub(crate) obstacles: Arc<ObstacleTable>,
    /// In the last tick.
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
        bodies: &[layout::Body],
        cache: &[CachedImpulse],
    ) -> Result<Self, Error> {
        let live = bodies.len() as u32;
        let asleep = bodies.iter().filter(|body| body.rest & layout::ASLEEP != 0).count() as u32;
        let mut buffers = Buffers::new(gpu, &tables.params, pool.max(cache.len() as u32))?;
        buffers.upload(Name::Params, &[tables.params])?;
        buffers.upload(Name::Kinds, &tables.kinds)?;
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
            first_cached: cache.len() as u32,
            first_asleep: asleep,
            obstacles: Arc::default(),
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

    /// The readback's parts are the start of the state and of the report, merges and answers.
    pub(super) fn submit(&mut self, job: &mut Job) -> Result<Readback, Error> {
        let is_profiled = self.recorder.is_some() && job.commands.is_some();
        let began = is_profiled.then(|| (Instant::now(), self.buffers.bytes_written));
        job.profile = is_profiled.then(|| Profile { tick: job.tick, ..Default::default() });
        self.upload(job)?;

        let mut encoder = self.gpu.encoder("tick");
        let narrowing =
            Narrowing::choose(&self.params, job.span, self.buffers.pool(), self.gpu.is_software());
        #[cfg(test)]
        let narrowing = self.narrowing.unwrap_or(narrowing);
        let stages = schedule(job, &self.params, narrowing);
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
            merge_bytes = u64::from(self.params.merges_listed) * size_of::<layout::Merge>() as u64;
        }
        if job.commands.is_some() {
            encoder.clear_buffer(self.buffers.get(Name::Report), 0, None);
            self.dispatches = stages.len() as u32;
            job.stages.clone_from(&stages);
        }
        let mut recorder = self.recorder.take_if(|_| is_profiled);
        let stamps =
            (job.commands.is_some() && !is_profiled).then(|| self.timer.stamps()).flatten();
        self.record(&mut encoder, &stages, recorder.as_mut(), stamps.as_ref());

        let sources = [
            (Name::State, offset_of!(layout::SimState, centroids) as u64),
            (Name::Report, offset_of!(layout::Report, centroids) as u64),
            (Name::Merges, merge_bytes),
            answers,
        ];
        let sources = sources.map(|(name, bytes)| (self.buffers.get(name), bytes));
        if let (Some(profile), Some((start, written))) = (&mut job.profile, began) {
            profile.stages =
                stages.iter().map(|stage| StageSpan { name: stage.name(), time: None }).collect();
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

    /// The buffer that holds what a job was asked for, and how many bytes of it.
    fn answer_source(&self, job: &Job) -> (Name, u64) {
        match job.reading {
            None => (Name::Answers, bytes_of::<u32>(job.questions.words)),
            Some(Reading::Hash) => (Name::Answers, HASH_BYTES),
            Some(Reading::Bodies) => (Name::Bodies, bytes_of::<layout::Body>(job.span)),
            Some(Reading::ImpulseCache) => {
                let whole = self.buffers.get(Name::ImpulseCache).size();
                let bytes = |entries| bytes_of::<i32>(entry_words(&self.params) * entries);
                (Name::ImpulseCache, job.cache_span.map_or(whole, bytes))
            }
        }
    }

    fn upload(&mut self, job: &mut Job) -> Result<(), Error> {
        self.span = job.span;
        let buffers = &mut self.buffers;
        let table = &job.obstacles;
        if !Arc::ptr_eq(table, &self.obstacles) {
            let count = table.obstacles.len();
            buffers.upload(Name::Obstacles, &table.obstacles)?;
            buffers.upload(Name::Nearby, &table.nearby)?;
            buffers.upload(Name::Poses, &vec![layout::Pose::default(); count])?;
            self.lists_are_void |= !table.lists_the_same(&self.obstacles);
            self.obstacles = table.clone();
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
            nearby_origin: table.origin,
            nearby_cells: table.cells,
            nearby_cell_bits: table.cell_bits,
            obstacle_count: table.obstacles.len() as u32,
            sleeps: self.params.sleeps,
            counts_candidates: u32::from(job.profile.is_some()),
            ..Default::default()
        };
        if let Some(commands) = &mut job.commands {
            self.spawns.push(buffers, take(&mut commands.spawns), job.tick)?;
            buffers.upload(Name::Removals, &commands.removals)?;
            buffers.upload(Name::Verbs, &commands.verbs)?;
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
        let runs = stages.chunk_by(PartialEq::eq).flat_map(|run| run.iter().copied().zip(0..));
        if let Some(recorder) = recorder {
            recorder.begin_tick(stages.len());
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
            Domain::BodiesAndObstacles => self.span + obstacles,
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

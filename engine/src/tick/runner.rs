//! Submits jobs in order, collects what they report, and runs them again when the pool overflows.

use std::collections::VecDeque;
use std::mem::{offset_of, take};
use std::sync::Arc;

use orbstorm_shaders::layout::{self, Field, MAX_CONTACTS};

use super::buffers::cell_runs;
use super::readback::{Readback, lost, read};
use super::spawn_queue::SpawnQueue;
use super::stage::{Domain, workgroups};
use super::{Buffers, Job, Name, Outcome, Stage, schedule};
use crate::encode::{ObstacleTable, Tables};
use crate::{Error, Gpu};

/// Enough to hide a readback's delay behind the game's lag of 12 ticks.
const MAX_IN_FLIGHT: usize = 16;
/// 2^32 over the golden ratio. Its multiples are as even a dither as there is.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

pub(crate) struct Runner {
    gpu: Gpu,
    rules: layout::Rules,
    buffers: Buffers,
    spawns: SpawnQueue,
    spawns_issued: u64,
    queued: VecDeque<Job>,
    in_flight: VecDeque<(Job, Readback)>,
    spare_staging: Vec<wgpu::Buffer>,
    /// No slot from here on held a body after the last job that came back.
    confirmed_span: u32,
    /// What the last job submitted ran with.
    span: u32,
    obstacles: Arc<ObstacleTable>,
    dispatches: u32,
}

impl Runner {
    pub(crate) fn new(
        gpu: &Gpu,
        tables: &Tables,
        pool: u32,
        bodies: &[layout::Body],
        memories: &[layout::Memory],
    ) -> Result<Self, Error> {
        let live = bodies.len() as u32;
        let mut buffers = Buffers::new(gpu, &tables.rules, pool.max(memories.len() as u32))?;
        buffers.upload(Name::Rules, &[tables.rules])?;
        buffers.upload(Name::Kinds, &tables.kinds)?;
        buffers.upload(Name::Pairs, &tables.pairs)?;
        buffers.upload(Name::Ledger, &[layout::Ledger { live, ..Default::default() }])?;
        buffers.upload(Name::Bodies, bodies)?;
        buffers.upload(Name::Geometry, memories)?;
        Ok(Self {
            gpu: gpu.clone(),
            rules: tables.rules,
            buffers,
            spawns: SpawnQueue::default(),
            spawns_issued: 0,
            queued: VecDeque::new(),
            in_flight: VecDeque::new(),
            spare_staging: Vec::new(),
            confirmed_span: live,
            span: live,
            obstacles: Arc::default(),
            dispatches: 0,
        })
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn rules(&self) -> &layout::Rules {
        &self.rules
    }

    pub(crate) fn buffers(&self) -> &Buffers {
        &self.buffers
    }

    /// The slots that may hold a body once the jobs submitted are done.
    pub(crate) fn span(&self) -> u32 {
        self.span
    }

    pub(crate) fn obstacles(&self) -> &Arc<ObstacleTable> {
        &self.obstacles
    }

    pub(crate) fn dispatches_per_tick(&self) -> u32 {
        self.dispatches
    }

    pub(crate) fn gpu_bytes(&self) -> u64 {
        let in_use = self.in_flight.iter().map(|(_, readback)| readback.staging_bytes());
        let spare = self.spare_staging.iter().map(wgpu::Buffer::size);
        self.buffers.bytes() + in_use.chain(spare).sum::<u64>()
    }

    pub(crate) fn waiting_spawns(&self) -> impl Iterator<Item = &layout::Spawn> {
        self.spawns.waiting()
    }

    /// Spawns that are not yet known to be in.
    pub(crate) fn spawns_outstanding(&self) -> usize {
        (self.spawns_issued - self.spawns.admitted()) as usize
    }

    /// The bodies that took part in the last tick that came back.
    pub(crate) fn sorted_count(&self) -> u32 {
        self.confirmed_span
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
            && let Some(mut job) = self.queued.pop_front()
        {
            self.upload(&mut job)?;
            let readback = self.submit(&job);
            self.in_flight.push_back((job, readback));
        }
        Ok(())
    }

    /// Lets the device deliver what is ready, without blocking.
    pub(crate) fn poll_device(&self) -> Result<(), Error> {
        self.gpu.device().poll(wgpu::PollType::Poll).map(drop).map_err(lost)
    }

    pub(crate) async fn wait_for_oldest(&mut self) -> Result<(), Error> {
        match self.in_flight.front_mut() {
            Some((_, readback)) => readback.arrival(&self.gpu).await,
            None => Ok(()),
        }
    }

    /// The outcome of the oldest job, if it has come back and ran to its end.
    pub(crate) fn collect(&mut self) -> Result<Option<Outcome>, Error> {
        let has_arrived = self.in_flight.front_mut().map(|(_, readback)| readback.has_arrived());
        let Some((mut job, readback)) = has_arrived
            .transpose()?
            .and_then(|has_arrived| self.in_flight.pop_front_if(|_| has_arrived))
        else {
            return Ok(None);
        };
        let ledger: layout::Ledger = padded(&readback.part(0)?);
        let mut report: layout::Report = padded(&readback.part(1)?);
        let (mut merges, answers) = (readback.part(2)?, readback.part(3)?);
        self.spare_staging.push(readback.recycle());
        self.spawns.confirm(ledger.admitted);
        if let Some(cleared) = job.cleared.take() {
            report.cleared_by_kind.copy_from_slice(&cleared);
        }
        match ledger.halted {
            layout::POOL_OVERFLOWED => self.run_again(job, &report).map(|()| None),
            layout::TOO_CROWDED => Err(Error::Limit(format!(
                "in tick {}, one body is among too many others: it can touch {MAX_CONTACTS} at most",
                job.tick
            ))),
            _ => {
                if job.commands.is_some() {
                    self.confirmed_span = ledger.count;
                }
                merges.truncate(report.merges as usize);
                let waiting = (job.spawns_issued - self.spawns.admitted()) as u32;
                Ok(Some(Outcome { job, live: ledger.live, waiting, report, merges, answers }))
            }
        }
    }

    /// The sum of the hashes of all bodies. Nothing may be in flight.
    pub(crate) async fn hash_bodies(&mut self) -> Result<Vec<u32>, Error> {
        self.buffers
            .upload(Name::Tick, &[layout::Tick { span: self.span, ..Default::default() }])?;
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        encoder.clear_buffer(self.buffers.get(Name::Answers), 0, None);
        self.record(&mut encoder, &[Stage::Hash]);
        self.gpu.queue().submit([encoder.finish()]);
        read(&self.gpu, self.buffers.get(Name::Answers), 2).await
    }

    /// The jobs behind the one that overflowed did nothing, and it did only its commands.
    fn run_again(&mut self, mut job: Job, report: &layout::Report) -> Result<(), Error> {
        self.buffers.grow_pool(report.contacts)?;
        self.buffers.write(
            Name::Ledger,
            offset_of!(layout::Ledger, halted) / 4,
            &[layout::RUNNING],
        );
        self.confirmed_span = job.span;
        job.cleared = Some(report.cleared_by_kind.to_vec());
        if let Some(commands) = &mut job.commands {
            commands.removals.clear();
            commands.verbs.clear();
        }
        while let Some((void, _)) = self.in_flight.pop_back() {
            self.queued.push_front(void);
        }
        self.queued.push_front(job);
        Ok(())
    }

    fn upload(&mut self, job: &mut Job) -> Result<(), Error> {
        let buffers = &mut self.buffers;
        let admitted = self.spawns.admitted();
        let issued = if job.cleared.is_some() { admitted } else { job.spawns_issued };
        job.spawns_waiting = (issued - admitted) as u32;
        job.span = self.confirmed_span.saturating_add(job.spawns_waiting).min(self.rules.capacity);
        self.span = job.span;

        let table = &job.obstacles;
        if !Arc::ptr_eq(table, &self.obstacles) {
            let count = table.obstacles.len();
            buffers.upload(Name::Obstacles, &table.obstacles)?;
            buffers.upload(Name::Nearby, &table.nearby)?;
            buffers.upload(Name::Strikes, &vec![0u32; count])?;
            buffers.reserve::<layout::Pose>(Name::Poses, count)?;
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
            spawns_issued: issued as u32,
            question_count: job.questions.encoded.len() as u32,
            nearby_origin: table.origin,
            nearby_cells: table.cells,
            nearby_cell_bits: table.cell_bits,
            obstacle_count: table.obstacles.len() as u32,
            ..Default::default()
        };
        if let Some(commands) = &mut job.commands {
            self.spawns.push(buffers, take(&mut commands.spawns))?;
            buffers.upload(Name::Removals, &commands.removals)?;
            buffers.upload(Name::Verbs, &commands.verbs)?;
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

    fn submit(&mut self, job: &Job) -> Readback {
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        let stages = schedule(job, self.rules.substeps as u32);
        let answer_bytes = u64::from(job.questions.words) * 4;
        let mut merge_bytes = 0;
        encoder.clear_buffer(self.buffers.get(Name::Answers), 0, Some(answer_bytes));
        if job.commands.is_some() {
            encoder.clear_buffer(self.buffers.get(Name::Report), 0, None);
            encoder.clear_buffer(self.buffers.get(Name::Cells), 0, None);
            merge_bytes = u64::from(self.rules.merges_listed) * size_of::<layout::Merge>() as u64;
            self.dispatches = stages.len() as u32;
        }
        self.record(&mut encoder, &stages);
        let sources = [
            (Name::Ledger, offset_of!(layout::Ledger, centroids) as u64),
            (Name::Report, offset_of!(layout::Report, longest_reach) as u64),
            (Name::Merges, merge_bytes),
            (Name::Answers, answer_bytes),
        ];
        let sources = sources.map(|(name, bytes)| (self.buffers.get(name), bytes));
        Readback::submit(&self.gpu, encoder, &sources, self.spare_staging.pop())
    }

    fn record(&mut self, encoder: &mut wgpu::CommandEncoder, stages: &[Stage]) {
        let descriptor =
            wgpu::ComputePassDescriptor { label: Some("tick"), timestamp_writes: None };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        for &stage in stages {
            self.dispatch(&mut pass, stage);
        }
    }

    fn dispatch(&mut self, pass: &mut wgpu::ComputePass<'_>, stage: Stage) {
        let obstacles = self.obstacles.obstacles.len() as u32;
        let [x, y] = workgroups(match stage.domain() {
            Domain::Bodies => self.span,
            Domain::Obstacles => obstacles,
            Domain::BodiesAndObstacles => self.span + obstacles,
            Domain::CellRuns => cell_runs(&self.rules),
            Domain::OneGroup => 1,
        });
        pass.set_pipeline(self.gpu.pipelines().get(stage));
        pass.set_bind_group(0, self.buffers.bind_group(stage), &[]);
        pass.dispatch_workgroups(x, y, 1);
    }
}

/// A struct of which only the start was read back.
fn padded<T: bytemuck::Pod>(start: &[u8]) -> T {
    let mut whole = T::zeroed();
    bytemuck::bytes_of_mut(&mut whole)[..start.len()].copy_from_slice(start);
    whole
}

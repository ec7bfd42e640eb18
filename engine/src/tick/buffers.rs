//! A world's buffers, and their binding to stages by name.

use std::collections::HashMap;

use bytemuck::Pod;
use orbstorm_shaders::layout::{
    self, BUNDLE, CACHE_SHIFT, MAX_KINDS, SCAN_RUN, SLEEP_MAPS, TOUCH_TOTALS, WORKGROUP,
};
use wgpu::BufferUsages;

use super::impulse_cache::entry_words;
use super::stage::Pipelines;
use super::{Listing, Stage};
use crate::encode::Features;
use crate::{Error, Gpu, Side, limits};

/// Places that the pool starts with for each body, in quarters. A settled pile needs under 5.
const QUARTER_PLACES_PER_BODY: u32 = 21;
const MIN_POOL: u32 = 8192;
/// The most that a place in the pool takes of any one buffer.
const PLACE_BYTES: u64 = size_of::<layout::ContactConstraint>() as u64;
/// Of the largest binding, for each body of the largest world. It leaves the pool room to grow.
const BINDING_BYTES_PER_BODY: u64 = 7 * PLACE_BYTES;
/// Between the substeps' numbers: the largest alignment that a uniform binding may need.
const SUBSTEP_STRIDE: u64 = 256;
/// No binding may be smaller than one element of its array.
const MIN_BYTES: u64 = 256;

macro_rules! buffers {
    ($($name:ident: $($variable:literal)+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Name { $($name),* }

        /// Each buffer, in the order of [`Name`], and the shaders' names for it.
        const VARIABLES: &[(Name, &[&str])] = &[$((Name::$name, &[$($variable),+])),*];
    };
}

// A buffer with several names is seen through atomics or as vectors by some stages.
buffers! {
    Params: "params";
    Tick: "tick";
    Substep: "substep";
    Kinds: "kinds";
    State: "state" "population";
    Pairs: "pairs";
    Spawns: "spawns";
    Verbs: "verbs";
    Removals: "removals";
    Obstacles: "obstacles";
    Nearby: "nearby";
    Questions: "questions";
    Bodies: "bodies" "body_pairs";
    SolverBodies: "solver_bodies" "solver_body_pairs";
    Grid: "grid" "cell_counts" "cell_runs";
    CellTotals: "cell_totals";
    GridSummary: "grid_summary" "grid_totals";
    Placements: "placements";
    Proxies: "proxies";
    Chunks: "chunks";
    Predictions: "predictions" "link_sums";
    Tasks: "tasks";
    Constraints: "constraints";
    Impulses: "impulses";
    ImpulseCache: "impulse_cache";
    Poses: "poses";
    Report: "report";
    Merges: "merges";
    Answers: "answers";
    SleepMaps: "sleep_maps" "sleep_marks";
    IdleChunks: "idle_chunks" "idle_chunk_words";
    Ignored: "ignored";
    Zones: "zones";
    Edits: "edits";
    Links: "links";
    LinkConstraints: "link_constraints";
    NewLinks: "new_links";
    LinkRemovals: "link_removals";
    Directory: "directory";
    Touches: "touches";
    Crossings: "crossings";
    LinkBreaks: "link_breaks";
}

pub(crate) struct Buffers {
    gpu: Gpu,
    buffers: Vec<wgpu::Buffer>,
    /// By stage and substep. Made on first use, and again after any buffer grows.
    bind_groups: HashMap<(Stage, u32), wgpu::BindGroup>,
    pub(super) features: Features,
    /// Where in the predictions the sums of links start, or would.
    first_link_sum: u32,
    /// In an entry of the impulse cache.
    cache_words: u32,
    pool: u32,
    /// Since the world began.
    pub(super) bytes_written: u64,
}

impl Buffers {
    /// The largest capacity that this device's bindings hold.
    pub(crate) fn most_bodies(gpu: &Gpu) -> u32 {
        (most_bytes(gpu) / BINDING_BYTES_PER_BODY).min(limits::BODIES.into()) as u32
    }

    pub(crate) fn usual_pool(capacity: u32) -> u32 {
        (capacity * QUARTER_PLACES_PER_BODY / 4).max(MIN_POOL).next_multiple_of(BUNDLE)
    }

    pub(super) fn new(
        gpu: &Gpu,
        params: &layout::WorldParams,
        features: Features,
        pool: u32,
    ) -> Result<Self, Error> {
        let cache_words = entry_words(params);
        let buffers = VARIABLES
            .iter()
            .map(|&(name, _)| create(gpu, name, size(name, params, features, pool)));
        let mut buffers = Self {
            gpu: gpu.clone(),
            buffers: buffers.collect::<Result<_, _>>()?,
            bind_groups: HashMap::new(),
            features,
            first_link_sum: first_link_sum(params),
            cache_words,
            pool,
            bytes_written: 0,
        };
        let numbers = (0..params.substeps as u32).map(|step| [step; SUBSTEP_STRIDE as usize / 4]);
        buffers.write(Name::Substep, 0, &numbers.collect::<Vec<_>>());
        Ok(buffers)
    }

    pub(crate) fn get(&self, name: Name) -> &wgpu::Buffer {
        &self.buffers[name as usize]
    }

    pub(super) fn bytes(&self) -> u64 {
        self.buffers.iter().map(wgpu::Buffer::size).sum()
    }

    /// Makes room for `count` of `T`, and says whether that took a new, empty buffer.
    pub(super) fn reserve<T>(&mut self, name: Name, count: usize) -> Result<bool, Error> {
        let bytes = (size_of::<T>() * count) as u64;
        let is_short = bytes > self.get(name).size();
        if is_short {
            self.replace(name, bytes.next_power_of_two())?;
        }
        Ok(is_short)
    }

    /// Writes `items` at the start of a buffer, which grows to hold them.
    pub(super) fn upload<T: Pod>(&mut self, name: Name, items: &[T]) -> Result<(), Error> {
        self.reserve::<T>(name, items.len())?;
        self.write(name, 0, items);
        Ok(())
    }

    pub(super) fn write<T: Pod>(&mut self, name: Name, first: usize, items: &[T]) {
        if !items.is_empty() {
            self.bytes_written += size_of_val(items) as u64;
            let offset = (first * size_of::<T>()) as u64;
            self.gpu.queue().write_buffer(self.get(name), offset, bytemuck::cast_slice(items));
        }
    }

    /// The places for neighbours and their contacts.
    pub(crate) fn pool(&self) -> u32 {
        self.pool
    }

    #[cfg(test)]
    pub(crate) fn limit_pool(&mut self, most: u32) {
        self.pool = self.pool.min(most);
    }

    /// Grows the pool to hold `needed` places and some to spare, keeping the cached impulses.
    pub(super) fn grow_pool(&mut self, needed: u32) -> Result<(), Error> {
        let most = most_places(&self.gpu, self.features);
        if needed > most {
            return Err(Error::Limit(format!(
                "the bodies are packed so tightly that they need room for {needed} ends of \
                 contacts, and this adapter holds {most}"
            )));
        }
        self.pool = (needed + needed / 8).next_multiple_of(BUNDLE).min(most);
        self.replace(Name::Constraints, bytes_of::<layout::ContactConstraint>(self.pool))?;
        self.replace(Name::Impulses, bytes_of::<i32>(self.features.impulse_planes() * self.pool))?;
        let bytes = bytes_of::<i32>(self.cache_words * self.pool);
        let old =
            self.replace(Name::ImpulseCache, bytes.max(self.get(Name::ImpulseCache).size()))?;
        self.copy_into(Name::ImpulseCache, &old);
        Ok(())
    }

    /// Makes room for the capacity of `params`. Of the buffers that grow, only the bodies are state.
    pub(super) fn grow_capacity(&mut self, params: &layout::WorldParams) -> Result<(), Error> {
        for &(name, _) in VARIABLES {
            let bytes = size(name, params, self.features, 0);
            if bytes > self.get(name).size() {
                let old = self.replace(name, bytes)?;
                if name == Name::Bodies {
                    self.copy_into(name, &old);
                }
            }
        }
        self.first_link_sum = first_link_sum(params);
        self.bind_groups.clear();
        self.upload(Name::Params, &[*params])
    }

    /// Grows a buffer to exactly `bytes` if it is smaller, keeping what it holds.
    pub(super) fn extend(&mut self, name: Name, bytes: u64) -> Result<(), Error> {
        if bytes > self.get(name).size() {
            let old = self.replace(name, bytes)?;
            self.copy_into(name, &old);
        }
        Ok(())
    }

    /// Makes room for `span` links between any of `capacity` bodies.
    pub(super) fn reserve_links(&mut self, span: u32, capacity: u32) -> Result<(), Error> {
        if bytes_of::<layout::Link>(span) > self.get(Name::Links).size() {
            let room = (span + span / 4).min(limits::LINKS as u32).max(span);
            self.extend(Name::Links, bytes_of::<layout::Link>(room))?;
        }
        let room = self.get(Name::Links).size() / size_of::<layout::Link>() as u64;
        self.extend(Name::LinkConstraints, bytes_of::<layout::LinkConstraint>(room as u32))?;
        self.extend(Name::Directory, bytes_of::<u32>(3 * capacity))?;
        self.extend(Name::LinkBreaks, size_of::<layout::LinkBreaks>() as u64)?;
        self.extend(
            Name::Predictions,
            bytes_of::<layout::Prediction>(self.first_link_sum + capacity),
        )
    }

    pub(super) fn first_link_sum(&self) -> u32 {
        self.first_link_sum
    }

    /// A new buffer that can be copied to and from the one with this name.
    pub(super) fn blank(&self, name: Name, bytes: u64) -> Result<wgpu::Buffer, Error> {
        create(&self.gpu, name, bytes)
    }

    fn copy_into(&self, name: Name, old: &wgpu::Buffer) {
        let mut encoder = self.gpu.encoder("grow");
        encoder.copy_buffer_to_buffer(old, 0, self.get(name), 0, old.size());
        self.gpu.queue().submit([encoder.finish()]);
    }

    /// The buffer that the shaders call `variable`.
    pub(crate) fn by_variable(&self, variable: &str) -> Option<&wgpu::Buffer> {
        let (name, _) = VARIABLES.iter().find(|(_, names)| names.contains(&variable))?;
        Some(self.get(*name))
    }

    pub(super) fn pipeline(&self, stage: Stage) -> &wgpu::ComputePipeline {
        Pipelines::of(&self.gpu).get(&self.gpu, stage, self.features)
    }

    pub(super) fn bind_group(&mut self, stage: Stage, substep: u32) -> &wgpu::BindGroup {
        if !self.bind_groups.contains_key(&(stage, substep)) {
            let entries = stage.bindings(&self.gpu).iter().filter_map(|&(variable, binding)| {
                let mut whole = self.by_variable(variable)?.as_entire_buffer_binding();
                if whole.buffer == self.get(Name::Substep) {
                    whole.offset = SUBSTEP_STRIDE * u64::from(substep);
                    whole.size = wgpu::BufferSize::new(SUBSTEP_STRIDE);
                }
                // Two parts of one buffer, which must not overlap where a stage binds both.
                let link_sums = bytes_of::<layout::Prediction>(self.first_link_sum);
                if variable == "link_sums" {
                    whole.offset = link_sums;
                } else if variable == "predictions" && stage == Stage::SolveLinks {
                    whole.size = wgpu::BufferSize::new(link_sums);
                }
                Some(wgpu::BindGroupEntry {
                    binding,
                    resource: wgpu::BindingResource::Buffer(whole),
                })
            });
            let group = self.gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(stage.name()),
                layout: &self.pipeline(stage).get_bind_group_layout(0),
                entries: &entries.collect::<Vec<_>>(),
            });
            self.bind_groups.insert((stage, substep), group);
        }
        &self.bind_groups[&(stage, substep)]
    }

    fn replace(&mut self, name: Name, bytes: u64) -> Result<wgpu::Buffer, Error> {
        let buffer = create(&self.gpu, name, bytes)?;
        self.bind_groups.clear();
        Ok(std::mem::replace(&mut self.buffers[name as usize], buffer))
    }
}

/// In bytes. It is 0 for a buffer that grows to hold what is uploaded.
fn size(name: Name, params: &layout::WorldParams, features: Features, pool: u32) -> u64 {
    let bodies = params.capacity;
    let merges = if params.merges_listed > 0 { params.merges_listed + bodies / 2 } else { 0 };
    match name {
        Name::Params => bytes_of::<layout::WorldParams>(1),
        Name::Tick => bytes_of::<layout::Tick>(1),
        Name::Substep => SUBSTEP_STRIDE * params.substeps as u64,
        Name::Kinds => bytes_of::<layout::Kind>(MAX_KINDS),
        Name::State => bytes_of::<layout::SimState>(1),
        Name::Report => report_bytes(0),
        Name::Ignored => bytes_of::<layout::Ignored>(1),
        Name::Zones => bytes_of::<layout::Zones>(1),
        // Commands bind it whether there are zones or not.
        Name::Crossings => bytes_of::<layout::Crossings>(1),
        Name::Touches if features.tracks_touches => {
            Listing::<layout::Touch>::TOTALS_AT + bytes_of::<u32>(TOUCH_TOTALS * params.kind_count)
        }
        Name::Merges => bytes_of::<layout::Merge>(merges),
        Name::Bodies => bytes_of::<layout::Body>(bodies),
        Name::SolverBodies => bytes_of::<layout::SolverBody>(bodies),
        Name::Grid => bytes_of::<u32>(params.first_entry + bodies),
        Name::CellTotals => bytes_of::<u32>(params.first_entry / (SCAN_RUN * WORKGROUP)),
        Name::GridSummary => bytes_of::<layout::GridSummary>(1),
        Name::Placements => bytes_of::<layout::Placement>(bodies),
        Name::Proxies => bytes_of::<layout::Proxy>(bodies),
        Name::Chunks => bytes_of::<layout::Chunk>(bodies.div_ceil(WORKGROUP)),
        Name::Predictions => bytes_of::<layout::Prediction>(2 * bodies),
        Name::Tasks => bytes_of::<layout::Task>(bodies),
        Name::Constraints => bytes_of::<layout::ContactConstraint>(pool),
        Name::Impulses => bytes_of::<i32>(features.impulse_planes() * pool),
        Name::ImpulseCache => bytes_of::<i32>(entry_words(params) * pool),
        Name::SleepMaps => {
            let [columns, rows] = params.sleep_cells;
            bytes_of::<u32>(params.sleeps * SLEEP_MAPS * rows * (columns / u32::BITS))
        }
        Name::IdleChunks => bytes_of::<layout::IdleChunks>(1),
        _ => 0,
    }
}

/// With the blows on each side and on so many obstacles.
pub(super) fn report_bytes(obstacles: u32) -> u64 {
    bytes_of::<layout::Report>(1) + bytes_of::<[u64; 2]>(Side::ALL.len() as u32 + obstacles)
}

/// Past both predictions of each body, where a binding may start.
fn first_link_sum(params: &layout::WorldParams) -> u32 {
    (2 * params.capacity)
        .next_multiple_of((SUBSTEP_STRIDE / bytes_of::<layout::Prediction>(1)) as u32)
}

pub(super) fn bytes_of<T>(count: u32) -> u64 {
    size_of::<T>() as u64 * u64::from(count)
}

fn most_bytes(gpu: &Gpu) -> u64 {
    let limits = gpu.device().limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

fn most_places(gpu: &Gpu, features: Features) -> u32 {
    (most_bytes(gpu) / PLACE_BYTES.max(bytes_of::<i32>(features.impulse_planes())))
        .min(u64::from(layout::UNCACHED >> CACHE_SHIFT)) as u32
}

fn create(gpu: &Gpu, name: Name, bytes: u64) -> Result<wgpu::Buffer, Error> {
    let usage = match name {
        Name::Params | Name::Tick | Name::Substep | Name::Kinds | Name::Ignored | Name::Zones => {
            BufferUsages::UNIFORM
        }
        Name::State | Name::GridSummary | Name::IdleChunks => {
            BufferUsages::UNIFORM | BufferUsages::STORAGE
        }
        Name::Bodies | Name::Poses | Name::Links => BufferUsages::STORAGE | BufferUsages::VERTEX,
        _ => BufferUsages::STORAGE,
    };
    let label = VARIABLES[name as usize].1[0];
    let no_room = || Error::Device(format!("it has no room for {} MiB of {label}", bytes >> 20));
    if bytes > most_bytes(gpu) {
        return Err(no_room());
    }
    let descriptor = wgpu::BufferDescriptor {
        label: Some(label),
        size: bytes.max(MIN_BYTES),
        usage: usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    };
    gpu.catching(wgpu::ErrorFilter::OutOfMemory, || gpu.device().create_buffer(&descriptor))
        .map_err(|_| no_room())
}

//! A world's buffers, and their binding to stages by name.

use std::collections::HashMap;

use bytemuck::Pod;
use orbstorm_shaders::layout::{
    self, BUNDLE, CACHE_SHIFT, MAX_KINDS, SCAN_RUN, SLEEP_MAPS, WORKGROUP,
};
use wgpu::BufferUsages;

use super::Stage;
use super::impulse_cache::entry_words;
use crate::{Error, Gpu, limits};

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
    Bodies: "bodies";
    SolverBodies: "solver_bodies";
    Grid: "grid" "cell_counts" "cell_runs";
    CellTotals: "cell_totals";
    GridSummary: "grid_summary" "grid_totals";
    Placements: "placements";
    Proxies: "proxies";
    Chunks: "chunks";
    Predictions: "predictions";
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
}

pub(crate) struct Buffers {
    gpu: Gpu,
    buffers: Vec<wgpu::Buffer>,
    /// By stage and substep. Made on first use, and again after any buffer grows.
    bind_groups: HashMap<(Stage, u32), wgpu::BindGroup>,
    /// Whether any kind has rolling resistance.
    rolls: bool,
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

    pub(super) fn new(gpu: &Gpu, params: &layout::WorldParams, pool: u32) -> Result<Self, Error> {
        let rolls = params.any_rolling_resistance != 0;
        let cache_words = entry_words(params);
        let buffers =
            VARIABLES.iter().map(|&(name, _)| create(gpu, name, size(name, params, pool)));
        let mut buffers = Self {
            gpu: gpu.clone(),
            buffers: buffers.collect::<Result<_, _>>()?,
            bind_groups: HashMap::new(),
            rolls,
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
        let most = most_places(&self.gpu);
        if needed > most {
            return Err(Error::Limit(format!(
                "the bodies are packed so tightly that they need room for {needed} ends of \
                 contacts, and this adapter holds {most}"
            )));
        }
        self.pool = (needed + needed / 8).next_multiple_of(BUNDLE).min(most);
        self.replace(Name::Constraints, bytes_of::<layout::ContactConstraint>(self.pool))?;
        self.replace(Name::Impulses, bytes_of::<i32>(impulse_planes(self.rolls) * self.pool))?;
        let bytes = bytes_of::<i32>(self.cache_words * self.pool);
        let old =
            self.replace(Name::ImpulseCache, bytes.max(self.get(Name::ImpulseCache).size()))?;
        self.copy_into(Name::ImpulseCache, &old);
        Ok(())
    }

    /// Makes room for the capacity of `params`. Of the buffers that grow, only the bodies are state.
    pub(super) fn grow_capacity(&mut self, params: &layout::WorldParams) -> Result<(), Error> {
        for &(name, _) in VARIABLES {
            let bytes = size(name, params, 0);
            if bytes > self.get(name).size() {
                let old = self.replace(name, bytes)?;
                if name == Name::Bodies {
                    self.copy_into(name, &old);
                }
            }
        }
        self.upload(Name::Params, &[*params])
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
        self.gpu.pipelines().get(&self.gpu, stage, self.rolls)
    }

    pub(super) fn bind_group(&mut self, stage: Stage, substep: u32) -> &wgpu::BindGroup {
        if !self.bind_groups.contains_key(&(stage, substep)) {
            let entries = stage.bindings(&self.gpu).iter().filter_map(|&(variable, binding)| {
                let mut whole = self.by_variable(variable)?.as_entire_buffer_binding();
                if whole.buffer == self.get(Name::Substep) {
                    whole.offset = SUBSTEP_STRIDE * u64::from(substep);
                    whole.size = wgpu::BufferSize::new(SUBSTEP_STRIDE);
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
fn size(name: Name, params: &layout::WorldParams, pool: u32) -> u64 {
    let (bodies, rolls) = (params.capacity, params.any_rolling_resistance != 0);
    let merges = if params.merges_listed > 0 { params.merges_listed + bodies / 2 } else { 0 };
    match name {
        Name::Params => bytes_of::<layout::WorldParams>(1),
        Name::Tick => bytes_of::<layout::Tick>(1),
        Name::Substep => SUBSTEP_STRIDE * params.substeps as u64,
        Name::Kinds => bytes_of::<layout::Kind>(MAX_KINDS),
        Name::State => bytes_of::<layout::SimState>(1),
        Name::Report => bytes_of::<layout::Report>(1),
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
        Name::Impulses => bytes_of::<i32>(impulse_planes(rolls) * pool),
        Name::ImpulseCache => bytes_of::<i32>(entry_words(params) * pool),
        Name::SleepMaps => {
            let [columns, rows] = params.sleep_cells;
            bytes_of::<u32>(params.sleeps * SLEEP_MAPS * rows * (columns / u32::BITS))
        }
        Name::IdleChunks => bytes_of::<layout::IdleChunks>(1),
        _ => 0,
    }
}

/// Normal and tangent, and rolling if any kind resists it.
pub(super) fn impulse_planes(rolls: bool) -> u32 {
    2 + u32::from(rolls)
}

pub(super) fn bytes_of<T>(count: u32) -> u64 {
    size_of::<T>() as u64 * u64::from(count)
}

fn most_bytes(gpu: &Gpu) -> u64 {
    let limits = gpu.device().limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

fn most_places(gpu: &Gpu) -> u32 {
    (most_bytes(gpu) / PLACE_BYTES).min(u64::from(layout::UNCACHED >> CACHE_SHIFT)) as u32
}

fn create(gpu: &Gpu, name: Name, bytes: u64) -> Result<wgpu::Buffer, Error> {
    let usage = match name {
        Name::Params | Name::Tick | Name::Substep | Name::Kinds => BufferUsages::UNIFORM,
        Name::State | Name::GridSummary | Name::IdleChunks => {
            BufferUsages::UNIFORM | BufferUsages::STORAGE
        }
        Name::Bodies | Name::Poses => BufferUsages::STORAGE | BufferUsages::VERTEX,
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

//! A world's buffers, and their binding to stages by name.

use bytemuck::Pod;
use orbstorm_shaders::layout::{self, MAX_KINDS, MEMORY_SHIFT, SCAN_RUN, WORKGROUP};
use wgpu::BufferUsages;

use super::Stage;
use crate::{Error, Gpu, limits};

/// Ends of contacts that the pool starts with, for each body. A settled pile needs under 5.
const ENDS_PER_BODY: u32 = 7;
const MIN_POOL: u32 = 16_384;
/// Each half of a contact's end, in its own buffer so that a binding's limit goes twice as far.
const END_BYTES: u64 = size_of::<layout::Contact>() as u64;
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

// A buffer with several names holds different things at different times of the tick.
buffers! {
    Rules: "rules";
    Tick: "tick";
    Kinds: "kinds";
    Ledger: "ledger";
    Pairs: "pairs";
    Spawns: "spawns";
    Verbs: "verbs";
    Removals: "removals";
    Obstacles: "obstacles";
    Nearby: "nearby";
    Questions: "questions";
    Bodies: "bodies";
    Sorted: "sorted";
    Cells: "cells" "cell_counts" "cell_runs";
    CellTotals: "cell_totals";
    Driven: "driven" "placements" "verdicts";
    Solved: "solved" "reaches";
    Work: "work";
    Contacts: "contacts";
    Geometry: "geometry" "memories";
    Poses: "poses";
    Strikes: "strikes";
    Report: "report";
    Merges: "merges";
    Answers: "answers";
}

pub(crate) struct Buffers {
    gpu: Gpu,
    buffers: Vec<wgpu::Buffer>,
    /// By stage. Made on first use, and again after any buffer grows.
    bind_groups: Vec<Option<wgpu::BindGroup>>,
    pool: u32,
    /// Since the world began.
    pub(super) bytes_written: u64,
}

impl Buffers {
    /// The largest capacity that this device's bindings hold.
    pub(crate) fn most_bodies(gpu: &Gpu) -> u32 {
        (most_ends(gpu) / ENDS_PER_BODY).min(limits::BODIES)
    }

    pub(crate) fn usual_pool(capacity: u32) -> u32 {
        (capacity * ENDS_PER_BODY).max(MIN_POOL)
    }

    pub(super) fn new(gpu: &Gpu, rules: &layout::Rules, pool: u32) -> Result<Self, Error> {
        let bodies = rules.capacity;
        let bytes = |name| match name {
            Name::Rules => bytes_of::<layout::Rules>(1),
            Name::Tick => bytes_of::<layout::Tick>(1),
            Name::Kinds => bytes_of::<layout::Kind>(MAX_KINDS),
            Name::Ledger => bytes_of::<layout::Ledger>(1),
            Name::Report => bytes_of::<layout::Report>(1),
            Name::Merges => bytes_of::<layout::Merge>(rules.merges_listed),
            Name::Bodies | Name::Sorted => bytes_of::<layout::Body>(bodies),
            Name::Driven | Name::Solved => bytes_of::<layout::Mover>(bodies),
            Name::Work => bytes_of::<layout::Work>(bodies),
            Name::Cells => bytes_of::<u32>(cell_runs(rules) * SCAN_RUN),
            Name::CellTotals => bytes_of::<u32>(cell_runs(rules) / WORKGROUP),
            Name::Contacts | Name::Geometry => END_BYTES * u64::from(pool),
            _ => 0,
        };
        let buffers = VARIABLES.iter().map(|&(name, _)| create(gpu, name, bytes(name)));
        Ok(Self {
            gpu: gpu.clone(),
            buffers: buffers.collect::<Result<_, _>>()?,
            bind_groups: vec![None; Stage::ALL.len()],
            pool,
            bytes_written: 0,
        })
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

    /// The ends of contacts that a tick may claim.
    pub(crate) fn pool(&self) -> u32 {
        self.pool
    }

    #[cfg(test)]
    pub(crate) fn limit_pool(&mut self, most: u32) {
        self.pool = self.pool.min(most);
    }

    /// Grows the pool to hold `needed` ends and some to spare, keeping the memories in it.
    pub(super) fn grow_pool(&mut self, needed: u32) -> Result<(), Error> {
        let most = most_ends(&self.gpu);
        if needed > most {
            return Err(Error::Limit(format!(
                "the bodies are packed so tightly that they need room for {needed} ends of \
                 contacts, and this adapter holds {most}"
            )));
        }
        self.pool = (needed + needed / 8).min(most);
        let bytes = (END_BYTES * u64::from(self.pool)).max(self.get(Name::Geometry).size());
        self.replace(Name::Contacts, bytes)?;
        let memories = self.replace(Name::Geometry, bytes)?;
        let mut encoder = self.gpu.encoder("grow the pool");
        encoder.copy_buffer_to_buffer(&memories, 0, self.get(Name::Geometry), 0, memories.size());
        self.gpu.queue().submit([encoder.finish()]);
        Ok(())
    }

    pub(super) fn bind_group(&mut self, stage: Stage) -> &wgpu::BindGroup {
        self.bind_groups[stage as usize].get_or_insert_with(|| {
            let entries = stage.bindings(&self.gpu).iter().filter_map(|&(variable, binding)| {
                let index = VARIABLES.iter().position(|(_, names)| names.contains(&variable))?;
                Some(wgpu::BindGroupEntry {
                    binding,
                    resource: self.buffers[index].as_entire_binding(),
                })
            });
            self.gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(stage.name()),
                layout: &self.gpu.pipelines().get(stage).get_bind_group_layout(0),
                entries: &entries.collect::<Vec<_>>(),
            })
        })
    }

    fn replace(&mut self, name: Name, bytes: u64) -> Result<wgpu::Buffer, Error> {
        let buffer = create(&self.gpu, name, bytes)?;
        self.bind_groups.fill(None);
        Ok(std::mem::replace(&mut self.buffers[name as usize], buffer))
    }
}

/// Threads in the scan. It covers the table, the bucket for ghosts, and the end of that.
pub(super) fn cell_runs(rules: &layout::Rules) -> u32 {
    (rules.buckets + 2).div_ceil(SCAN_RUN).next_multiple_of(WORKGROUP)
}

pub(super) fn bytes_of<T>(count: u32) -> u64 {
    size_of::<T>() as u64 * u64::from(count)
}

fn most_bytes(gpu: &Gpu) -> u64 {
    let limits = gpu.device().limits();
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

fn most_ends(gpu: &Gpu) -> u32 {
    (most_bytes(gpu) / END_BYTES).min(u64::from(u32::MAX >> MEMORY_SHIFT)) as u32
}

fn create(gpu: &Gpu, name: Name, bytes: u64) -> Result<wgpu::Buffer, Error> {
    let usage = match name {
        Name::Rules | Name::Tick | Name::Kinds => BufferUsages::UNIFORM,
        Name::Ledger => BufferUsages::UNIFORM | BufferUsages::STORAGE,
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

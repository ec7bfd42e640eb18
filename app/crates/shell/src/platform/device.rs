//! An open GPU, with what the app knows of it: its faults, its self-test and its pipelines.

use anyhow::{Result, ensure};
use orbstorm_engine::{Gpu, KnownAnswer, StateHash, wgpu};
use orbstorm_runs::storage::{Drivers, Trial};

use super::faults::Faults;
use crate::page::page;

#[derive(Clone)]
pub struct Device {
    pub gpu: Gpu,
    pub faults: Faults,
    /// The size of the pipelines that were remembered with its last pass, if it has had one.
    loaded_bytes: Option<usize>,
    cache: Option<wgpu::PipelineCache>,
    drivers: Option<Drivers>,
}

impl Device {
    pub fn new(gpu: Gpu, drivers: Option<Drivers>) -> Self {
        let faults = Faults::watch(&gpu);
        let loaded = drivers.as_ref().and_then(|it| it.load(&name(&gpu), &version(&gpu)));
        let cache = pipeline_cache(&gpu, loaded.as_deref());
        let gpu = cache.clone().map_or(gpu.clone(), |cache| gpu.with_pipeline_cache(cache));
        Self { gpu, faults, loaded_bytes: loaded.map(|it| it.len()), cache, drivers }
    }

    /// Whether this version of the driver has passed the self-test before.
    pub fn is_known(&self) -> bool {
        self.loaded_bytes.is_some()
    }

    pub fn name(&self) -> String {
        name(&self.gpu)
    }

    /// Work for any thread, which fails unless the self-test ends in `answer`.
    pub fn test(&self, answer: StateHash) -> impl AsyncFnOnce() -> Result<()> + Send + use<> {
        let (gpu, faults) = (self.gpu.clone(), self.faults.clone());
        async move || {
            let hash = KnownAnswer::self_test().run(&gpu).await;
            faults.check()?;
            let hash = hash?;
            ensure!(hash == answer, "it miscomputes: the self-test gives {hash}, and not {answer}");
            Ok(())
        }
    }

    /// Notes that it has passed, with the pipelines that it has compiled so far, if that is news.
    pub fn remember(&self) {
        let Some(drivers) = &self.drivers else { return };
        let pipelines = self.cache.as_ref().and_then(wgpu::PipelineCache::get_data);
        let pipelines = pipelines.unwrap_or_default();
        if self.loaded_bytes.is_none_or(|loaded| pipelines.len() > loaded) {
            drivers.remember(&self.name(), &version(&self.gpu), &pipelines);
        }
    }

    pub fn forget(&self) {
        self.drivers.iter().for_each(|drivers| drivers.forget(&self.name()));
    }
}

/// What may crash the program when it is first used: a backend's drivers, or an adapter.
pub struct Subject {
    pub name: String,
    version: String,
}

impl Subject {
    /// Its drivers' versions cannot be known without loading them.
    pub fn backend(backend: wgpu::Backend) -> Self {
        Self { name: format!("the backend {backend}"), version: env!("CARGO_PKG_VERSION").into() }
    }

    pub fn adapter(info: &wgpu::AdapterInfo) -> Self {
        let version = format!("{}, Orbstorm {}", info.driver_info, env!("CARGO_PKG_VERSION"));
        Self { name: name_of(info), version }
    }

    pub fn begin_trial(&self, drivers: &Drivers) -> Trial {
        drivers.begin_trial(&self.name, &self.version)
    }
}

/// A browser gives its adapter no name.
pub fn name_of(adapter: &wgpu::AdapterInfo) -> String {
    let name = if adapter.name.is_empty() { "the GPU" } else { &adapter.name };
    format!("{name} on {}", adapter.backend)
}

/// For people. wgpu passes on little of what a browser tells of its adapter.
pub fn adapter_name(gpu: &Gpu) -> String {
    page().map_or_else(|| gpu.description(), |page| page.adapter_name())
}

fn name(gpu: &Gpu) -> String {
    name_of(&gpu.device().adapter_info())
}

/// A new release has new shaders, which the same driver may get wrong.
fn version(gpu: &Gpu) -> String {
    let (release, answer) = (env!("CARGO_PKG_VERSION"), KnownAnswer::self_test().hash);
    format!("{}, Orbstorm {release}, {answer}", gpu.description())
}

/// Only Vulkan has one. `docs/faults.md` says what it saves.
#[expect(unsafe_code, reason = "wgpu has no safe way to load compiled pipelines")]
fn pipeline_cache(gpu: &Gpu, loaded: Option<&[u8]>) -> Option<wgpu::PipelineCache> {
    let data = loaded.filter(|data| !data.is_empty());
    let descriptor = wgpu::PipelineCacheDescriptor { label: None, data, fallback: true };
    let is_offered = gpu.device().features().contains(wgpu::Features::PIPELINE_CACHE);
    // SAFETY: the bytes are what `get_data` gave on this adapter and driver version, as the
    // heading and the checksum of their file have shown.
    is_offered.then(|| unsafe { gpu.device().create_pipeline_cache(&descriptor) })
}

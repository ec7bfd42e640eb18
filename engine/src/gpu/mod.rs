//! The device that worlds run on.

mod readback;

use std::any::Any;
use std::fmt::Debug;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};

use orbstorm_shaders::Shader;

use crate::Error;
pub(crate) use readback::{Mapped, Readback, lost, read};

/// A set of pipelines that a device compiles once, for all that use it.
pub(crate) trait Compiled: Any + Debug + wgpu::WasmNotSendSync {}

/// Where a device keeps one type of [`Compiled`].
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Tick,
    #[cfg(feature = "particles")]
    Particles,
}

/// A device and its queue. Clones share them, and the compiled stages.
#[derive(Clone, Debug)]
pub struct Gpu(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    adapter: Option<wgpu::Adapter>,
    info: wgpu::AdapterInfo,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Those that were reloaded.
    shaders: Vec<&'static Shader>,
    cache: Option<wgpu::PipelineCache>,
    /// By [`Slot`].
    compiled: [OnceLock<Box<dyn Compiled>>; 2],
}

impl Gpu {
    /// Opens the best adapter, with no window.
    pub async fn headless() -> Result<Self, Error> {
        Self::open(&Self::instance(), None, None).await
    }

    /// An instance with no display, that follows `WGPU_BACKEND`.
    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    /// Opens the best adapter whose name contains `name`, in any case, and that can present to
    /// `surface`. Hardware is preferred to a software driver.
    pub async fn open(
        instance: &wgpu::Instance,
        name: Option<&str>,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Error> {
        Self::on_adapter(suitable_adapters(instance, name, surface).await?.swap_remove(0)).await
    }

    /// The adapters with compute shaders whose names contain `name`, the best first. It is an
    /// error if there is none.
    pub async fn adapters(
        instance: &wgpu::Instance,
        name: Option<&str>,
    ) -> Result<Vec<wgpu::Adapter>, Error> {
        suitable_adapters(instance, name, None).await
    }

    /// What [`Gpu::adapters`] gives, out of `adapters`, which may be of several instances.
    pub fn rank(
        mut adapters: Vec<wgpu::Adapter>,
        name: Option<&str>,
    ) -> Result<Vec<wgpu::Adapter>, Error> {
        adapters.retain(|adapter| {
            let (flags, info) = (adapter.get_downlevel_capabilities().flags, adapter.get_info());
            // NVIDIA gives wgpu the OpenGL 3.3 that it asks for. That lists compute shaders as an
            // extension, but wgpu cannot write them in its GLSL.
            let is_too_old =
                info.backend == wgpu::Backend::Gl && info.driver_info.starts_with("3.");
            flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) && !is_too_old
        });
        if adapters.is_empty() {
            let chosen =
                std::env::var("WGPU_BACKEND").map(|name| format!(" under WGPU_BACKEND={name}"));
            return Err(Error::NoAdapter(format!(
                "no GPU adapter with compute shaders was found{}: it needs a driver for vulkan, metal, \
                 dx12 or gl (on Debian and Ubuntu, mesa-vulkan-drivers has a software one)",
                chosen.unwrap_or_default()
            )));
        }
        let names: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
        let wanted = name.unwrap_or_default();
        adapters.retain(|it| it.get_info().name.to_lowercase().contains(&wanted.to_lowercase()));
        if adapters.is_empty() {
            let found = names.join(", ");
            return Err(Error::NoAdapter(format!("no adapter is named {wanted:?}; found {found}")));
        }
        adapters.sort_by_key(|adapter| preference(&adapter.get_info()));
        Ok(adapters)
    }

    /// Opens a device on `adapter`.
    pub async fn on_adapter(adapter: wgpu::Adapter) -> Result<Self, Error> {
        let offered = adapter.limits();
        let optional = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::PIPELINE_CACHE;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("orbstorm"),
            required_features: adapter.features() & optional,
            required_limits: wgpu::Limits {
                max_buffer_size: offered.max_buffer_size,
                max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
                ..Self::limits().using_resolution(offered)
            },
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
            Error::NoAdapter(format!("cannot open {}: {error}", adapter.get_info().name))
        })?;
        Ok(Self::share(Some(adapter), device, queue))
    }

    /// Uses the caller's device, which needs at least [`Gpu::limits`].
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self::share(None, device, queue)
    }

    /// The limits that the engine needs: a phone's. Larger buffer sizes allow more bodies.
    pub fn limits() -> wgpu::Limits {
        wgpu::Limits {
            max_storage_buffers_per_shader_stage: 8,
            max_compute_invocations_per_workgroup: 128,
            max_compute_workgroup_size_x: 128,
            max_compute_workgroup_size_y: 128,
            ..wgpu::Limits::downlevel_defaults()
        }
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.0.queue
    }

    /// The adapter, unless the device was the caller's.
    pub fn adapter(&self) -> Option<&wgpu::Adapter> {
        self.0.adapter.as_ref()
    }

    /// The adapter's name and its driver's version.
    pub fn description(&self) -> String {
        let wgpu::AdapterInfo { name, driver, driver_info, .. } = &self.0.info;
        let driver = if name.contains(driver) { "" } else { driver };
        match format!("{driver} {driver_info}").trim() {
            "" => name.clone(),
            version => format!("{name}, {version}"),
        }
    }

    /// The graphics API, as `WGPU_BACKEND` names it.
    pub fn backend(&self) -> &'static str {
        self.0.info.backend.to_str()
    }

    /// Whether the adapter is a driver that runs on the CPU.
    pub fn is_software(&self) -> bool {
        self.0.info.device_type == wgpu::DeviceType::Cpu
    }

    /// Another handle to the same device, which compiles its pipelines through `cache`.
    pub fn with_pipeline_cache(&self, cache: wgpu::PipelineCache) -> Self {
        Self(Arc::new(Shared { cache: Some(cache), ..self.uncompiled() }))
    }

    /// Another handle to the same device, on which `shaders` replace the built-in ones.
    #[cfg(feature = "reload")]
    pub(crate) fn with_shaders(&self, shaders: Vec<&'static Shader>) -> Self {
        Self(Arc::new(Shared { shaders, ..self.uncompiled() }))
    }

    fn uncompiled(&self) -> Shared {
        let shared = &*self.0;
        Shared {
            adapter: shared.adapter.clone(),
            info: shared.info.clone(),
            device: shared.device.clone(),
            queue: shared.queue.clone(),
            shaders: shared.shaders.clone(),
            cache: shared.cache.clone(),
            compiled: Default::default(),
        }
    }

    /// Runs `make`, and catches an error of one sort that the device reports at once. A native
    /// device does. A browser's reports later, and then the next readback fails.
    pub(crate) fn catching<T>(
        &self,
        sort: wgpu::ErrorFilter,
        make: impl FnOnce() -> T,
    ) -> Result<T, wgpu::Error> {
        let scope = self.device().push_error_scope(sort);
        let made = make();
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(error)) => Err(error),
            _ => Ok(made),
        }
    }

    fn share(adapter: Option<wgpu::Adapter>, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self(Arc::new(Shared {
            adapter,
            info: device.adapter_info(),
            device,
            queue,
            shaders: Vec::new(),
            cache: None,
            compiled: Default::default(),
        }))
    }

    /// A caller's device may have been opened with less than the stages need.
    pub(crate) fn check_limits(&self) -> Result<(), Error> {
        let mut shortfall = Ok(());
        Self::limits().check_limits_with_fail_fn(
            &self.device().limits(),
            true,
            |name, needs, has| {
                shortfall = Err(Error::NoAdapter(format!(
                    "the device's {name} is {has}, and the engine needs {needs}"
                )));
            },
        );
        shortfall
    }

    pub(crate) fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device().create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// What `slot` holds, which the first call compiles.
    pub(crate) fn compiled<T: Compiled>(&self, slot: Slot, compile: fn(&Self) -> T) -> &T {
        let held: &dyn Any =
            &**self.0.compiled[slot as usize].get_or_init(|| Box::new(compile(self)));
        held.downcast_ref().expect("a slot holds one type")
    }

    pub(crate) fn pipeline_cache(&self) -> Option<&wgpu::PipelineCache> {
        self.0.cache.as_ref()
    }

    /// This handle's version of a built-in shader.
    pub(crate) fn shader(&self, built_in: &'static Shader) -> &'static Shader {
        self.0.shaders.iter().find(|shader| shader.name == built_in.name).unwrap_or(&built_in)
    }

    pub(crate) fn shader_module(&self, built_in: &'static Shader) -> wgpu::ShaderModule {
        self.device().create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(built_in.name),
            source: wgpu::ShaderSource::Wgsl(self.shader(built_in).source.into()),
        })
    }
}

/// A buffer of `count` `T`s that the queue can write to.
pub(crate) fn buffer_of<T>(
    device: &wgpu::Device,
    label: &str,
    count: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size_of::<T>() as u64 * count as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Never empty, and the best first.
async fn suitable_adapters(
    instance: &wgpu::Instance,
    name: Option<&str>,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<Vec<wgpu::Adapter>, Error> {
    let mut adapters = if cfg!(target_family = "wasm") {
        // A browser offers one adapter. Listing asks for its default, often the slower of two.
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        Vec::from_iter(instance.request_adapter(&options).await.ok())
    } else {
        instance.enumerate_adapters(wgpu::Backends::all()).await
    };
    adapters.retain(|adapter| surface.is_none_or(|it| adapter.is_surface_supported(it)));
    Gpu::rank(adapters, name)
}

/// Lower is better.
fn preference(info: &wgpu::AdapterInfo) -> (bool, bool, bool) {
    (
        info.device_type == wgpu::DeviceType::Cpu,
        info.backend == wgpu::Backend::Gl,
        info.device_type != wgpu::DeviceType::DiscreteGpu,
    )
}

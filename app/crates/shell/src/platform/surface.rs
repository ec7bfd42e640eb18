//! A window's wgpu surface.

use std::sync::Arc;

use anyhow::{Context, Result};
use orbstorm_engine::Gpu;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::wgpu::{self, CurrentSurfaceTexture as Current};
use winit::window::Window;

use super::presenter::{Acquired, Swapchain};

pub struct WindowSurface {
    instance: wgpu::Instance,
    gpu: Gpu,
    window: Arc<Window>,
    /// Empty while the app is suspended, and while it is replaced, since some platforms allow one
    /// surface a window.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
}

impl WindowSurface {
    pub fn new(instance: &wgpu::Instance, gpu: &Gpu, window: Arc<Window>) -> Result<Self> {
        let surface = create(instance, &window)?;
        let cannot_show = || "it cannot draw to this display";
        let adapter = gpu.adapter().with_context(cannot_show)?;
        let mut config = surface.get_default_config(adapter, 1, 1).with_context(cannot_show)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // Both the renderer and egui blend encoded colours, and so go straight to these.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(adapter).formats;
        config.format =
            offered.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        Ok(Self {
            instance: instance.clone(),
            gpu: gpu.clone(),
            window,
            surface: Some(surface),
            config,
        })
    }

    /// The next frame finds it lost.
    pub fn release(&mut self) {
        self.surface = None;
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }
}

impl Swapchain for WindowSurface {
    type Frame = wgpu::SurfaceTexture;

    fn configure(&mut self, size: UVec2) {
        let longest = self.gpu.device().limits().max_texture_dimension_2d;
        (self.config.width, self.config.height) = (size.x.min(longest), size.y.min(longest));
        if let Some(surface) = &self.surface {
            surface.configure(self.gpu.device(), &self.config);
        }
    }

    fn acquire(&mut self) -> Acquired<Self::Frame> {
        match self.surface.as_ref().map_or(Current::Lost, wgpu::Surface::get_current_texture) {
            Current::Success(frame) => Acquired::Ready(frame),
            Current::Suboptimal(frame) => Acquired::Suboptimal(frame),
            Current::Timeout | Current::Occluded => Acquired::NotNow,
            Current::Outdated | Current::Validation => Acquired::Outdated,
            Current::Lost => Acquired::Lost,
        }
    }

    fn recreate(&mut self) -> Result<()> {
        self.release();
        self.surface = Some(create(&self.instance, &self.window)?);
        Ok(())
    }
}

fn create(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<wgpu::Surface<'static>> {
    instance.create_surface(window.clone()).context("cannot draw to the window")
}

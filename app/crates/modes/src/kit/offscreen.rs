//! A window that only egui and the GPU know of, in which a mode runs as it does in a real one.

use std::time::Duration;

use anyhow::{Context, Result};
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, Renderer, TextureReadback, wgpu};
use orbstorm_runs::storage::Settings;
use orbstorm_shell::pad::Pad;
use orbstorm_shell::texture::target;
use orbstorm_shell::ui::{Painter, theme};
use pollster::block_on;

use super::OnScreen;
use super::clock::Clock;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Offscreen {
    pub settings: Settings,
    pub clock: Clock,
    target: wgpu::TextureView,
    gpu: Gpu,
    context: egui::Context,
    renderer: Renderer,
    painter: Painter,
}

/// Where the calling thread's time went in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Spent {
    pub rules: Duration,
    /// Taking in the ticks' events, and making the rules' reports of them.
    pub readback: Duration,
    /// All else in advancing and drawing: ticks, feedback, particles and the scene.
    pub encoding: Duration,
    /// Input, layout, tessellation and egui's pass.
    pub hud: Duration,
}

impl Offscreen {
    /// `size` is in pixels.
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            settings: Settings::default(),
            clock: Clock::wall(),
            target: target(gpu, size, FORMAT),
            gpu: gpu.clone(),
            context: theme::context(),
            renderer: Renderer::new(gpu, FORMAT),
            painter: Painter::new(gpu, FORMAT),
        }
    }

    pub fn resize(&mut self, size: UVec2) {
        self.target = target(&self.gpu, size, FORMAT);
    }

    /// Runs one frame, and then waits until the GPU has finished it.
    pub fn frame(&mut self, play: &mut dyn OnScreen, elapsed: Duration) -> Result<Spent> {
        let (input, start) = (self.input(), self.clock.read()?);
        let mut output = self.context.run_ui(input, |ui| {
            play.interact(ui, &Pad::default(), &self.settings);
        });
        let laid_out = self.clock.read()?;
        play.advance(elapsed, &self.settings).inspect_err(|_| output.textures_delta.clear())?;
        while play.next_cue().is_some() {}
        play.take_screenshot(&mut self.renderer, FORMAT, &self.settings);
        self.renderer.draw(&self.target, &play.shot(&self.settings));
        let drawn = self.clock.read()?;
        self.painter.paint(&self.target, &self.context, output);

        let (rules, hud) = (play.run().rules_time(), laid_out - start + self.clock.read()? - drawn);
        self.gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        // The next frame would take in what has come back. Here it can be timed by itself.
        let finished = self.clock.read()?;
        play.run_mut().advance(Duration::ZERO)?;
        let readback = self.clock.read()? - finished;
        Ok(Spent { rules, readback, encoding: (drawn - laid_out).saturating_sub(rules), hud })
    }

    /// The RGBA of `play` with its HUD, and with no words over the tank.
    pub fn picture(&mut self, play: &mut dyn OnScreen) -> Result<Vec<u8>> {
        let output = self.context.run_ui(self.input(), |ui| play.pose(ui, &self.settings));
        self.renderer.draw(&self.target, &play.shot(&self.settings));
        self.painter.paint(&self.target, &self.context, output);
        Ok(block_on(TextureReadback::start(&self.gpu, self.target.texture())?.finish(&self.gpu))?)
    }

    fn input(&self) -> egui::RawInput {
        let texture = self.target.texture();
        let pixels = egui::vec2(texture.width() as f32, texture.height() as f32);
        let zoom = orbstorm_shell::ui::layout::zoom(pixels);
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / zoom)),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(zoom);
        input
    }
}

/// The same adapter, on a device that cannot time its ticks. With timestamps, the ticks in a frame
/// would depend on how fast the GPU is, and not on the time given alone.
pub fn without_timestamps(gpu: &Gpu) -> Result<Gpu> {
    let adapter = gpu.adapter().context("the device has no adapter")?;
    let required_limits = gpu.device().limits();
    let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = block_on(adapter.request_device(&wanted))?;
    Ok(Gpu::from_device(device, queue))
}

//! One GPU's picture in the window.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, Renderer, wgpu};
use winit::window::Window;

use super::presenter::Presenter;
use super::splash::{self, Interface};
use super::surface::WindowSurface;
use super::{Insets, Program};
use crate::pad::Pad;
use crate::profiler::{DrawTimer, Part};
use crate::ui::Painter;

pub struct Foreground {
    presenter: Presenter<WindowSurface>,
    /// It is made behind the splash. After the shaders are reloaded, the next frame makes another.
    pub renderer: Option<Renderer>,
    painter: Painter,
    timer: DrawTimer,
    pub input: egui_winit::State,
    /// Of the last frame, while a screen reader listens.
    pub egui_tree: Option<egui::accesskit::TreeUpdate>,
    window: Arc<Window>,
    gpu: Gpu,
}

impl Foreground {
    pub fn new(
        gpu: &Gpu,
        window: Arc<Window>,
        surface: WindowSurface,
        Interface { painter, context }: Interface,
    ) -> Self {
        Self {
            renderer: None,
            egui_tree: None,
            painter,
            timer: DrawTimer::default(),
            presenter: Presenter::new(surface),
            input: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                None,
                Some(splash::longest_texture(gpu)),
            ),
            window,
            gpu: gpu.clone(),
        }
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.presenter.swapchain.format()
    }

    /// Gives up the surface, and keeps all else. The next frame makes another.
    pub fn suspend(&mut self) {
        self.presenter.swapchain.release();
    }

    /// Shows the game's name, which needs none of the engine's pipelines. Returns false if the
    /// window cannot be drawn.
    pub fn splash(&mut self) -> Result<bool> {
        let Some(frame) = self.next_frame()? else { return Ok(false) };
        let input = self.input.take_egui_input(&self.window);
        let output = self.input.egui_ctx().run_ui(input, splash::show);
        self.present(frame, output);
        Ok(true)
    }

    /// Runs and shows one frame. Returns false, having run nothing, if the window cannot be drawn.
    pub fn frame(
        &mut self,
        program: &mut dyn Program,
        elapsed: Duration,
        pad: &Pad,
        insets: Insets,
    ) -> Result<bool> {
        if let Some(reloaded) = program.do_chores() {
            (self.gpu, self.renderer) = (reloaded.clone(), None);
        }
        if !program.is_ready() {
            return Ok(false);
        }
        let Some(frame) = self.next_frame()? else { return Ok(false) };
        let mut output = self.interact(program, elapsed, pad, insets);
        program.advance(elapsed).inspect_err(|_| output.textures_delta.clear())?;
        let format = self.format();
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(&self.gpu, format));
        let target = frame.texture.create_view(&Default::default());
        self.timer.sample(self.input.egui_ctx(), Part::Scene, || renderer.sample_time());
        program.draw(renderer, &target);
        self.present(frame, output);
        Ok(true)
    }

    fn next_frame(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let size = self.window.inner_size();
        self.presenter.next_frame(UVec2::new(size.width, size.height))
    }

    fn present(&mut self, frame: wgpu::SurfaceTexture, output: egui::FullOutput) {
        let target = frame.texture.create_view(&Default::default());
        let context = self.input.egui_ctx();
        self.timer.sample(context, Part::Hud, || self.painter.sample_time());
        self.painter.paint(&target, context, output);
        // Without this, presenting to a hidden Wayland window never returns.
        self.window.pre_present_notify();
        self.gpu.queue().present(frame);
    }

    fn interact(
        &mut self,
        program: &mut dyn Program,
        elapsed: Duration,
        pad: &Pad,
        insets: Insets,
    ) -> egui::FullOutput {
        let context = self.input.egui_ctx().clone();
        let mut safe = self.window.inner_size();
        safe.width = safe.width.saturating_sub(insets.left + insets.right).max(1);
        safe.height = safe.height.saturating_sub(insets.top + insets.bottom).max(1);
        let size = safe.to_logical(self.window.scale_factor());
        if let Some(zoom) = program.zoom(egui::vec2(size.width, size.height)) {
            context.options_mut(|it| (it.zoom_factor, it.zoom_with_keyboard) = (zoom, false));
        }
        let mut input = self.input.take_egui_input(&self.window);
        // egui's animations go by this, and would otherwise take every display for 60 Hz.
        input.predicted_dt = elapsed.as_secs_f32();
        let scale = context.zoom_factor() * self.window.scale_factor() as f32;
        let [left, top, right, bottom] =
            [insets.left, insets.top, insets.right, insets.bottom].map(|it| it as f32 / scale);
        let margin = egui::epaint::MarginF32 { left, top, right, bottom };
        // On iOS, egui-winit has them already.
        input.safe_area_insets.get_or_insert(egui::SafeAreaInsets(margin));
        let mut output = context.run_ui(input, |ui| program.interact(ui, pad));
        self.egui_tree = output.platform_output.accesskit_update.take();
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        output
    }
}

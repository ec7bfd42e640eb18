//! The game's name, which is on screen while the engine's pipelines compile.

use anyhow::Result;
use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, wgpu};

use crate::texture;
use crate::ui::{Painter, lettering, theme};

/// The height of the name, in points.
const LETTERS: f32 = 30.0;

/// What draws text and menus.
pub struct Interface {
    pub painter: Painter,
    pub context: egui::Context,
}

impl Interface {
    /// Draws the splash once off screen, which loads the fonts and compiles their pipeline.
    pub fn prepare(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self> {
        let (mut painter, context) = (Painter::new(gpu, format), theme::context());
        let max_texture_side = Some(longest_texture(gpu));
        let output =
            context.run_ui(egui::RawInput { max_texture_side, ..Default::default() }, show);
        painter.paint(&texture::target(gpu, UVec2::splat(64), format), &context, output);
        gpu.device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(Self { painter, context })
    }
}

pub fn longest_texture(gpu: &Gpu) -> usize {
    gpu.device().limits().max_texture_dimension_2d as usize
}

pub fn show(ui: &mut egui::Ui) {
    let (painter, window) = (ui.painter(), ui.ctx().viewport_rect());
    painter.rect_filled(window.expand(1.0), 0.0, theme::NIGHT);
    let (at, align) = (window.center(), egui::Align2::CENTER_CENTER);
    lettering::paint(painter, at, align, "ORBSTORM", LETTERS, theme::DIM);
}

//! The passes of `shaders/wgsl/draw/bloom.wgsl`, and the textures between them.

use glam::UVec2;
use wgpu::{AddressMode, CommandEncoder, RenderPipeline, TextureFormat};

use super::QUAD;
use super::layer::{begin_pass, resume_pass};
use super::layers::Layers;
use super::source::{Source, Sources};

/// Eight bits would show bands in the faint skirts of a glow.
pub(super) const GLOW_FORMAT: TextureFormat = TextureFormat::Rgb10a2Unorm;
/// The halving stops at about this many texels along the longer side, so that a glow covers the
/// same share of any picture.
const COARSEST: u32 = 24;

pub(super) struct Bloom {
    /// The picture before it blooms.
    pub plain: Source,
    /// Each half the size of the last.
    glows: Vec<Source>,
}

impl Bloom {
    pub fn new(sources: &Sources, size: UVec2, format: TextureFormat) -> Self {
        let make =
            |label, size, format| sources.make(label, size, format, AddressMode::ClampToEdge);
        let halvings = (size.max_element() / COARSEST).max(2).ilog2();
        let glow = |halved: u32| make("glow", (size >> halved).max(UVec2::ONE), GLOW_FORMAT);
        Self {
            plain: make("plain picture", size, format),
            glows: (1..=halvings).map(glow).collect(),
        }
    }

    /// Blurs the bright parts of the plain picture. `shared` is bind group 0.
    pub fn blur(&self, encoder: &mut CommandEncoder, layers: &Layers, shared: &wgpu::BindGroup) {
        let filter = |mut pass: wgpu::RenderPass, pipeline: &RenderPipeline, from: &Source| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, shared, &[]);
            pass.set_bind_group(1, &from.bindings, &[]);
            pass.draw(QUAD, 0..1);
        };
        filter(begin_pass(encoder, "bloom", &self.glows[0].view), &layers.pick, &self.plain);
        for [larger, smaller] in self.glows.array_windows() {
            filter(begin_pass(encoder, "bloom", &smaller.view), &layers.halve, larger);
        }
        for [larger, smaller] in self.glows.array_windows().rev() {
            filter(resume_pass(encoder, "bloom", &larger.view), &layers.spread, smaller);
        }
    }

    /// Draws the plain picture, and the blur over it.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, layers: &Layers) {
        for (pipeline, source) in [(&layers.stretch, &self.plain), (&layers.glow, &self.glows[0])] {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &source.bindings, &[]);
            pass.draw(QUAD, 0..1);
        }
    }
}

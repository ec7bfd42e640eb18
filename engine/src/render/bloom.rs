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
    /// Of the picture.
    pub size: UVec2,
    /// Each half the size of the last.
    glows: Vec<Source>,
}

impl Bloom {
    pub fn new(sources: &Sources, size: UVec2) -> Self {
        let halvings = (size.max_element() / COARSEST).max(2).ilog2();
        let glow = |halved: u32| {
            let size = (size >> halved).max(UVec2::ONE);
            sources.make("glow", size, GLOW_FORMAT, AddressMode::ClampToEdge)
        };
        Self { size, glows: (1..=halvings).map(glow).collect() }
    }

    /// Blurs the bright parts of the `plain` picture. `shared` is bind group 0.
    pub fn blur(
        &self,
        encoder: &mut CommandEncoder,
        plain: &Source,
        layers: &Layers,
        shared: &wgpu::BindGroup,
    ) {
        let filter = |mut pass: wgpu::RenderPass, pipeline: &RenderPipeline, from: &Source| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, shared, &[]);
            pass.set_bind_group(1, &from.bindings, &[]);
            pass.draw(QUAD, 0..1);
        };
        filter(begin_pass(encoder, "bloom", &self.glows[0].view), &layers.pick, plain);
        for [larger, smaller] in self.glows.array_windows() {
            filter(begin_pass(encoder, "bloom", &smaller.view), &layers.halve, larger);
        }
        for [larger, smaller] in self.glows.array_windows().rev() {
            filter(resume_pass(encoder, "bloom", &larger.view), &layers.spread, smaller);
        }
    }

    /// Draws the blur over the picture.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, layers: &Layers) {
        pass.set_pipeline(&layers.glow);
        pass.set_bind_group(1, &self.glows[0].bindings, &[]);
        pass.draw(QUAD, 0..1);
    }
}

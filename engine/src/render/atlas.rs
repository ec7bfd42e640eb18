//! The textures that the GPU paints once: the atlas of surfaces and emblems, and the sky's gas.

use glam::UVec2;

use super::copier::Copier;
use super::layer::{Layer, begin_pass};
use super::resources::canvas;
use super::source::{Source, Sources};
use crate::Gpu;

const TILES: UVec2 = UVec2::new(4, 2);
/// Sharp for a body a quarter as wide as the picture, on any phone or monitor.
const TILE_TEXELS: u32 = 512;
/// Down to tiles of four texels. Smaller bodies are flat dots.
const LEVELS: u32 = TILE_TEXELS.ilog2() - 1;
/// Across the gas, which repeats.
const GAS_TEXELS: u32 = 512;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) fn paint(gpu: &Gpu) -> wgpu::TextureView {
    let device = gpu.device();
    let atlas = canvas(device, "atlas", TILES * TILE_TEXELS, FORMAT, LEVELS);
    let level = |base_mip_level| {
        atlas.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        })
    };

    let mut encoder = gpu.encoder("atlas");
    let mut pass = begin_pass(&mut encoder, "paint atlas", &level(0));
    pass.set_pipeline(&Layer::of(&orbstorm_shaders::DRAW_PAINT).build(gpu, None, FORMAT));
    pass.draw(0..4, 0..TILES.element_product());
    drop(pass);

    let copier = Copier::new(gpu, "shade", FORMAT);
    for smaller in 1..LEVELS {
        copier.copy(device, &mut encoder, &level(smaller - 1), &level(smaller));
    }
    gpu.queue().submit([encoder.finish()]);
    atlas.create_view(&Default::default())
}

pub(super) fn paint_gas(gpu: &Gpu, sources: &Sources) -> Source {
    let gas = sources.make("gas", UVec2::splat(GAS_TEXELS), FORMAT, wgpu::AddressMode::Repeat);
    let mut encoder = gpu.encoder("gas");
    let mut pass = begin_pass(&mut encoder, "paint gas", &gas.view);
    pass.set_pipeline(&Layer::of(&orbstorm_shaders::DRAW_GAS).build(gpu, None, FORMAT));
    pass.draw(0..4, 0..1);
    drop(pass);
    gpu.queue().submit([encoder.finish()]);
    gas
}

//! A picture of the whole tank.

use anyhow::Result;
use orbstorm_engine::glam::dvec2;
use orbstorm_engine::wgpu::TextureFormat;
use orbstorm_engine::{Camera, Gpu, Renderer, Shot, World};

/// A picture has the tank's shape, within these bounds in pixels.
const LONGER_SIDE: f64 = 1600.0;
const SHORTEST_SIDE: f64 = 400.0;

pub fn png(gpu: &Gpu, world: &World) -> Result<Vec<u8>> {
    let tank = &world.scene().tank;
    let shape = dvec2(tank.width, tank.height) / tank.width.max(tank.height);
    let size = (shape * LONGER_SIDE).map(|side| side.round().max(SHORTEST_SIDE)).as_uvec2();
    let renderer = Renderer::new(gpu, TextureFormat::Rgba8UnormSrgb);
    let pixels = pollster::block_on(renderer.picture(&Shot::new(world, Camera::fit(tank, size))))?;
    Ok(orbstorm_output::encode_png(size.into(), &pixels)?)
}

//! Saves a picture of a world. BMP needs no other crate, and every viewer opens it.

use std::error::Error;
use std::path::Path;

use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Camera, Renderer, Shot, World, wgpu};

const HEADER_BYTES: u32 = 54;

pub fn save(world: &World, size: UVec2, path: impl AsRef<Path>) -> Result<(), Box<dyn Error>> {
    let renderer = Renderer::new(world.gpu(), wgpu::TextureFormat::Rgba8Unorm);
    let shot = Shot::new(world, Camera::fit(&world.scene().tank, size));
    let rgba = pollster::block_on(renderer.picture(&shot))?;

    let file_header = [HEADER_BYTES + rgba.len() as u32, 0, HEADER_BYTES];
    // One plane, of 32 bits a pixel, with no compression and no palette.
    let image_header = [40, size.x, size.y, 32 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let mut bmp = b"BM".to_vec();
    bmp.extend(file_header.into_iter().chain(image_header).flat_map(u32::to_le_bytes));
    for row in rgba.chunks(4 * size.x as usize).rev() {
        bmp.extend(row.chunks(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0], 255]));
    }
    Ok(std::fs::write(path, bmp)?)
}

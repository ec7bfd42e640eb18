//! Takes a picture on the GPU, and brings it to the host without waiting.

use std::sync::mpsc;

use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, Renderer, Shot, wgpu};

/// Draws `shot` on a texture of its own. `format` is the renderer's, and one that is not a byte a
/// channel gives nothing.
pub fn expose(
    renderer: &mut Renderer,
    format: wgpu::TextureFormat,
    shot: &Shot,
) -> Option<wgpu::Texture> {
    use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};

    if !matches!(format.remove_srgb_suffix(), Rgba8Unorm | Bgra8Unorm) {
        return None;
    }
    let target = target(shot.world.gpu(), shot.camera.size, format);
    renderer.draw(&target, shot);
    Some(target.texture().clone())
}

/// A texture to draw on off screen, which can then be developed.
pub fn target(gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
    let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: Some("off screen"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub struct Developing {
    texture: wgpu::Texture,
    buffer: wgpu::Buffer,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Developing {
    /// `texture` is RGBA or BGRA, in bytes.
    pub fn start(gpu: &Gpu, texture: wgpu::Texture) -> Self {
        let row = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(row) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let (sender, mapped) = mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |outcome| {
            _ = sender.send(outcome);
        });
        gpu.queue().submit([encoder.finish()]);
        Self { texture, buffer, mapped }
    }

    /// Its size and its RGBA, once it has arrived. Only a lost device loses one.
    pub fn collect(&self) -> Option<(UVec2, Vec<u8>)> {
        self.mapped.try_recv().ok()?.ok()?;
        let size = UVec2::new(self.texture.width(), self.texture.height());
        let padded = self.buffer.get_mapped_range(..).ok()?;
        let rows = padded.chunks(padded.len() / size.y as usize);
        let mut pixels = rows.map(|row| &row[..4 * size.x as usize]).collect::<Vec<_>>().concat();
        if self.texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm {
            pixels.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Some((size, pixels))
    }
}

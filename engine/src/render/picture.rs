//! Drawing off screen, into memory.

use super::resources::canvas;
use super::{Renderer, Shot};
use crate::Error;
use crate::gpu::buffer_of;
use crate::tick::read;

const BYTES_PER_PIXEL: u32 = 4;

impl Renderer {
    /// Draws `shot` at its camera's size, and gives rows of sRGB red, green, blue and alpha, from
    /// the top. A renderer of any format can.
    ///
    /// It shows the ticks that have been submitted, and at most 16 are at a time. After a long
    /// [`step`](crate::World::step), wait with [`finish`](crate::World::finish) first.
    pub async fn picture(&self, shot: &Shot<'_>) -> Result<Vec<u8>, Error> {
        let (device, size) = (self.gpu.device(), shot.camera.size);
        let longest = device.limits().max_texture_dimension_2d;
        let too_big = || {
            Error::Limit(format!(
                "a picture of {} × {} pixels is empty, or too large for the adapter",
                size.x, size.y
            ))
        };
        if size.min_element() == 0 || size.max_element() > longest {
            return Err(too_big());
        }
        let row = size.x * BYTES_PER_PIXEL;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let fits = |&bytes: &u32| u64::from(bytes) <= device.limits().max_buffer_size;
        let bytes = padded_row.checked_mul(size.y).filter(fits).ok_or_else(too_big)?;

        let texture = canvas(device, "picture", size, self.format, 1);
        let buffer =
            buffer_of::<u8>(device, "picture", bytes as usize, wgpu::BufferUsages::COPY_SRC);
        let mut encoder = self.gpu.encoder("draw");
        self.record(&mut encoder, &texture.create_view(&Default::default()), shot);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.submit(encoder);

        let padded: Vec<u8> = read(&self.gpu, &buffer, bytes).await?;
        let mut pixels: Vec<u8> = padded
            .chunks(padded_row as usize)
            .flat_map(|line| &line[..row as usize])
            .copied()
            .collect();
        if self.format == wgpu::TextureFormat::Bgra8Unorm {
            pixels.chunks_mut(BYTES_PER_PIXEL as usize).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(pixels)
    }
}

//! Drawing off screen, into memory.

use glam::UVec2;
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};

use super::resources::canvas;
use super::{Renderer, Shot};
use crate::gpu::Readback;
use crate::gpu::buffer_of;
use crate::{Error, Gpu};

const BYTES_PER_PIXEL: u32 = 4;

/// The pixels of a texture, on their way to the host.
///
/// They are rows of red, green, blue and alpha, from the top.
pub struct TextureReadback {
    readback: Readback,
    size: UVec2,
    is_bgra: bool,
}

impl TextureReadback {
    /// Sends for `texture` as it will be after all that has been submitted. It must be 8-bit RGBA
    /// or BGRA, and allow copies from it.
    pub fn start(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, Error> {
        let format = texture.format().remove_srgb_suffix();
        if !matches!(format, Rgba8Unorm | Bgra8Unorm) {
            return Err(Error::Limit(format!("a texture of {format:?} cannot be read back")));
        }
        let size = UVec2::new(texture.width(), texture.height());
        let bytes = padded_bytes(gpu, size)?;
        let usage = wgpu::BufferUsages::COPY_SRC;
        let buffer = buffer_of::<u8>(gpu.device(), "picture", bytes as usize, usage);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes / size.y),
            ..Default::default()
        };
        let mut encoder = gpu.encoder("read back");
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let readback = Readback::submit(gpu, encoder, &[(&buffer, bytes.into())], None);
        Ok(Self { readback, size, is_bgra: format == Bgra8Unorm })
    }

    /// In pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixels, if they have arrived. It never waits: they come as the device is polled.
    pub fn poll(&mut self) -> Result<Option<Vec<u8>>, Error> {
        self.readback.has_arrived()?.then(|| self.pixels()).transpose()
    }

    /// Waits for the pixels.
    pub async fn finish(mut self, gpu: &Gpu) -> Result<Vec<u8>, Error> {
        self.readback.arrival(gpu).await?;
        self.pixels()
    }

    fn pixels(&self) -> Result<Vec<u8>, Error> {
        let padded: Vec<u8> = self.readback.part(0)?;
        let rows = padded.chunks(padded.len() / self.size.y as usize);
        let row = (self.size.x * BYTES_PER_PIXEL) as usize;
        let mut pixels = rows.map(|line| &line[..row]).collect::<Vec<_>>().concat();
        if self.is_bgra {
            pixels.chunks_mut(BYTES_PER_PIXEL as usize).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(pixels)
    }
}

/// What a picture takes in a buffer, whose rows are aligned.
fn padded_bytes(gpu: &Gpu, size: UVec2) -> Result<u32, Error> {
    let limits = gpu.device().limits();
    let is_drawable =
        size.min_element() > 0 && size.max_element() <= limits.max_texture_dimension_2d;
    let row = || (size.x * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let bytes = is_drawable.then(row).and_then(|row| row.checked_mul(size.y));
    bytes.filter(|&bytes| u64::from(bytes) <= limits.max_buffer_size).ok_or_else(|| {
        Error::Limit(format!(
            "a picture of {} × {} pixels is empty, or too large for the adapter",
            size.x, size.y
        ))
    })
}

impl Renderer {
    /// Draws `shot` at its camera's size, and gives rows of sRGB red, green, blue and alpha, from
    /// the top. A renderer of any format can.
    ///
    /// It shows the ticks that have been submitted, and at most 16 are at a time. After a long
    /// [`step`](crate::World::step), wait with [`finish`](crate::World::finish) first.
    pub async fn picture(&self, shot: &Shot<'_>) -> Result<Vec<u8>, Error> {
        padded_bytes(&self.gpu, shot.camera.size)?;
        let texture = canvas(self.gpu.device(), "picture", shot.camera.size, self.format, 1);
        let mut encoder = self.gpu.encoder("draw");
        self.record(&mut encoder, &texture.create_view(&Default::default()), shot);
        self.submit(encoder);
        TextureReadback::start(&self.gpu, &texture)?.finish(&self.gpu).await
    }
}

//! Things to draw that are in none of the world's buffers.

use crate::Gpu;
use crate::gpu::buffer_of;

/// Instances that the CPU lists afresh for each picture, in a buffer that grows to hold them.
pub(super) struct List<T> {
    items: Vec<T>,
    buffer: Option<wgpu::Buffer>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), buffer: None }
    }
}

impl<T: bytemuck::Pod> List<T> {
    pub fn fill(&mut self, gpu: &Gpu, items: impl IntoIterator<Item = T>) {
        self.items.clear();
        self.items.extend(items);
        let bytes: &[u8] = bytemuck::cast_slice(&self.items);
        if !bytes.is_empty() {
            self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
            let (room, usage) = (self.items.capacity(), wgpu::BufferUsages::VERTEX);
            let create = || buffer_of::<T>(gpu.device(), "instances", room, usage);
            gpu.queue().write_buffer(self.buffer.get_or_insert_with(create), 0, bytes);
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        vertices: std::ops::Range<u32>,
    ) {
        if let Some(buffer) = self.buffer.as_ref().filter(|_| !self.items.is_empty()) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(vertices, 0..self.items.len() as u32);
        }
    }
}

//! Draws what egui laid out, over the scene.

use std::time::Duration;

use orbstorm_engine::{Gpu, PassTimer, Stamps, wgpu};

pub struct Painter {
    gpu: Gpu,
    renderer: egui_wgpu::Renderer,
    timer: PassTimer,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = egui_wgpu::Renderer::new(gpu.device(), format, Default::default());
        Self { gpu: gpu.clone(), renderer, timer: PassTimer::new(gpu) }
    }

    /// As [`PassTimer::sample`].
    pub fn sample_time(&mut self) -> Option<Duration> {
        self.timer.sample()
    }

    pub fn paint(
        &mut self,
        target: &wgpu::TextureView,
        context: &egui::Context,
        mut output: egui::FullOutput,
    ) {
        let (device, queue) = (self.gpu.device(), self.gpu.queue());
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                self.renderer.update_texture(device, queue, id, &change);
            }
        }
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.texture().width(), target.texture().height()],
            pixels_per_point: output.pixels_per_point,
        };

        let mut encoder =
            device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("ui") });
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let stamps = self.timer.stamps();
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("ui"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            timestamp_writes: stamps.as_ref().map(Stamps::for_render),
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.timer.submitted();

        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
    }
}

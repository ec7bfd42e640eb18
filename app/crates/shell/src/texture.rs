//! Textures to draw on off screen.

use orbstorm_engine::glam::UVec2;
use orbstorm_engine::{Gpu, Renderer, Shot, wgpu};

/// Draws `shot` on a texture of its own. `format` is the renderer's, and one that is not a byte a
/// channel gives nothing.
pub fn render(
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

/// One that can be read back.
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

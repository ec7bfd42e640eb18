//! The bodies as instances, for the renderer and for other programs' shaders alike.

use orbstorm_shaders::layout;

use crate::World;

/// Vertex attributes from the fields of a struct: `location => field: Format`.
macro_rules! attributes {
    ($struct:ty: $($location:literal => $field:ident: $format:ident),* $(,)?) => {
        wgpu::VertexBufferLayout {
            array_stride: size_of::<$struct>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &[$(wgpu::VertexAttribute {
                format: wgpu::VertexFormat::$format,
                offset: std::mem::offset_of!($struct, $field) as u64,
                shader_location: $location,
            }),*],
        }
    };
}
#[cfg(feature = "render")]
pub(crate) use attributes;

/// A world's bodies, to draw with a shader of your own, straight from the engine's buffer.
///
/// Put [`WGSL`](Self::WGSL) in front of your shader, take a `BodyInstance` in its vertex stage,
/// and give its pipeline [`LAYOUT`](Self::LAYOUT). Read a body only through these functions, since
/// what lies behind them may change:
///
/// | Function | Gives |
/// |---|---|
/// | `body_centre(body, origin: vec2i, blend: f32) -> vec2f` | units from `origin`; `blend` runs from 0, a tick ago, to 1, now |
/// | `body_radius(body) -> f32` | units; 0 for an instance that holds no body |
/// | `body_angle(body, blend: f32) -> f32` | radians, anticlockwise |
/// | `body_movement(body) -> vec2f` | units moved in the last tick |
/// | `body_kind(body) -> u32` | the place of its kind in the order of their names |
/// | `body_id(body) -> u32` | the same for as long as it lives |
///
/// `examples/embed.rs` is a whole program.
#[derive(Clone, Copy, Debug)]
pub struct BodyInstances<'a> {
    buffer: &'a wgpu::Buffer,
    count: u32,
}

impl BodyInstances<'_> {
    /// Defines `BodyInstance` and the functions that read it.
    pub const WGSL: &'static str = orbstorm_shaders::BODY_INSTANCE;

    /// Steps by instance, and takes shader locations 0 to 7 at most.
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = attributes!(layout::Body:
        0 => position: Sint32x2,
        1 => moved: Sint16x2,
        2 => turning: Sint16x2,
        3 => radius: Float32,
        4 => id: Uint32,
        5 => tag: Uint32,
    );

    /// Binds the bodies as vertex buffer `slot`, and draws `vertices` for each.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, slot: u32, vertices: std::ops::Range<u32>) {
        pass.set_vertex_buffer(slot, self.buffer.slice(..));
        // Browsers warn of an empty draw.
        if self.count > 0 {
            pass.draw(vertices, 0..self.count);
        }
    }
}

impl World {
    /// The bodies as the last submitted tick leaves them. Ask again for each frame.
    pub fn instances(&self) -> BodyInstances<'_> {
        BodyInstances { buffer: self.body_buffer(), count: self.body_span() }
    }
}

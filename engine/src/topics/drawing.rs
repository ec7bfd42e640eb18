//! Pictures of a world, straight from its buffers.
//!
//! A `Renderer` draws a `Shot` to any texture. With [`BodyInstances`], which needs no feature, a shader
//! of your own draws the bodies.
//!
//! ```
//! # #[cfg(feature = "render")] {
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! world.spawn(&Body::new("ball", dvec2(360.0, 100.0)))?;
//! world.step(1);
//! let renderer = Renderer::new(&gpu, wgpu::TextureFormat::Rgba8Unorm);
//! let shot = Shot::new(&world, Camera::fit(&scene.tank, glam::uvec2(72, 110)));
//! let pixels = pollster::block_on(renderer.picture(&shot))?; // A game calls `draw` instead.
//! assert_eq!(pixels.len(), 72 * 110 * 4);
//! # }
//! # Ok::<(), orbstorm_engine::Error>(())
//! ```

pub use crate::instances::BodyInstances;
#[cfg(feature = "render")]
pub use crate::render::{
    Camera, Heat, Mood, Overlay, Prop, Quality, Renderer, Shock, Shot, TextureReadback,
};
#[cfg(feature = "particles")]
pub use crate::render::{Effect, Particles};

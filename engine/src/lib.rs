//! A 2D physics engine for discs that runs as WGSL compute, and gives the same bits on every GPU.

mod limits;
mod scene;

pub use glam;
pub use wgpu;

pub use scene::*;

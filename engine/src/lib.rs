//! A 2D physics engine for discs that runs as WGSL compute, and gives the same bits on every GPU.

mod encode;
mod error;
mod gpu;
mod limits;
mod particles;
mod profile;
mod render;
mod scene;
mod snapshot;
mod tick;
mod world;

pub use glam;
pub use wgpu;

pub use error::Error;
pub use gpu::Gpu;
pub use particles::{Effect, Particles};
pub use profile::{Counters, HostSpan, Profile, StageSpan, write_trace};
pub use render::{BodyInstances, Camera, Renderer, Shot};
pub use scene::*;
pub use world::*;

/// How many ticks make one second of simulated time.
pub const TICKS_PER_SECOND: u32 = 120;

/// Names the rules of the physics. Hashes and replays agree only under the same revision.
pub const PHYSICS_REVISION: u32 = 1;

//! Hashes, snapshots and checkpoints.
//!
//! A [snapshot](World::snapshot) is bytes, and goes on to the same [hash](World::hash) on any GPU. A
//! [checkpoint](World::checkpoint) stays on the GPU, and is for [rewinding](World::rewind) within a frame.
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! world.spawn(&Body::new("ball", dvec2(360.0, 100.0)))?;
//! let mut copy = World::restore(&gpu, &pollster::block_on(world.snapshot())?)?;
//! let mark = world.checkpoint();
//! world.step(50);
//! world.rewind(&mark)?;
//! world.step(20);
//! copy.step(20);
//! assert_eq!(pollster::block_on(world.hash())?, pollster::block_on(copy.hash())?);
//! # Ok::<(), Error>(())
//! ```

#[cfg(doc)]
use crate::World;
pub use crate::world::{Checkpoint, StateHash};

//! Running a scene: ticks, and the events that they give.
//!
//! A frame gives commands, calls [`World::step`] and [`World::poll`], and reads [`World::next_events`].
//! None of those waits, so a tick's [`Events`] arrive a frame or two after it was asked for.
//!
//! ```
//! # use orbstorm_engine::{glam::dvec2, *};
//! # let gpu = pollster::block_on(Gpu::headless())?;
//! # let mut scene = Scene::new(Tank::new(720.0, 1100.0));
//! # scene.kinds.insert("ball".into(), Kind::new(16.0));
//! # let mut world = World::new(&gpu, &scene)?;
//! world.spawn(&Body::new("ball", dvec2(360.0, 100.0)))?;
//! let mut hardest = 0.0_f64;
//! while world.ticks_done() < 60 {
//!     // Two ticks a frame, unless the GPU has fallen behind.
//!     if world.tick() - world.ticks_done() < 8 {
//!         world.step(2);
//!     }
//!     world.poll()?;
//!     while let Some(events) = world.next_events() {
//!         hardest = hardest.max(events.strongest_impact.map_or(0.0, |impact| impact.speed));
//!     }
//! }
//! assert!(hardest > 400.0);
//! # Ok::<(), Error>(())
//! ```

pub use crate::world::{EmitterId, Events, Impact, Later, Merge, Stats, World};
